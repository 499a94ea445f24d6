// A replay is JSON lines: a header, the moves of each round, and the end. The seed gives all the rest.
import * as v from "valibot";
import type { Result } from "../../../game.ts";
import { fill, type Label, LabelledError } from "../../view/language.ts";
import { Battle, type BattleSetup, type Move, type Outcome } from "./battle.ts";
import { GARBAGE_PATTERNS } from "./chance.ts";
import { REPLAY_MESSAGES } from "./replay-messages.ts";
import { isPath } from "./wire.ts";

const FORMAT = "battle-tetris-replay";
const VERSION = 1;
const SIGNATURE = `{"format":"${FORMAT}"`;
/** About six million rounds of solo play. */
export const MAX_REPLAY_BYTES = 64 * 2 ** 20;

export class ReplayError extends LabelledError {
  readonly kind: "foreign" | "version" | "cut-off" | "damaged" | "too-large";

  constructor(kind: ReplayError["kind"], message: Label) {
    super(message);
    this.kind = kind;
  }
}

export class ReplayWriter {
  private readonly lines: string[];

  constructor(setup: BattleSetup) {
    this.lines = [JSON.stringify({ format: FORMAT, version: VERSION, ...setup })];
  }

  addRound(moves: readonly Move[]): void {
    this.lines.push(JSON.stringify(moves));
  }

  /** The result is for people and scripts; `readReplay` works it out again. */
  finish(battle: Battle): Uint8Array {
    const end = JSON.stringify({ rounds: battle.round, ...battle.result });
    return new TextEncoder().encode(`${this.lines.join("\n")}\n${end}\n`);
  }
}

export function isReplay(bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes.subarray(0, 2 * SIGNATURE.length)).startsWith(SIGNATURE);
}

const Versioned = v.object({ version: v.number() });
const Header = v.object({
  seed: v.number(),
  garbage: v.picklist(GARBAGE_PATTERNS),
  solo: v.optional(v.boolean()),
  soloGoal: v.optional(v.number()),
});
const Round = v.array(
  v.union([v.custom<Move>(isPath), v.object({ fault: v.string() }), v.object({ forfeit: v.string() })]),
);
const End = v.object({
  rounds: v.number(),
  scores: v.strictTuple([v.number(), v.number()]),
  winner: v.nullable(v.picklist([0, 1])),
  reason: v.string(),
});

function parseLine<Value>(schema: v.GenericSchema<unknown, Value>, line: string): Value | undefined {
  try {
    return v.parse(schema, JSON.parse(line));
  } catch {
    return undefined;
  }
}

const damaged = (line: number, what: Label): ReplayError =>
  new ReplayError("damaged", fill(REPLAY_MESSAGES.damaged, { line, what }));

/** Splits a file into lines, having checked that it is a replay of the version that we read. */
function readLines(bytes: Uint8Array): string[] {
  if (!isReplay(bytes)) throw new ReplayError("foreign", REPLAY_MESSAGES.foreign);
  if (bytes.length > MAX_REPLAY_BYTES) {
    throw new ReplayError("too-large", fill(REPLAY_MESSAGES.tooLarge, { limit: MAX_REPLAY_BYTES / 2 ** 20 }));
  }
  const lines = new TextDecoder().decode(bytes).trimEnd().split("\n");
  const version = parseLine(Versioned, lines[0])?.version;
  if (version !== undefined && version !== VERSION) {
    throw new ReplayError("version", fill(REPLAY_MESSAGES.version, { version, ours: VERSION }));
  }
  return lines;
}

export interface Replay {
  readonly setup: BattleSetup;
  /** The moves of each round, by seat. */
  readonly rounds: readonly (readonly Move[])[];
  /** Missing if the file is cut off. */
  readonly result?: Result;
}

/** Checks a replay by playing it, and shows `watch` each round once played. Throws a ReplayError. */
export function readReplay(bytes: Uint8Array, watch?: (battle: Battle, outcomes: Outcome[]) => void): Replay {
  const lines = readLines(bytes);
  const end = parseLine(End, lines[lines.length - 1]);
  // The last line is the end, or what the cut left of a line.
  const roundLines = lines.slice(1, parseLine(Round, lines[lines.length - 1]) ? undefined : -1);
  if (!end && roundLines.length === 0) {
    throw new ReplayError("cut-off", REPLAY_MESSAGES.cutOff);
  }
  const setup = parseLine(Header, lines[0]);
  if (!setup) throw damaged(1, REPLAY_MESSAGES.noHeader);

  const battle = new Battle(setup);
  // A long game repeats few lines, and sharing their moves saves most of the time and memory.
  const parsed = new Map<string, Move[] | undefined>();
  const rounds = roundLines.map((line, round) => {
    if (!parsed.has(line)) parsed.set(line, parseLine(Round, line));
    const moves = parsed.get(line);
    if (moves?.length !== battle.seats.length) throw damaged(round + 2, REPLAY_MESSAGES.noMoves);
    if (battle.result) throw damaged(round + 2, REPLAY_MESSAGES.afterEnd);
    const outcomes = battle.play(moves);
    watch?.(battle, outcomes);
    return moves;
  });

  if (!end) return { setup, rounds };
  const { rounds: count, ...result } = end;
  if (count !== rounds.length || JSON.stringify(result) !== JSON.stringify(battle.result)) {
    throw damaged(lines.length, REPLAY_MESSAGES.otherResult);
  }
  return { setup, rounds, result };
}
