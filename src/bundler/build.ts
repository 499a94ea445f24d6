import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Game } from "../game.ts";
import { readProjectData } from "../project/data-file.ts";
import { checkLabel } from "../project/manifest.ts";
import type { Withheld } from "../project/private-files.ts";
import type { Project } from "../project/project.ts";
import { removeLeftovers, writeWhole } from "../system/atomic.ts";
import { entriesFolder } from "../system/cache.ts";
import { sizeOf } from "../system/zip.ts";
import { fillBuildFolder, SUBMISSIONS_FOLDER, submissionName } from "./output.ts";
import { checkTypes } from "./type-check.ts";

export interface Submission {
  /** The zip's path. */
  readonly zip: string;
  readonly bytes: number;
  /** The version of the Node inside. */
  readonly node: string;
  /** The project's files that came along because the bot may read them. */
  readonly files: readonly string[];
  readonly withheld: readonly Withheld[];
}

/** TypeScript and esbuild are Go programs, and spend up to a third of a short run on collecting garbage. */
const GO_SETTINGS = { GOGC: "off", GOMEMLIMIT: "1GiB" };

/** Checks and bundles a project, then fills build/ and adds a zip to submissions/, both in `out`. */
export async function buildSubmission(
  project: Project,
  game: Game,
  out = project.folder,
  label?: string,
): Promise<Submission> {
  if (label !== undefined) checkLabel(label);
  await removeLeftovers([tmpdir(), entriesFolder(), join(out, SUBMISSIONS_FOLDER)]);
  const data = readProjectData(project, game);
  Object.assign(process.env, { ...GO_SETTINGS, ...process.env });
  // The type check starts while the rest is still loading. All run side by side, but are
  // reported in a fixed order, and nothing is written until all have passed.
  const [model, types, packed] = await Promise.allSettled([
    import("./model/model-file.ts").then(({ checkModel }) => checkModel(project, game)),
    checkTypes(project),
    import("./pack.ts").then(({ pack }) => pack(project, game, data, label)),
  ]);
  if (model.status === "rejected") throw model.reason;
  if (packed.status === "rejected") throw packed.reason;
  if (types.status === "rejected") throw types.reason;
  const { contents, zip, files, withheld, node } = packed.value;
  await fillBuildFolder(out, contents);
  const path = join(out, SUBMISSIONS_FOLDER, submissionName(game.name, label, contents));
  await writeWhole(path, zip);
  return { zip: path, bytes: sizeOf(zip), node, files, withheld };
}
