/** The replay of a game that a user's own rules refereed. */
import * as v from "valibot";
import { InputError, MAX_SEATS } from "../../../game.ts";

const FORMAT = "game-replay";
const REPLAY_VERSION = 1;
const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const replay = v.object({
  format: v.literal(FORMAT),
  version: v.literal(REPLAY_VERSION),
  seats: v.pipe(count, v.minValue(1), v.maxValue(MAX_SEATS)),
  seed: v.number(),
  /** The text of the position that the game started from. */
  from: v.optional(v.string()),
  /** How many of the first moves the referee made at random. */
  opening: count,
  moves: v.array(v.unknown()),
  /** Of the first state and of the one after each move, by which changed rules are noticed. */
  hashes: v.array(count),
  /** Whether `winner` ended the game, and not a forfeit or a limit of rounds. */
  isOver: v.boolean(),
  /** Missing while the game goes on. */
  result: v.optional(
    v.object({ scores: v.array(v.number()), winner: v.nullable(count), reason: v.string() }),
  ),
});

export type Replay = Omit<v.InferOutput<typeof replay>, "format" | "version">;

export const isReplay = (bytes: Uint8Array): boolean =>
  new RegExp(`^\\s*\\{\\s*"format"\\s*:\\s*"${FORMAT}"`).test(
    new TextDecoder().decode(bytes.subarray(0, 100)),
  );

export const formatReplay = (game: Replay): Uint8Array =>
  new TextEncoder().encode(`${JSON.stringify({ format: FORMAT, version: REPLAY_VERSION, ...game })}\n`);

/** Throws an InputError that names `source`. */
export function parseReplay(bytes: Uint8Array, source: string): Replay {
  if (!isReplay(bytes)) throw new InputError(`${source} is not a replay of a game by your own rules.`);
  let json: { version?: unknown };
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError(`${source} is cut off or damaged.`);
  }
  if (typeof json.version === "number" && json.version > REPLAY_VERSION)
    throw new InputError(`${source} was written by a newer kit (version ${json.version}). Upgrade this one.`);
  const parsed = v.safeParse(replay, json, { abortEarly: true });
  if (!parsed.success) throw new InputError(`${source} is damaged at ${v.getDotPath(parsed.issues[0])}.`);
  const { moves, hashes } = parsed.output;
  if (hashes.length !== moves.length + 1) throw new InputError(`${source} is damaged at hashes.`);
  return parsed.output;
}
