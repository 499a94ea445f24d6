import type { ArenaResult } from "../arena.ts";
import { TROUBLES } from "../play/records.ts";
import type { Rating } from "../statistics/pentanomial.ts";
import type { SprtState } from "../statistics/sprt.ts";
import { keptFolder } from "../storage/kept-games.ts";
import type { Totals } from "../tally.ts";
import { verdictOf } from "./verdict.ts";

export interface BotSummary extends Totals, Rating {
  readonly name: string;
  /** What it scored against each bot, in the order of `bots`. */
  readonly points: readonly number[];
  /** Of the scores of its seats. */
  readonly meanScore: number;
  /** An illegal action that its strategy tried, with the reason and the source line. */
  readonly illegalExample?: string;
}

/** An arena's findings, as `--json` prints them. */
export interface Summary {
  /** All that were played. */
  readonly games: number;
  /** Those that the ratings rest on. */
  readonly ratedGames: number;
  /** Where there is no rating because the bots repeat themselves: how many games are repeats. */
  readonly repeatedGames: number;
  readonly rules: ArenaResult["rules"];
  readonly seats: number;
  readonly maxRounds?: number;
  /** Whether scores, not wins, decided the pairs. */
  readonly margin: boolean;
  /** Under a logic: in how many pairs one seed gave two starts. */
  readonly unequalStarts?: number;
  /** In the order of the command line. */
  readonly bots: readonly BotSummary[];
  /** The bot that is rated 0. */
  readonly anchor: string;
  /** Between two bots: how many pairs gave the first 0, 0.5, 1, 1.5 and 2 points. */
  readonly pentanomial?: readonly number[];
  readonly sprt?: SprtState;
  readonly verdict: string;
  readonly file: string;
  /** The folder of replays and logs, if any bot had trouble. */
  readonly kept?: string;
}

export function summarise(result: ArenaResult): Summary {
  const { tally, anchor, test, file, rules, conditions } = result;
  const { names, totals, points } = tally;
  const ratings = tally.ratings(anchor);
  const hadTrouble = totals.some((each) => TROUBLES.some((trouble) => each[trouble] > 0));
  return {
    games: tally.games,
    ratedGames: tally.isRated ? 2 * tally.pairs : 0,
    repeatedGames: tally.repeatedGames,
    rules,
    seats: conditions.seats ?? 2,
    maxRounds: conditions.maxRounds,
    margin: tally.byMargin,
    unequalStarts: rules === "logic" ? tally.unequalStarts : undefined,
    bots: names.map((name, bot) => ({
      name,
      ...totals[bot],
      ...ratings[bot],
      points: points[bot],
      meanScore: tally.meanScore(bot),
      illegalExample: tally.illegalExample[bot],
    })),
    anchor: names[anchor],
    pentanomial: names.length === 2 ? tally.pairings()[0]?.pairs : undefined,
    sprt: test,
    verdict: verdictOf(result).en,
    file,
    kept: hadTrouble ? keptFolder(file) : undefined,
  };
}
