/** Makes two programs of a bundle: the kit, which runs once, and the bot's own modules, which run for each game. */
import { Script, type ScriptOptions } from "node:vm";
import type { BundleFacts, LineRange } from "../prelude.ts";
import { makeRerunnable, type Rerunnable } from "./rerunnable.ts";

/** esbuild starts each top-level declaration on a line of its own, and gives it a name that no other has. */
const DECLARATION =
  /^(var|let|class|(?:async )?function\*?) ([\p{ID_Continue}$]+(?:, [\p{ID_Continue}$]+)*)/gmu;
/** A module that some `import()` or `require()` leads to is loaded by such a function. */
const LAZY_MODULE = /^var (\S+) = __esm\(/gm;
const IDENTIFIER = /[\p{ID_Continue}$]+/gu;

export interface SplitBundle {
  /** What the kit's top-level variables hold now. */
  kitVariables(): unknown[];
  /** Makes the bot's functions and classes. */
  defineBot(): Rerunnable;
}

/**
 * The kit's top-level names, less those that a game can neither reach nor change: a function that the bot does not
 * name, and a file's own view of a module of Node.
 */
function sharedNames(kit: string, used: ReadonlySet<string>): string[] {
  const hasNamespace = /^__export\(/m.test(kit);
  const names = [...kit.matchAll(DECLARATION)].flatMap(([, keyword, list]) => {
    const isPrivate = list.startsWith("import_node_") || (keyword.includes("function") && !hasNamespace);
    return list.split(", ").filter((name) => used.has(name) || !isPrivate);
  });
  return [...new Set(names)];
}

/** `scope` has the names that Node gives a script, such as `require`. Every line keeps its number, for the source map. */
export function splitBundle(
  lines: readonly string[],
  { kitLines, ownLines }: Required<BundleFacts>["parts"],
  scope: Readonly<Record<string, unknown>>,
  options: ScriptOptions,
): SplitBundle {
  const mode = lines[0].startsWith('"use strict"') ? '"use strict";' : "";
  const only = (ranges: readonly LineRange[]): string =>
    lines.map((line, at) => (ranges.some(([from, to]) => at >= from && at < to) ? line : "")).join("\n");
  const compile = <Result>(given: Readonly<Record<string, unknown>>, body: string): (() => Result) => {
    const run = new Script(`(function (${Object.keys(given)}) {${mode}${body}})`, options).runInThisContext();
    return () => run(...Object.values(given));
  };

  const [kit, own] = [only(kitLines), only(ownLines)];
  const used = new Set(own.match(IDENTIFIER));
  const names = sharedNames(kit, used);
  const loads = Array.from(kit.matchAll(LAZY_MODULE), ([, name]) => `${name}();`).join("");
  const kitVariables = compile<() => unknown[]>(scope, `${kit}\n${loads} return () => [${names}];`)();
  const values = kitVariables();
  const imports = names.flatMap((name, at) => (used.has(name) ? [[name, values[at]]] : []));
  const defineBot = compile<Rerunnable>({ ...scope, ...Object.fromEntries(imports) }, makeRerunnable(own));
  return { kitVariables, defineBot };
}
