/** Tells the kit's lines of a bundle from the bot's own, which a warm process runs anew for each game. */
import type { Metafile } from "esbuild";
import type { BundleFacts, LineRange } from "../../runtime/prelude.ts";
import { BUILT_IN, PRELUDE_INPUT } from "./plugins.ts";

const ENTRY_INPUT = "<stdin>";

function reachable(from: readonly string[], inputs: Metafile["inputs"], isBarred: (key: string) => boolean) {
  const found = new Set(from);
  for (const key of found) {
    for (const { path } of inputs[key]?.imports ?? []) if (!isBarred(path)) found.add(path);
  }
  return found;
}

/** `parts` are the bundle's, in order. A package that both the kit and the bot import is in both. */
export function partsOf(
  parts: readonly { key: string; code: string }[],
  inputs: Metafile["inputs"],
  isKit: (key: string) => boolean,
): BundleFacts["parts"] {
  const isShared = (key: string): boolean => key.startsWith(`${BUILT_IN}:`) || isKit(key);
  const kit = reachable(Object.keys(inputs).filter(isShared), inputs, () => false);
  const own = reachable([ENTRY_INPUT], inputs, (key) => isShared(key) || key === PRELUDE_INPUT);
  // The first part holds esbuild's helpers.
  kit.add("");

  const rangesOf = (keys: ReadonlySet<string>): LineRange[] => {
    const ranges: [number, number][] = [];
    let end = 0;
    for (const [at, { key, code }] of parts.entries()) {
      // The first and the last line open and close the function that holds all the rest.
      const start = Math.max(end, 1);
      end += code.split("\n").length - (at === parts.length - 1 ? 2 : 1);
      if (!keys.has(key)) continue;
      const last = ranges.at(-1);
      if (last?.[1] === start) last[1] = end;
      else ranges.push([start, end]);
    }
    return ranges;
  };
  return { kitLines: rangesOf(kit), ownLines: rangesOf(own) };
}
