/** Runs a project's bundled src/game.ts inside the tools. */
import { Console } from "node:console";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { type BundledDefinition, InputError } from "../../../game.ts";
import { locate } from "../../../locate.ts";
import { CheckedRules, type Locate } from "../rules/checked-rules.ts";
import type { Definition } from "../rules/definition.ts";
import { watchRules } from "./watchdog.ts";

const SCRIPT_NAME = "bundled-game.js";
const loaded = new WeakMap<BundledDefinition, CheckedRules>();

const locator =
  (sourceMap: string): Locate =>
  (error) =>
    locate(error, SCRIPT_NAME, sourceMap);

function run({ code, sourceMap, file = resolve("src/game.ts") }: BundledDefinition): CheckedRules {
  const placeOf = locator(sourceMap);
  const module = { exports: {} as { default?: Definition } };
  const scope = {
    module,
    require: createRequire(file),
    __meta: { url: pathToFileURL(file).href, filename: file, dirname: dirname(file) },
    // Standard output is for results.
    console: new Console(process.stderr),
  };
  try {
    compileFunction(code, Object.keys(scope), { filename: SCRIPT_NAME })(...Object.values(scope));
  } catch (error) {
    const place = error instanceof Error ? placeOf(error) : undefined;
    throw new InputError(
      `${place ?? "src/game.ts"} threw as it was loaded: ${(error as Error)?.message ?? error}`,
    );
  }
  return new CheckedRules(module.exports.default as Definition, placeOf);
}

/** The rules of `game.definition`. Its code is run once. */
export function loadRules(definition: BundledDefinition): CheckedRules {
  let rules = loaded.get(definition);
  if (rules) return rules;
  watchRules({ callCount: () => rules?.callCount ?? 0, locate: locator(definition.sourceMap) });
  rules = run(definition);
  loaded.set(definition, rules);
  return rules;
}
