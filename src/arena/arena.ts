import { ARENA_DEFAULTS, MAX_GAMES } from "./play/defaults.ts";
import type { ArenaBot } from "./play/jobs.ts";
import { againstLast, type Conditions, gauntlet, planPair, roundRobin } from "./play/pairs.ts";
import type { GameRecord } from "./play/records.ts";
import { type Start, startingAt } from "./positions.ts";
import type { Run } from "./run.ts";
import { GameOrder, placeResults, playSchedule, type Schedule } from "./schedule.ts";
import { type Interval, noPairs } from "./statistics/pentanomial.ts";
import { type SprtState, sprt } from "./statistics/sprt.ts";
import type { Call } from "./storage/kept-games.ts";
import type { ResultsPlace } from "./storage/results-file.ts";
import { Tally } from "./tally.ts";

/** After this many pairs, an SPRT whose games only repeat gives up. */
const MAX_REPEATED_PAIRS = 25;

export interface ArenaOptions {
  readonly bots: readonly ArenaBot[];
  /** Rounded up to whole pairs, and to one for each matchup. With `sprtBounds` it is only the limit. */
  readonly games?: number;
  /** Only the first bot meets all the others. */
  readonly gauntlet?: boolean;
  /** Tests the first of two bots against the second, and stops once it knows. */
  readonly sprtBounds?: Interval;
  /** A pair goes to the bot with the higher score over both games. */
  readonly margin?: boolean;
  /** Saved positions, which the pairs take in turn. */
  readonly starts?: readonly Start[];
  readonly call?: Call;
  readonly out?: string;
}

export interface ArenaResult {
  readonly tally: Tally;
  /** The bot who is rated 0. */
  readonly anchor: number;
  readonly isGauntlet: boolean;
  /** Whose rules refereed: the official logic's, the project's own, or those of a game of the kit. */
  readonly rules: "logic" | "project" | "kit";
  readonly conditions: Conditions;
  readonly test?: SprtState;
  readonly file: string;
  /** How many of the games an earlier run had played. */
  readonly reusedGames: number;
}

/** The half of a schedule that adds up games. */
interface Standings extends Omit<Schedule, "pairs" | "plan"> {
  result(reusedGames: number): ArenaResult;
}

function standings({ path, identity, call = {} }: ResultsPlace): Standings {
  const { bots, conditions, mode, logic, definition } = identity;
  const { sprtBounds, margin } = call;
  const rules = logic ? "logic" : definition ? "project" : "kit";
  const tally = new Tally(
    bots.map(({ name }) => name),
    conditions,
    { byMargin: margin, isOwnRules: rules === "project" },
  );
  let test = sprtBounds && sprt(noPairs(), sprtBounds);
  return {
    addGame: (game) => tally.addGame(game),
    addPair(pair) {
      tally.addPair(pair);
      test &&= sprt(tally.pairings()[0].pairs, test.bounds);
    },
    isSettled: () =>
      test !== undefined &&
      (test.verdict !== "undecided" || (tally.pairs >= MAX_REPEATED_PAIRS && !tally.isRated)),
    status() {
      const { wins, losses } = tally.totals[0];
      return `${tally.names[0]} ${wins}-${losses}${test ? `, LLR ${test.llr.toFixed(2)}` : ""}`;
    },
    result: (reusedGames) => ({
      tally,
      anchor: mode === "gauntlet" ? 0 : bots.length - 1,
      isGauntlet: mode === "gauntlet",
      rules,
      conditions,
      test: test && !tally.isRated ? { ...test, llr: 0, verdict: "undecided" } : test,
      file: path,
      reusedGames,
    }),
  };
}

/** What the run that saved these games made of them. */
export function rateStored(place: ResultsPlace, games: readonly GameRecord[]): ArenaResult {
  const counted = standings(place);
  const order = new GameOrder({ ...counted, pairs: 0, plan: () => undefined });
  for (const game of games) order.enter(game);
  return counted.result(0);
}

export async function playArena(run: Run, options: ArenaOptions): Promise<ArenaResult> {
  const { bots, sprtBounds, margin, starts = [] } = options;
  const isGauntlet = options.gauntlet === true && bots.length > 2;
  const everyone = run.conditions.keepSeats ? againstLast : roundRobin;
  const matchups = (isGauntlet ? gauntlet : everyone)(bots.length);
  const usualGames = starts.length > 1 ? 2 * starts.length * matchups.length : ARENA_DEFAULTS.games;
  const games = options.games ?? (sprtBounds ? ARENA_DEFAULTS.sprtGames : Math.min(usualGames, MAX_GAMES));
  const mode = isGauntlet ? "gauntlet" : "round robin";
  const place = {
    ...placeResults(run, { mode, bots }, options.out),
    call: { ...options.call, sprtBounds, margin },
  };
  const counted = standings(place);
  const schedule: Schedule = {
    ...counted,
    pairs: Math.max(Math.ceil(games / 2), matchups.length),
    plan(pair) {
      const sides = matchups[pair % matchups.length].map((bot) => place.identity.bots[bot]);
      const round = Math.floor(pair / matchups.length);
      const jobs = planPair(run.resolved.game, place.identity.conditions, { pair, round }, sides);
      return starts.length > 0 ? startingAt(starts[round % starts.length], jobs) : jobs;
    },
  };
  return counted.result(await playSchedule(run, schedule, place));
}
