/** Makes two programs of a bundle: the kit, which runs once, and the bot's own modules, which run for each game. */
import { Script, type ScriptOptions } from "node:vm";
import type { BundleFacts, LineRange } from "../prelude.ts";
import { makeRerunnable, type Rerunnable } from "./rerunnable.ts";

/** esbuild starts each top-level declaration on a line of its own, and gives it a name that no other has. */
const DECLARATION =
  /^(?:var|let|class|(?:async )?function\*?) ([\p{ID_Continue}$]+(?:, [\p{ID_Continue}$]+)*)/gmu;
/** A module that some `import()` or `require()` leads to is loaded by such a function. */
const LAZY_MODULE = /^var (\S+) = __esm\(/gm;
/** Names a file's own view of a module of Node, which is long and which no other file can reach. */
const NODE_IMPORT = /^import_node_/;
const IDENTIFIER = /[\p{ID_Continue}$]+/gu;

export interface SplitBundle {
  /** What the kit's top-level variables hold now. */
  kitVariables(): unknown[];
  /** Makes the bot's functions and classes. */
  defineBot(): Rerunnable;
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
  const names = [...new Set([...kit.matchAll(DECLARATION)].flatMap(([, list]) => list.split(", ")))].filter(
    (name) => !NODE_IMPORT.test(name),
  );
  const loads = Array.from(kit.matchAll(LAZY_MODULE), ([, name]) => `${name}();`).join("");
  const kitVariables = compile<SplitBundle["kitVariables"]>(
    scope,
    `${kit}\n${loads} return () => [${names}];`,
  )();
  const [used, values] = [new Set(own.match(IDENTIFIER)), kitVariables()];
  const imports = Object.fromEntries(
    names.flatMap((name, at) => (used.has(name) ? [[name, values[at]]] : [])),
  );
  return { kitVariables, defineBot: compile({ ...scope, ...imports }, makeRerunnable(own)) };
}
