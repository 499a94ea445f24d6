import { planPair, randomFor } from "../../arena/play/pairs.ts";
import type { Run } from "../../arena/run.ts";
import { placeResults, playSchedule, type Schedule } from "../../arena/schedule.ts";
import { type Rating, sum } from "../../arena/statistics/pentanomial.ts";
import { rate } from "../../arena/statistics/ratings.ts";
import { Tally, type Totals } from "../../arena/tally.ts";
import { optionValues } from "../../bots/seat-settings.ts";
import type { TuneOptions } from "./tune.ts";

const FINALISTS = 5;

export interface OptionRank extends Rating, Totals {
  /** The option. */
  readonly deck: string;
  readonly illegalExample?: string;
}

export interface OptionRanking {
  readonly games: number;
  /** As in an arena's summary. */
  readonly repeatedGames: number;
  /** The best first, rated against it. Those that left earlier come later. */
  readonly decks: readonly OptionRank[];
  readonly file: string;
}

interface Round {
  readonly size: number;
  readonly firstPair: number;
}

/** Fields that halve down to the final, with the games shared evenly but at least two matchups for each option. */
function planRounds(options: number, games: number): { rounds: Round[]; pairs: number } {
  const sizes = [options];
  for (let size = options; size > FINALISTS; sizes.push(size)) size = Math.ceil(size / 2);
  const lengths = sizes.map((size) => size * Math.max(1, Math.round(games / 2 / sizes.length / size)));
  return {
    rounds: sizes.map((size, at) => ({ size, firstPair: sum(lengths.slice(0, at)) })),
    pairs: sum(lengths),
  };
}

/** Ranks the game's options in this bot's hands by successive halving, which spends few games on bad ones. */
export async function rankOptions(
  run: Run,
  { bot, games, out, margin }: Pick<TuneOptions, "bot" | "games" | "out" | "margin">,
): Promise<OptionRanking> {
  const { game } = run.resolved;
  const options = optionValues(game);
  const bots = options.map((deck) => ({ ...bot, name: deck, settings: { ...bot.settings, deck } }));
  const { rounds, pairs } = planRounds(bots.length, games);
  const results = placeResults(run, { mode: "decks", bots, games: 2 * pairs, margin }, out);
  const tally = new Tally(options, run.conditions, { byMargin: margin });

  const random = randomFor(run.conditions.seed);
  const lots = bots.map(() => random.next());
  /** Those still in the running come first. */
  let order = [...bots.keys()].sort((a, b) => lots[a] - lots[b]);
  let round = 0;
  const endRound = (): void => {
    const ratings = rate(bots.length, tally.pairings(), order[0]);
    const field = order.slice(0, rounds[round].size).sort((a, b) => ratings[b].elo - ratings[a].elo);
    order = [...field, ...order.slice(field.length)];
  };

  const schedule: Schedule = {
    pairs,
    plan(pair) {
      if (pair >= rounds[round + 1]?.firstPair) return undefined;
      // Each option meets its neighbour in the order, then the one two places on, and so on.
      const { size, firstPair } = rounds[round];
      const place = (pair - firstPair) % size;
      const distance = 1 + (Math.floor((pair - firstPair) / size) % (size - 1));
      const sides = [place, (place + distance) % size].map((at) => bots[order[at]]);
      return planPair(game, run.conditions, { pair }, sides);
    },
    addGame: (record) => tally.addGame(record),
    addPair(pair) {
      tally.addPair(pair);
      if (pair[0].pair + 1 !== rounds[round + 1]?.firstPair) return;
      endRound();
      round++;
    },
    isSettled: () => false,
    status: () => `${rounds[round].size} left`,
  };
  await playSchedule(run, schedule, results);
  endRound();
  const ratings = tally.ratings(order[0]);
  const decks = order.map((at) => ({
    deck: options[at],
    ...ratings[at],
    ...tally.totals[at],
    illegalExample: tally.illegalExample[at],
  }));
  return { games: tally.games, repeatedGames: tally.repeatedGames, decks, file: results.path };
}
