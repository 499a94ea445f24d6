import type { Game } from "../game.ts";
import { Random } from "../search/random.ts";
import { RANDOM_DECK } from "./defaults.ts";
import type { Contender, PairJob } from "./jobs.ts";

/** What all games of a run have in common. */
export interface Conditions {
  readonly seed: number;
  readonly turnMs?: number;
  readonly variant?: string;
  readonly openingTurns?: number;
}

/** Two players, by their place in a list. */
export type Meeting = readonly [number, number];

export function roundRobin(players: number): Meeting[] {
  const all = Array.from({ length: players }, (_, player) => player);
  return all.flatMap((first) => all.slice(first + 1).map((second): Meeting => [first, second]));
}

/** The first player against each of the others. */
export const gauntlet = (players: number): Meeting[] => roundRobin(players).filter(([first]) => first === 0);

/** A generator that depends only on these numbers, so that any pair can be planned without those before it. */
export function randomFor(...keys: readonly number[]): Random {
  return new Random(keys.reduce((mixed, key) => new Random(mixed ^ key).below(2 ** 32), 0));
}

/** Two games with the seats swapped. Pairs of the same `round` share their seed, opening and random deck. */
export function planPair(
  game: Game,
  conditions: Conditions,
  { pair, round = pair }: { readonly pair: number; readonly round?: number },
  contenders: readonly Contender[],
): PairJob {
  const random = randomFor(conditions.seed, round);
  const seed = random.below(2 ** 31);
  // Where the seats are alike, swapping them on the same seed would only mirror the first game.
  const returnSeed = game.seatsAreAlike ? random.below(2 ** 31) : seed;
  const deck = random.pick(game.decks);
  const seats = contenders.map((each) =>
    each.settings.deck === RANDOM_DECK ? { ...each, settings: { ...each.settings, deck } } : each,
  );
  return [
    { pair, leg: 0, setup: { ...conditions, seed }, seats },
    { pair, leg: 1, setup: { ...conditions, seed: returnSeed }, seats: seats.toReversed() },
  ];
}
