import * as v from "valibot";
import { InputError } from "../game.ts";
import { isInnerPath } from "../system/files.ts";

export const MANIFEST_FILE = "miracle.json";
export const EXECUTABLE_FILE = "bot";

const schema = v.object({
  version: v.literal(1),
  game: v.string(),
  /** The versions of the Node inside, and of the kit that built it. */
  node: v.pipe(v.string(), v.regex(/^\d[\w.-]*$/, "Expected a version")),
  kit: v.string(),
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
