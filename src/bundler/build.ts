import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Game, InputError } from "../game.ts";
import { findDataFile, readProjectData } from "../project/data-file.ts";
import { checkLabel, EXECUTABLE_FILE, MANIFEST_FILE, type Manifest } from "../project/manifest.ts";
import type { Project } from "../project/project.ts";
import { removeLeftovers, writeWhole } from "../system/atomic.ts";
import { entriesFolder } from "../system/cache.ts";
import { isInnerPath, MAX_ZIP_BYTES, megabytes, posixRelative } from "../system/files.ts";
import { findCommit, hasChanges, isInCommit } from "../system/git.ts";
import { assetOf, readKitPackage } from "../system/kit.ts";
import { append, type Deflated, EMPTY, makeZip, sizeOf } from "../system/zip.ts";
import { type Bundle, bundleWithObstacles } from "./bundle/bundle.ts";
import { largestParts } from "./bundle/neighbours.ts";
import { checkModel } from "./model/model-file.ts";
import { EXECUTABLE_MODE } from "./node/executable.ts";
import { loadLauncher } from "./node/launcher.ts";
import { SERVER_VERSION } from "./node/node-binary.ts";
import { type Contents, fillBuildFolder, SUBMISSIONS_FOLDER, submissionName } from "./output.ts";
import { makeTail } from "./tail.ts";
import { checkTypes } from "./type-check.ts";

export interface Submission {
  /** The zip's path. */
  readonly zip: string;
  readonly bytes: number;
  /** The version of the Node inside. */
  readonly node: string;
  /** The project's files that came along because the bot may read them. */
  readonly files: readonly string[];
}

const MAKE_INPUTS = ["makefile", "one-thread.c"];
const RESERVED = [...MAKE_INPUTS, EXECUTABLE_FILE, MANIFEST_FILE, "main", "gnumakefile"];

async function bundleForServer(project: Project): Promise<Bundle & { sources: string[] }> {
  const { bundle, sources, obstacles } = await bundleWithObstacles(project);
  const misnamed = Object.keys(bundle.files)
    .filter((name) => RESERVED.includes(name.split("/")[0].toLowerCase()) || !isInnerPath(name))
    .map((name) => `The bot may read ${name}, but a submission cannot hold a file of that name. Rename it.`);
  const all = [...obstacles, ...misnamed];
  if (all.length === 0) return { ...bundle, sources };
  throw new InputError(["This bot would not work on the server.", ...all].join("\n  "));
}

/** It holds no time and no branch, so the same files at the same commit give the same zip. */
function commitOf(project: Project, game: Game, sources: string[]): Pick<Manifest, "commit" | "edited"> {
  const { folder, entry, files = [] } = project;
  const commit = findCommit(folder, "HEAD");
  if (!commit || !isInCommit(commit, posixRelative(folder, entry))) return {};
  const dataFile = game.data && findDataFile(folder, game.data);
  const parts = ["src", "package.json", ...files, ...sources, dataFile ?? entry];
  const paths = parts.map((part) => resolve(folder, part));
  return { commit: commit.hash, edited: hasChanges(commit, paths) || undefined };
}

async function pack(project: Project, game: Game, data: string | undefined, label: string | undefined) {
  const { code, files, sources } = await bundleForServer(project);
  const manifest: Manifest = {
    version: 1,
    game: game.name,
    node: SERVER_VERSION,
    kit: readKitPackage().version,
    label,
    ...commitOf(project, game, sources),
    files: Object.keys(files).filter((name) => name !== game.data?.fileName),
  };
  const plain: Record<string, Uint8Array> = {
    [MANIFEST_FILE]: Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`),
    ...Object.fromEntries(MAKE_INPUTS.map((name) => [name, readFileSync(assetOf("bundler", name))])),
    ...files,
    // One kind of line end, so that a checkout on Windows gives the same zip.
    ...(game.data && data && { [game.data.fileName]: Buffer.from(data.replaceAll("\r\n", "\n")) }),
  };
  const contents: Contents = { plain, launcher: await loadLauncher(), tail: makeTail(code) };
  const entries = await Promise.all([
    ...Object.entries(plain).map(async ([name, bytes]) => ({ name, content: await append(EMPTY, bytes) })),
    { name: EXECUTABLE_FILE, mode: EXECUTABLE_MODE, content: await append(contents.launcher, contents.tail) },
  ]);
  const zip = makeZip(entries);
  if (sizeOf(zip) > MAX_ZIP_BYTES) throw tooLarge(entries, sizeOf(zip));
  return { contents, zip, files: manifest.files };
}

function tooLarge(entries: readonly { name: string; content: Deflated }[], bytes: number): InputError {
  const largest = largestParts(entries.map(({ name, content }) => ({ name, bytes: sizeOf(content.stream) })));
  return new InputError(
    `The zip would be ${megabytes(bytes)}, and the platform takes ${megabytes(MAX_ZIP_BYTES)}. ` +
      `The largest parts, zipped: ${largest} ("${EXECUTABLE_FILE}" is Node and all that is imported). ` +
      'Leave out what the bot does not need, with "!PATH" in "miracle.files" of package.json.',
  );
}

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
  // Side by side, but reported in a fixed order, and nothing is written until all have passed.
  const [model, types, packed] = await Promise.allSettled([
    checkModel(project, game),
    checkTypes(project),
    pack(project, game, data, label),
  ]);
  if (model.status === "rejected") throw model.reason;
  if (packed.status === "rejected") throw packed.reason;
  if (types.status === "rejected") throw types.reason;
  const { contents, zip, files } = packed.value;
  await fillBuildFolder(out, contents);
  const path = join(out, SUBMISSIONS_FOLDER, submissionName(game.name, label, contents));
  await writeWhole(path, zip);
  return { zip: path, bytes: sizeOf(zip), node: SERVER_VERSION, files };
}
