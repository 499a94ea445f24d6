/** The mind file: what the judger and the bots knew of a game beyond its replay. It lies beside the replay. */
import * as v from "valibot";
import { InputError } from "../game.ts";

export const MIND_SUFFIX = ".mind.json";
export const MIND_VERSION = 1;
export const MAX_MIND_BYTES = 128 * 2 ** 20;

const round = v.number();
const cell = v.array(v.number());
const optionalText = v.optional(v.string());
// JSON writes an infinite score as null.
const plan = v.object({ score: v.nullable(v.number()), steps: v.array(v.unknown()) });

const shownNote = v.variant("kind", [
  v.object({ kind: v.literal("rescue"), round, message: v.string() }),
  v.object({ kind: v.literal("plans"), round, depth: v.number(), nodes: v.number(), plans: v.array(plan) }),
  v.object({ kind: v.literal("mark"), round, cell, label: optionalText, color: optionalText }),
  v.object({ kind: v.literal("unit"), round, id: v.number(), label: v.string(), target: v.optional(cell) }),
]);

const turn = v.object({
  round,
  ms: v.number(),
  log: optionalText,
  refused: v.optional(v.number()),
  refusals: v.optional(v.array(v.object({ message: v.string(), reason: v.string(), count: v.number() }))),
});

const mind = v.object({
  format: v.literal("mind"),
  version: v.literal(MIND_VERSION),
  game: v.string(),
  /** The fingerprint of the replay that it belongs to. */
  replay: v.string(),
  setup: v.object({ seed: v.number(), data: optionalText, from: optionalText }),
  /** Why the game ended. */
  reason: v.string(),
  bots: v.pipe(
    v.array(v.object({ name: v.string(), turns: v.array(turn), notes: v.array(shownNote) })),
    v.maxLength(2),
  ),
});

export type Mind = v.InferOutput<typeof mind>;
export type MindTurn = v.InferOutput<typeof turn>;
export type ShownNote = v.InferOutput<typeof shownNote>;

/** A bot's code can note anything at all. */
export const isShownNote = (note: unknown): note is ShownNote => v.is(shownNote, note);

/** FNV-1a, since a page that is opened from a file has no hash that it can call without waiting. */
export function fingerprint(replay: Uint8Array): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < replay.length; index++) hash = Math.imul(hash ^ replay[index], 0x01000193);
  return `${replay.length}-${(hash >>> 0).toString(16)}`;
}

/** Throws an InputError that names `source`, also if the file belongs to another replay. */
export function parseMind(bytes: Uint8Array, source: string, replay: Uint8Array): Mind {
  let json: Partial<Record<string, unknown>> | null;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError(`${source} is cut off or is not JSON.`);
  }
  if (json?.format !== "mind") throw new InputError(`${source} is not a mind file.`);
  if (typeof json.version === "number" && json.version > MIND_VERSION) {
    throw new InputError(`${source} was written by a newer kit (version ${json.version}). Upgrade this one.`);
  }
  const result = v.safeParse(mind, json, { abortEarly: true });
  if (!result.success) throw new InputError(`${source} is damaged at ${v.getDotPath(result.issues[0])}.`);
  if (result.output.replay !== fingerprint(replay)) throw new InputError(`${source} is of another game.`);
  return result.output;
}
