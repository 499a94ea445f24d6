import { optionValues, RANDOM_OPTION } from "../../bots/seat-settings.ts";
import type { Game } from "../../game.ts";
import { Random } from "../../search/random.ts";
import type { ArenaBot, PairJob } from "./jobs.ts";

/** What all games of a run have in common. */
export interface Conditions {
  readonly seed: number;
  readonly turnMs?: number;
  readonly variant?: string;
  readonly openingTurns?: number;
  /** If there are more than two. */
  readonly seats?: number;
  /** Games are cut short after this round, and their scores decide them. */
  readonly maxRounds?: number;
  /** The seats have different roles, so a pair does not swap them. */
  readonly keepSeats?: boolean;
  /** The saved positions that the games start from. */
  readonly positions?: { readonly count: number; readonly hash: string };
}

/** Two bots, by their place in a list. */
export type Matchup = readonly [number, number];

export function roundRobin(botCount: number): Matchup[] {
  const all = Array.from({ length: botCount }, (_, bot) => bot);
  return all.flatMap((first) => all.slice(first + 1).map((second): Matchup => [first, second]));
}

/** The first bot against each of the others. */
export const gauntlet = (botCount: number): Matchup[] =>
  roundRobin(botCount).filter(([first]) => first === 0);

/** Each of the others against the last bot. */
export const againstLast = (botCount: number): Matchup[] =>
  roundRobin(botCount).filter(([, second]) => second === botCount - 1);

/** A generator that depends only on these numbers, so that any pair can be planned without those before it. */
export function randomFor(...keys: readonly number[]): Random {
  return new Random(keys.reduce((mixed, key) => new Random(mixed ^ key).below(2 ** 32), 0));
}

/** By seat, which of two bots takes it: seat 0 the first, and the rest at random so that each has half. */
function drawSeating(seats: number, random: Random): number[] {
  const sides = Array.from({ length: seats }, (_, seat) => seat % 2);
  for (let seat = seats - 1; seat > 1; seat--) {
    const other = 1 + random.below(seat);
    [sides[seat], sides[other]] = [sides[other], sides[seat]];
  }
  return sides;
}

/** Two games in which each bot has each seat once, or with the seats kept. Pairs of the same `round` share their seed, opening and random option. */
export function planPair(
  game: Game,
  conditions: Conditions,
  { pair, round = pair }: { readonly pair: number; readonly round?: number },
  bots: readonly ArenaBot[],
): PairJob {
  const random = randomFor(conditions.seed, round);
  const seed = random.below(2 ** 31);
  // Where the seats are alike, swapping them on the same seed would only mirror the first game.
  const returnSeed = game.seatsAreAlike || conditions.keepSeats ? random.below(2 ** 31) : seed;
  const deck = random.pick(optionValues(game));
  const sides = bots.map((each) =>
    each.settings.deck === RANDOM_OPTION ? { ...each, settings: { ...each.settings, deck } } : each,
  );
  const { seats = 2, keepSeats } = conditions;
  const seating = keepSeats
    ? Array.from({ length: seats }, (_, seat) => Math.min(seat, 1))
    : drawSeating(seats, random);
  return [
    { pair, leg: 0, setup: { ...conditions, seed }, seats: seating.map((side) => sides[side]) },
    {
      pair,
      leg: 1,
      setup: { ...conditions, seed: returnSeed },
      seats: seating.map((side) => sides[keepSeats ? side : 1 - side]),
    },
  ];
}
