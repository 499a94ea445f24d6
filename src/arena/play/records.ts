import * as v from "valibot";
import { MAX_SEATS } from "../../game.ts";
import { MAX_GAMES } from "./defaults.ts";

export const TROUBLES = ["crashes", "timeouts", "rescues", "refused", "illegal"] as const;
export type Troubles = Record<(typeof TROUBLES)[number], number>;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const bySeat = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(v.array(item), v.minLength(2), v.maxLength(MAX_SEATS));

/** One line of a results file. */
export const GameRecordSchema = v.object({
  pair: v.pipe(count, v.maxValue(MAX_GAMES)),
  leg: v.picklist([0, 1]),
  /** Two names, which repeat where there are more seats. */
  bots: bySeat(v.string()),
  winner: v.nullable(count),
  scores: bySeat(v.number()),
  reason: v.string(),
  seed: v.number(),
  /** The option that each bot was given. */
  decks: v.optional(bySeat(v.nullable(v.string()))),
  /** The file of the saved position that it began from. */
  position: v.optional(v.string()),
  /** Counts of 0 are left out, and so is the whole field after a clean game. */
  troubles: v.optional(bySeat(v.record(v.picklist(TROUBLES), count))),
  /** An illegal action that a bot's strategy tried, in words. */
  illegalExample: v.optional(bySeat(v.nullable(v.string()))),
  /** Under a logic, short hashes of the first messages. */
  start: v.optional(v.string()),
  /** Equal games have equal fingerprints. */
  fingerprint: v.string(),
});

export type GameRecord = v.InferOutput<typeof GameRecordSchema>;

/** What users know a game by: its place in the schedule, from 1. */
export const gameNumber = ({ pair, leg }: Pick<GameRecord, "pair" | "leg">): number => 2 * pair + leg + 1;

/** A pair's games, by leg. The first bot of the pair has seat 0 in leg 0. */
export type PairRecord = readonly GameRecord[];

type Ending = Pick<GameRecord, "bots" | "winner" | "scores" | "troubles">;

/** The one bot that holds all of these seats, if there is one. */
function soleHolder({ bots }: Ending, holds: (seat: number) => boolean): string | undefined {
  const [name, other] = new Set(bots.filter((_, seat) => holds(seat)));
  return other === undefined ? name : undefined;
}

export const forfeiter = (game: Ending): string | undefined =>
  soleHolder(game, (seat) => Boolean(game.troubles?.[seat].crashes || game.troubles?.[seat].timeouts));

/** Undefined for a draw. A bot with several seats wins if they share the top score, and loses if one of them forfeits. */
export function winningBot(game: Ending): string | undefined {
  const { bots, winner, scores } = game;
  const loser = bots.length > 2 ? forfeiter(game) : undefined;
  if (loser !== undefined) return bots.find((name) => name !== loser);
  if (winner !== null) return bots[winner];
  const best = Math.max(...scores);
  const isShared = scores.filter((score) => score === best).length > 1;
  return isShared ? soleHolder(game, (seat) => scores[seat] === best) : undefined;
}

/** The mean score of a bot's seats. */
export function scoreOf({ bots, scores }: Ending, name: string): number {
  const own = scores.filter((_, seat) => bots[seat] === name);
  return own.reduce((total, score) => total + score, 0) / own.length;
}

/** What the first bot of a pair scored in both games, in half-points from 0 to 4. */
function halfPointsByWins(pair: PairRecord): number {
  const [first] = pair[0].bots;
  return pair
    .map(winningBot)
    .reduce((total, name) => total + (name === undefined ? 1 : 2 * Number(name === first)), 0);
}

/** All points go to the bot with the higher score over both games, which needs no scale. A forfeit has no margin. */
function halfPointsByMargin(pair: PairRecord): number {
  const [first, second] = new Set(pair[0].bots);
  const forfeits = (name: string): number => pair.filter((game) => forfeiter(game) === name).length;
  const total = (name: string): number => scoreOf(pair[0], name) + scoreOf(pair[1], name);
  const hasForfeit = forfeits(first) + forfeits(second) > 0;
  return 2 + 2 * Math.sign(hasForfeit ? forfeits(second) - forfeits(first) : total(first) - total(second));
}

export const halfPoints = (pair: PairRecord, byMargin = false): number =>
  (byMargin ? halfPointsByMargin : halfPointsByWins)(pair);
