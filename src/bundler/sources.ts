import { resolve } from "node:path";
import type { Metafile } from "esbuild";
import { readText } from "../runtime/edited-files.ts";
import { BUILT_IN } from "./plugins.ts";
import { isSourceFile } from "./project.ts";

/** A file of the user's, or of a dependency's, that has code in the bundle. */
export interface Source {
  readonly path: string;
  /** Its name in the bundle and in messages. */
  readonly name: string;
  readonly isDependency: boolean;
  /** CommonJS that may not survive strict mode. */
  readonly isSloppy: boolean;
  /** The modules of Node that it imports, without `node:`. */
  readonly builtIns: readonly string[];
  readonly text: string;
}

export const KIT_PREFIX = "node_modules/miracle-kit/";

/** `used` are keys of the metafile's inputs, which are relative to `folder`. */
export function listSources(
  folder: string,
  used: readonly string[],
  inputs: Metafile["inputs"],
  nameOf: (path: string) => string,
): Source[] {
  return used.filter(isSourceFile).flatMap((key) => {
    const path = resolve(folder, key);
    const name = nameOf(path);
    if (name.startsWith(KIT_PREFIX)) return [];
    const builtIns = inputs[key].imports
      .filter((imported) => imported.path.startsWith(`${BUILT_IN}:`))
      .map((imported) => imported.path.slice(BUILT_IN.length + 1));
    const text = readText(path);
    const isSloppy = inputs[key].format === "cjs" && !/["']use strict["']/.test(text);
    return { path, name, isDependency: name.includes("node_modules/"), isSloppy, builtIns, text };
  });
}
