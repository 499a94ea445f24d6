import { ARENA_DEFAULTS } from "./play/defaults.ts";
import type { ArenaBot } from "./play/jobs.ts";
import { againstLast, gauntlet, planPair, roundRobin } from "./play/pairs.ts";
import type { Run } from "./run.ts";
import { placeResults, playSchedule, type Schedule } from "./schedule.ts";
import { type Interval, noPairs } from "./statistics/pentanomial.ts";
import { type SprtState, sprt } from "./statistics/sprt.ts";
import { Tally } from "./tally.ts";

/** After this many pairs, an SPRT whose games only repeat gives up. */
const MAX_REPEATED_PAIRS = 25;

export interface ArenaOptions {
  readonly bots: readonly ArenaBot[];
  /** Rounded up to whole pairs, and to one for each meeting. With `sprtBounds` it is only the limit. */
  readonly games?: number;
  /** Only the first bot meets all the others. */
  readonly gauntlet?: boolean;
  /** Tests the first of two bots against the second, and stops once it knows. */
  readonly sprtBounds?: Interval;
  readonly out?: string;
}

export interface ArenaResult {
  readonly tally: Tally;
  /** The bot who is rated 0. */
  readonly anchor: number;
  readonly isGauntlet: boolean;
  readonly hasLogic?: boolean;
  readonly test?: SprtState;
  readonly file: string;
  /** How many of the games an earlier run had played. */
  readonly reusedGames: number;
}

export async function playArena(run: Run, options: ArenaOptions): Promise<ArenaResult> {
  const { bots, sprtBounds } = options;
  const isGauntlet = options.gauntlet === true && bots.length > 2;
  const everyone = run.conditions.keepSeats ? againstLast : roundRobin;
  const meetings = (isGauntlet ? gauntlet : everyone)(bots.length);
  const games = options.games ?? (sprtBounds ? ARENA_DEFAULTS.sprtGames : ARENA_DEFAULTS.games);
  const place = placeResults(run, { mode: isGauntlet ? "gauntlet" : "round robin", bots }, options.out);
  const { conditions } = place.identity;
  const tally = new Tally(
    bots.map(({ name }) => name),
    conditions,
  );
  let test = sprtBounds && sprt(noPairs(), sprtBounds);

  const schedule: Schedule = {
    pairs: Math.max(Math.ceil(games / 2), meetings.length),
    plan(pair) {
      const sides = meetings[pair % meetings.length].map((bot) => bots[bot]);
      const round = Math.floor(pair / meetings.length);
      return planPair(run.resolved.game, conditions, { pair, round }, sides);
    },
    count: (game) => tally.count(game),
    weigh(pair) {
      tally.weigh(pair);
      test &&= sprt(tally.pairings()[0].pairs, test.bounds);
    },
    isSettled: () =>
      test !== undefined &&
      (test.verdict !== "undecided" || (tally.pairs >= MAX_REPEATED_PAIRS && !tally.isRated)),
    status() {
      const { wins, losses } = tally.totals[0];
      return `${tally.names[0]} ${wins}-${losses}${test ? `, LLR ${test.llr.toFixed(2)}` : ""}`;
    },
  };
  const reusedGames = await playSchedule(run, schedule, place);
  if (!tally.isRated) test &&= { ...test, llr: 0, verdict: "undecided" };
  return {
    tally,
    anchor: isGauntlet ? 0 : bots.length - 1,
    isGauntlet,
    hasLogic: run.resolved.logic !== undefined,
    test,
    file: place.path,
    reusedGames,
  };
}
