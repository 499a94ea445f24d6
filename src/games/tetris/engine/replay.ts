// A replay is JSON lines: a header, the moves of each round, and the end. The seed gives all the rest.
import * as v from "valibot";
import { InputError, type Result } from "../../../game.ts";
import { Battle, type BattleSetup, type Move, type Outcome } from "./battle.ts";
import { GARBAGE_PATTERNS } from "./chance.ts";
import { isPath } from "./wire.ts";

const FORMAT = "battle-tetris-replay";
const VERSION = 1;
const SIGNATURE = `{"format":"${FORMAT}"`;
/** About six million rounds of solo play. */
export const MAX_REPLAY_BYTES = 64 * 2 ** 20;

export class ReplayError extends InputError {
  readonly kind: "foreign" | "version" | "cut-off" | "damaged" | "too-large";

  constructor(kind: ReplayError["kind"], message: string) {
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

const damaged = (line: number, what: string): ReplayError =>
  new ReplayError(
    "damaged",
    `The replay is damaged: line ${line} ${what}. Play the game again to get a new one.`,
  );

/** Splits a file into lines, having checked that it is a replay of the version that we read. */
function readLines(bytes: Uint8Array): string[] {
  if (!isReplay(bytes)) throw new ReplayError("foreign", "This is not a Battle Tetris replay.");
  if (bytes.length > MAX_REPLAY_BYTES) {
    const limit = `${MAX_REPLAY_BYTES / 2 ** 20} MB`;
    throw new ReplayError("too-large", `The replay is over the limit of ${limit}. Play a shorter game.`);
  }
  const lines = new TextDecoder().decode(bytes).trimEnd().split("\n");
  const version = parseLine(Versioned, lines[0])?.version;
  if (version !== undefined && version !== VERSION) {
    const advice = `this kit reads version ${VERSION}. Upgrade the kit.`;
    throw new ReplayError("version", `The replay has version ${version}, and ${advice}`);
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
    const advice = "Copy the whole file, or play the game again.";
    throw new ReplayError("cut-off", `The replay is cut off before its first round. ${advice}`);
  }
  const setup = parseLine(Header, lines[0]);
  if (!setup) throw damaged(1, "is not a header");

  const battle = new Battle(setup);
  // A long game repeats few lines, and sharing their moves saves most of the time and memory.
  const parsed = new Map<string, Move[] | undefined>();
  const rounds = roundLines.map((line, round) => {
    if (!parsed.has(line)) parsed.set(line, parseLine(Round, line));
    const moves = parsed.get(line);
    if (moves?.length !== battle.seats.length) throw damaged(round + 2, "is not a move for each player");
    if (battle.result) throw damaged(round + 2, "comes after the game has ended");
    const outcomes = battle.play(moves);
    watch?.(battle, outcomes);
    return moves;
  });

  if (!end) return { setup, rounds };
  const { rounds: count, ...result } = end;
  if (count !== rounds.length || JSON.stringify(result) !== JSON.stringify(battle.result)) {
    throw damaged(lines.length, "gives a result that the moves do not lead to");
  }
  return { setup, rounds, result };
}
