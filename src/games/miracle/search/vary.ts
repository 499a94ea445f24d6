import { Random } from "../../../search/random.ts";

/** FNV-1a, begun from a seed. */
function hashName(name: string, seed: number): number {
  let hash = seed;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  return hash;
}

const latest = { names: "", text: "" };

/** V8 keeps a large object that was built key by key as a slow dictionary, and a parsed one as a fast record. */
function recordOf(names: readonly string[]): Record<string, number> {
  if (latest.names !== names.join()) {
    latest.names = names.join();
    // A fraction, so that V8 makes room for one.
    latest.text = JSON.stringify(Object.fromEntries(names.map((name) => [name, 0.5])));
  }
  return JSON.parse(latest.text);
}

/**
 * A copy of the weights, each multiplied by a random factor between e^-spread and e^spread. A factor depends on
 * one draw and the weight's name, so adding, removing or moving a weight changes nothing else in a seeded game.
 */
export function vary<Weights extends Record<string, number>>(
  weights: Weights,
  spread: number,
  random: Random,
): Weights {
  const seed = random.below(2 ** 32);
  const varied = recordOf(Object.keys(weights));
  for (const name in varied) {
    varied[name] = weights[name] * Math.exp(spread * (2 * new Random(hashName(name, seed)).next() - 1));
  }
  return varied as Weights;
}
