import * as v from "valibot";
import { MAX_GAMES } from "./defaults.ts";

export const TROUBLES = ["crashes", "timeouts", "rescues", "refused", "illegal"] as const;
export type Troubles = Record<(typeof TROUBLES)[number], number>;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const seat = v.picklist([0, 1]);
const bySeat = <Item extends v.GenericSchema>(item: Item) => v.strictTuple([item, item]);

/** One line of a results file. */
export const GameRecordSchema = v.object({
  pair: v.pipe(count, v.maxValue(MAX_GAMES)),
  leg: seat,
  bots: bySeat(v.string()),
  winner: v.nullable(seat),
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
  /** Equal games have equal fingerprints. */
  fingerprint: v.string(),
});

export type GameRecord = v.InferOutput<typeof GameRecordSchema>;

/** What users know a game by: its place in the schedule, from 1. */
export const gameNumber = ({ pair, leg }: Pick<GameRecord, "pair" | "leg">): number => 2 * pair + leg + 1;

/** A pair's games, by leg. The first bot of the pair has seat 0 in leg 0. */
export type PairRecord = readonly GameRecord[];

/** What the first bot of a pair scored in both games, in half-points from 0 to 4. */
export function halfPoints(pair: PairRecord): number {
  const [first] = pair[0].bots;
  return pair.reduce(
    (total, { winner, bots }) => total + (winner === null ? 1 : 2 * Number(bots[winner] === first)),
    0,
  );
}
