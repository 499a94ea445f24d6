import { resolve } from "node:path";
import type { Metafile } from "esbuild";
import { isSourceFile } from "../../project/project.ts";
import { KIT_NAME } from "../../system/kit.ts";
import type { Package } from "./packages.ts";
import { BUILT_IN } from "./plugins.ts";

/** A file of the user's, or of a package, that has code in the bundle. */
export interface Source {
  readonly path: string;
  /** Its name in the bundle and in messages. */
  readonly name: string;
  /** The package that it is part of. The user's files have none. */
  readonly owner?: Package;
  /** CommonJS that may not survive strict mode. */
  readonly isSloppy: boolean;
  /** The modules of Node that it imports, without `node:`. */
  readonly builtIns: readonly string[];
  /** What esbuild made of it: with no unused code, and hardly any comments. */
  readonly code: string;
}

export const KIT_PREFIX = `node_modules/${KIT_NAME}/`;

/**
 * What esbuild leaves where code asks for its own place, or loads something by a name that is not fixed:
 * `import.meta` or `__dirname`, a `require` that is not a plain call, a computed import, or `eval`.
 */
const LOADS_AT_RUN_TIME =
  /\b__meta\d*\b(?! =)|(?<!typeof )\b__require\b|\bglob(?:Require|Import)\w*\(|[ (](?:import|eval)\(|\bmodule\d*\.(?:require|filename|paths?)\b/;

export const loadsAtRunTime = ({ code, builtIns }: Source): boolean =>
  builtIns.includes("module") || LOADS_AT_RUN_TIME.test(code);

/** What a file passes to `import.meta.resolve`. */
export const resolvedBy = ({ code }: Source): string[] =>
  [...code.matchAll(/\b__meta\d*\.resolve\(\s*["`]([^"`$]+)/g)].map(([, specifier]) => specifier);

/** Cuts the bundle before each comment with which esbuild names an input. An input may have several parts. */
export function splitByInput(code: string, inputs: ReadonlySet<string>): { key: string; code: string }[] {
  const comments = [...code.matchAll(/^\/\/ (.{1,1000})$/gm)].filter(([, key]) => inputs.has(key));
  const starts = [{ key: "", index: 0 }, ...comments.map(({ 1: key, index }) => ({ key, index }))];
  return starts.map(({ key, index }, at) => ({ key, code: code.slice(index, starts[at + 1]?.index) }));
}

/** The sources in `code`, without the kit's. The keys of `inputs` are relative to `folder`. */
export function listSources(
  folder: string,
  code: string,
  inputs: Metafile["inputs"],
  identify: (path: string) => Pick<Source, "name" | "owner">,
): Source[] {
  const parts = new Map<string, string>();
  for (const part of splitByInput(code, new Set(Object.keys(inputs))))
    parts.set(part.key, (parts.get(part.key) ?? "") + part.code);
  return [...parts].flatMap(([key, code]) => {
    if (!isSourceFile(key)) return [];
    const path = resolve(folder, key);
    const { name, owner } = identify(path);
    if (name.startsWith(KIT_PREFIX)) return [];
    const builtIns = inputs[key].imports
      .filter((imported) => imported.path.startsWith(`${BUILT_IN}:`))
      .map((imported) => imported.path.slice(BUILT_IN.length + 1));
    const isSloppy = inputs[key].format === "cjs" && !/["']use strict["']/.test(code);
    return { path, name, owner, isSloppy, builtIns, code };
  });
}
