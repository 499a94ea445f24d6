import type { Random } from "../../../search/random.ts";

/** A copy of the weights, each multiplied by a random factor between e^-spread and e^spread. */
export function vary<Weights extends Record<string, number>>(
  weights: Weights,
  spread: number,
  random: Random,
): Weights {
  const entries = Object.entries(weights).map(([name, value]) => [
    name,
    value * Math.exp(spread * (2 * random.next() - 1)),
  ]);
  // V8 keeps a large object that was built key by key as a slow dictionary, and a parsed one as a fast record.
  return JSON.parse(JSON.stringify(Object.fromEntries(entries)));
}
