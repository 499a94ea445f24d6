import type { Contender } from "./jobs.ts";
import { gauntlet, planPair, roundRobin } from "./schedule.ts";
import { type Course, playCourse, type Venue } from "./session.ts";
import { type Interval, noPairs } from "./statistics/pentanomial.ts";
import { type SprtState, sprt } from "./statistics/sprt.ts";
import { Tally } from "./tally.ts";

/** An SPRT that gets no new game in this many pairs would never end. */
const MAX_REPEATS_IN_A_ROW = 25;

export interface ArenaOptions {
  readonly contenders: readonly Contender[];
  /** Rounded up to whole pairs, and to one for each meeting. With `sprtBounds` it is only the limit. */
  readonly games: number;
  /** Only the first contender meets all the others. */
  readonly gauntlet?: boolean;
  /** Tests the first of two contenders against the second, and stops once it knows. */
  readonly sprtBounds?: Interval;
  readonly out?: string;
}

export interface Standing {
  readonly tally: Tally;
  /** The player who is rated 0. */
  readonly anchor: number;
  readonly isGauntlet: boolean;
  readonly test?: SprtState;
  readonly file: string;
}

export async function playArena(venue: Venue, options: ArenaOptions): Promise<Standing> {
  const { contenders, sprtBounds } = options;
  const isGauntlet = options.gauntlet === true && contenders.length > 2;
  const meetings = (isGauntlet ? gauntlet : roundRobin)(contenders.length);
  const tally = new Tally(contenders.map(({ name }) => name));
  let test = sprtBounds && sprt(noPairs(), sprtBounds);

  const course: Course = {
    identity: { mode: isGauntlet ? "gauntlet" : "round robin", bots: contenders },
    pairs: Math.max(Math.ceil(options.games / 2), meetings.length),
    plan(pair) {
      const sides = meetings[pair % meetings.length].map((player) => contenders[player]);
      const round = Math.floor(pair / meetings.length);
      return planPair(venue.cast.game, venue.conditions, { pair, round }, sides);
    },
    count: (game) => tally.count(game),
    weigh(pair) {
      tally.weigh(pair);
      test &&= sprt(tally.pairings()[0].pairs, test.bounds);
    },
    isSettled: () =>
      test !== undefined && (test.verdict !== "undecided" || tally.repeatsInARow >= MAX_REPEATS_IN_A_ROW),
    status() {
      const { wins, losses } = tally.totals[0];
      return `${tally.names[0]} ${wins}-${losses}${test ? `, LLR ${test.llr.toFixed(2)}` : ""}`;
    },
  };
  const file = await playCourse(venue, course, options.out);
  return { tally, anchor: isGauntlet ? 0 : contenders.length - 1, isGauntlet, test, file };
}
