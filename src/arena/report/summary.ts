import type { Standing } from "../arena.ts";
import { TROUBLES } from "../records.ts";
import { evidenceFolder } from "../results-file.ts";
import type { Rating } from "../statistics/pentanomial.ts";
import { rate } from "../statistics/ratings.ts";
import type { SprtState } from "../statistics/sprt.ts";
import type { Totals } from "../tally.ts";
import { verdictOf } from "./verdict.ts";

export interface BotSummary extends Totals, Rating {
  readonly name: string;
  /** What it scored against each bot, in the order of `bots`. */
  readonly points: readonly number[];
}

/** An arena's findings, as `--json` prints them. */
export interface Summary {
  /** All that were played. */
  readonly games: number;
  /** Those that the ratings rest on. */
  readonly ratedGames: number;
  /** Those left out because their pair repeated an earlier game. */
  readonly repeatedGames: number;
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

export function summarise(standing: Standing): Summary {
  const { tally, anchor, test, file } = standing;
  const { names, totals, points } = tally;
  const pairings = tally.pairings();
  const ratings = rate(names.length, pairings, anchor);
  const hadTrouble = totals.some((each) => TROUBLES.some((trouble) => each[trouble] > 0));
  return {
    games: tally.games,
    ratedGames: 2 * tally.ratedPairs,
    repeatedGames: 2 * tally.repeats,
    bots: names.map((name, bot) => ({ name, ...totals[bot], ...ratings[bot], points: points[bot] })),
    anchor: names[anchor],
    pentanomial: names.length === 2 ? pairings[0]?.pairs : undefined,
    sprt: test,
    verdict: verdictOf(standing, ratings),
    file,
    kept: hadTrouble ? evidenceFolder(file) : undefined,
  };
}
