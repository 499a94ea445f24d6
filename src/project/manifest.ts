import * as v from "valibot";
import { InputError } from "../game.ts";
import { isInnerPath } from "../system/files.ts";

export const MANIFEST_FILE = "miracle.json";
export const EXECUTABLE_FILE = "bot";

/** It is part of a file's name and of reports, so it has no mark that either would mind. */
const LABEL = /^[\p{L}\p{M}\p{N}_.,+()# -]{1,40}$/u;

export function checkLabel(label: string): void {
  if (LABEL.test(label) && label.trim() === label) return;
  throw new InputError(
    `${JSON.stringify(label)} cannot be a label. Use 1 to 40 letters, digits, inner spaces and _.,+()#- only.`,
  );
}

const schema = v.object({
  version: v.literal(1),
  game: v.string(),
  /** The versions of the Node inside, and of the kit that built it. */
  node: v.pipe(v.string(), v.regex(/^\d[\w.-]*$/, "Expected a version")),
  kit: v.string(),
  /** What the user calls this version. */
  label: v.optional(v.pipe(v.string(), v.regex(LABEL, "Expected a label"))),
  /** The last commit when it was built, and whether the bot's files had been edited since. */
  commit: v.optional(v.pipe(v.string(), v.regex(/^[0-9a-f]+$/, "Expected a commit's hash"))),
  edited: v.optional(v.boolean()),
  /** The project's files that came along with the bundle. */
  files: v.array(v.pipe(v.string(), v.check(isInnerPath, "Expected a path inside the zip"))),
});

/** What marks a zip, or a build/ folder, as ours. */
export type Manifest = v.InferOutput<typeof schema>;

export function parseManifest(bytes: Uint8Array, source: string): Manifest {
  const text = new TextDecoder().decode(bytes);
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new InputError(
    `${MANIFEST_FILE} in ${source} is damaged, or comes from a newer kit ` +
      `(${v.getDotPath(issue) ?? "JSON"}: ${issue.message.slice(0, 200)}). Build it again.`,
  );
}
