/** The mind file: what the judger and the bots knew of a game beyond its replay. It lies beside the replay. */
import * as v from "valibot";
import { type Game, MAX_SEATS, type MatchSetup } from "../game.ts";
import { fill, LabelledError, type Messages } from "../games/view/language.ts";
import type { Outcome, SeatReport } from "./outcome.ts";

export const MIND_SUFFIX = ".mind.json";
/** Version 1 lacks faults, illegal actions, and a search's `after`, `exact` and `chance`. */
const MIND_VERSION = 2;
export const MAX_MIND_BYTES = 128 * 2 ** 20;

const round = v.number();
const optionalText = v.optional(v.string());
/** A bot's code can pass anything, and the page says so if it is no cell. */
const cell = v.optional(v.unknown());
const label = v.pipe(
  v.optional(v.unknown(), ""),
  v.transform((given) => (typeof given === "string" ? given : JSON.stringify(given))),
);

const plan = v.object({
  // JSON writes an infinite score as null.
  score: v.nullable(v.number()),
  exact: v.optional(v.boolean()),
  chance: v.fallback(v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))), undefined),
  steps: v.array(v.unknown()),
});

const shownNote = v.variant("kind", [
  v.object({ kind: v.literal("rescue"), round, message: v.string() }),
  v.object({
    kind: v.literal("illegal"),
    round,
    action: v.string(),
    reason: v.string(),
    place: v.string(),
    count: v.number(),
  }),
  v.object({
    kind: v.literal("plans"),
    round,
    after: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
    cause: v.fallback(v.optional(v.picklist(["aura", "surprise"])), undefined),
    depth: v.number(),
    nodes: v.number(),
    plans: v.array(plan),
  }),
  v.object({ kind: v.literal("mark"), round, cell, label, color: v.fallback(optionalText, undefined) }),
  v.object({ kind: v.literal("unit"), round, id: v.number(), label, target: cell }),
]);

const turn = v.object({
  round,
  ms: v.number(),
  log: optionalText,
  refused: v.optional(v.number()),
  refusals: v.optional(v.array(v.object({ message: v.string(), reason: v.string(), count: v.number() }))),
});

const bot = v.object({
  name: v.string(),
  turns: v.array(turn),
  notes: v.array(shownNote),
  /** Why it forfeited. */
  fault: v.optional(v.object({ round, message: v.string() })),
});

const mind = v.object({
  format: v.literal("mind"),
  version: v.picklist([1, MIND_VERSION]),
  game: v.string(),
  /** The fingerprint of the replay that it belongs to. */
  replay: v.string(),
  /** That of the replay that lay beside it when it was written, which a kill may have left there. */
  earlierReplay: optionalText,
  /** Under a logic, that of its wire log, which may stand for the replay. */
  wireLog: optionalText,
  setup: v.object({ seed: v.number(), data: optionalText, from: optionalText }),
  /** Why the game ended. */
  reason: v.string(),
  bots: v.pipe(v.array(bot), v.maxLength(MAX_SEATS)),
});

export type Mind = v.InferOutput<typeof mind>;
export type MindTurn = v.InferOutput<typeof turn>;
export type ShownNote = v.InferOutput<typeof shownNote>;

/** FNV-1a, since a page that is opened from a file has no hash that it can call without waiting. */
export function fingerprint(replay: Uint8Array): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < replay.length; index++) hash = Math.imul(hash ^ replay[index], 0x01000193);
  return `${replay.length}-${(hash >>> 0).toString(16)}`;
}

const FAULTS = {
  noJson: { en: "{file} is cut off or is not JSON.", zh: "{file} 不完整，或不是 JSON。" },
  noMind: { en: "{file} is not a mind file.", zh: "{file} 不是思考记录文件。" },
  newer: {
    en: "{file} was written by a newer kit (version {version}). Upgrade this one.",
    zh: "{file} 来自更新的工具包（版本 {version}），请升级。",
  },
  damaged: { en: "{file} is damaged at {key}.", zh: "{file} 在 {key} 处损坏。" },
  otherGame: { en: "{file} is of another game.", zh: "{file} 属于另一场对局。" },
} as const satisfies Messages;

/** Throws an InputError that names `file`, also if the file belongs to another replay. */
export function parseMind(bytes: Uint8Array, file: string, replay: Uint8Array): Mind {
  let json: Partial<Record<string, unknown>> | null;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new LabelledError(fill(FAULTS.noJson, { file }));
  }
  if (json?.format !== "mind") throw new LabelledError(fill(FAULTS.noMind, { file }));
  if (typeof json.version === "number" && json.version > MIND_VERSION) {
    throw new LabelledError(fill(FAULTS.newer, { file, version: json.version }));
  }
  const result = v.safeParse(mind, json, { abortEarly: true });
  if (!result.success)
    throw new LabelledError(fill(FAULTS.damaged, { file, key: String(v.getDotPath(result.issues[0])) }));
  const { replay: own, earlierReplay, wireLog } = result.output;
  if (![own, earlierReplay, wireLog].includes(fingerprint(replay)))
    throw new LabelledError(fill(FAULTS.otherGame, { file }));
  return result.output;
}

export interface PlayedMatch {
  readonly game: Game;
  readonly setup: MatchSetup;
  readonly names: readonly string[];
  readonly outcome: Outcome;
  readonly earlierReplay?: string;
}

function botOf(name: string, { turns, notes, fault }: SeatReport): v.InferInput<typeof bot> {
  return {
    name,
    // What is empty is left out, since a game may have a quarter of a million turns.
    turns: turns.map(({ round, ms, log, refused, refusals }) => ({
      round,
      ms: Math.round(10 * ms) / 10,
      ...(log && { log }),
      ...(refused > 0 && { refused, refusals }),
    })),
    // A bot's code can note anything at all.
    notes: (notes as readonly unknown[]).filter((note) => v.is(shownNote, note)),
    fault: fault && { round: turns.at(-1)?.round ?? -1, message: fault.message },
  };
}

/** The text of a match's mind file. */
export function mindText({ game, setup, names, outcome, earlierReplay }: PlayedMatch): string {
  const { wireLog } = outcome.result;
  const file: v.InferInput<typeof mind> = {
    format: "mind",
    version: MIND_VERSION,
    game: game.name,
    replay: fingerprint(outcome.replay),
    earlierReplay,
    wireLog: wireLog && fingerprint(new TextEncoder().encode(wireLog)),
    setup: { seed: setup.seed, data: setup.data, from: setup.from },
    reason: outcome.result.reason,
    bots: outcome.seats.map((report, seat) => botOf(names[seat], report)),
  };
  return JSON.stringify(file);
}
