import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { isOutside, posixRelative } from "./files.ts";

export interface FoundFile {
  /** Its path from the root of the walk. */
  readonly name: string;
  readonly path: string;
  readonly bytes: number;
}

/** Hidden files may hold secrets. */
export const isHidden = (name: string): boolean => /(^|\/)\./.test(name);

/**
 * The files at or below `start` in the folder `root`, in a fixed order. It leaves out the names that `skips`, and
 * follows no link to one of them or out of `root`.
 */
export function* walk(root: string, start: string, skips: (name: string) => boolean): Generator<FoundFile> {
  const realRoot = realpathSync(root);
  function* visit(name: string, above: readonly string[]): Generator<FoundFile> {
    const path = join(root, name);
    const stats = skips(name) ? undefined : statOf(path);
    if (!stats) return;
    const target = posixRelative(realRoot, realpathSync(path));
    if (isOutside(target) || skips(target) || above.includes(target)) return;
    if (stats.isFile()) yield { name, path, bytes: stats.size };
    if (!stats.isDirectory()) return;
    for (const inner of readdirSync(path).sort())
      yield* visit(name ? `${name}/${inner}` : inner, [...above, target]);
  }
  yield* visit(start, start ? [""] : []);
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    // A link to nothing, or to itself.
    if (["ENOENT", "ENOTDIR", "ELOOP"].includes((error as NodeJS.ErrnoException).code ?? ""))
      return undefined;
    throw error;
  }
}
