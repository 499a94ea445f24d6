import { InputError } from "../../game.ts";
import type { Contender } from "../jobs.ts";
import { planPair, randomFor } from "../schedule.ts";
import { type Course, playCourse, type Venue } from "../session.ts";
import { type Rating, sum } from "../statistics/pentanomial.ts";
import { rate } from "../statistics/ratings.ts";
import { Tally, type Totals } from "../tally.ts";

const FINALISTS = 5;

export interface DeckRank extends Rating, Totals {
  readonly deck: string;
}

export interface DeckRanking {
  readonly games: number;
  /** The best first, rated against it. Those that left earlier come later. */
  readonly decks: readonly DeckRank[];
  readonly file: string;
}

interface Heat {
  readonly size: number;
  readonly firstPair: number;
}

/** Fields that halve down to the final, with the games shared evenly but at least two meetings for each deck. */
function planHeats(decks: number, games: number): { heats: Heat[]; pairs: number } {
  const sizes = [decks];
  for (let size = decks; size > FINALISTS; sizes.push(size)) size = Math.ceil(size / 2);
  const lengths = sizes.map((size) => size * Math.max(1, Math.round(games / 2 / sizes.length / size)));
  return {
    heats: sizes.map((size, at) => ({ size, firstPair: sum(lengths.slice(0, at)) })),
    pairs: sum(lengths),
  };
}

/** Ranks the game's decks in this bot's hands by successive halving, which spends few games on bad ones. */
export async function rankDecks(
  venue: Venue,
  { bot, games, out }: { readonly bot: Contender; readonly games: number; readonly out?: string },
): Promise<DeckRanking> {
  const { game } = venue.cast;
  if (game.decks.length === 0) throw new InputError(`${game.name} has no decks to rank.`);
  const contenders = game.decks.map((deck) => ({ ...bot, name: deck, settings: { ...bot.settings, deck } }));
  const tally = new Tally(game.decks);
  const { heats, pairs } = planHeats(contenders.length, games);

  const random = randomFor(venue.conditions.seed);
  const lots = contenders.map(() => random.next());
  /** Those still in the running come first. */
  let order = [...contenders.keys()].sort((a, b) => lots[a] - lots[b]);
  let heat = 0;
  const endHeat = (): void => {
    const ratings = rate(contenders.length, tally.pairings(), order[0]);
    const field = order.slice(0, heats[heat].size).sort((a, b) => ratings[b].elo - ratings[a].elo);
    order = [...field, ...order.slice(field.length)];
  };

  const course: Course = {
    identity: { mode: "decks", bots: contenders, games: 2 * pairs },
    pairs,
    plan(pair) {
      if (pair >= heats[heat + 1]?.firstPair) return undefined;
      // Each deck meets its neighbour in the order, then the one two places on, and so on.
      const { size, firstPair } = heats[heat];
      const place = (pair - firstPair) % size;
      const distance = 1 + (Math.floor((pair - firstPair) / size) % (size - 1));
      const sides = [place, (place + distance) % size].map((at) => contenders[order[at]]);
      return planPair(game, venue.conditions, { pair }, sides);
    },
    count: (record) => tally.count(record),
    weigh(pair) {
      tally.weigh(pair);
      if (pair[0].pair + 1 !== heats[heat + 1]?.firstPair) return;
      endHeat();
      heat++;
    },
    isSettled: () => false,
    status: () => `${heats[heat].size} decks left`,
  };
  const file = await playCourse(venue, course, out);
  endHeat();
  const ratings = rate(contenders.length, tally.pairings(), order[0]);
  const decks = order.map((at) => ({ deck: game.decks[at], ...ratings[at], ...tally.totals[at] }));
  return { games: tally.games, decks, file };
}
