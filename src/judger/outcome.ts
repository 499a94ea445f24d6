import type { Fault, MatchResult, Ruling, Status } from "../game.ts";
import type { Note } from "../runtime/notes.ts";

/** One message sent to a bot, in the official manual's form. */
export interface RecordEntry {
  readonly position: number;
  /** Milliseconds used so far in the turn, or -1 with no answer. */
  time: number;
  status: Status;
}

export interface Refusal {
  /** What the bot sent. */
  readonly message: string;
  readonly reason: string;
  /** How often it was sent in this turn. */
  count: number;
}

export interface TurnReport {
  /** -1 for what comes before the first round, such as the choice of a deck. */
  readonly round: number;
  ms: number;
  readonly limitMs?: number;
  /** Standard error, from the start of this turn to the start of the bot's next. */
  log: string;
  /** How many messages were refused. `refusals` leaves some out if there are very many. */
  refused: number;
  readonly refusals: Refusal[];
}

export interface SeatReport {
  /** In a very long game, later turns with no log and no refusal are left out. */
  readonly turns: readonly TurnReport[];
  /** From round 0 on. */
  readonly turnCount: number;
  readonly refused: number;
  /** Messages sent out of turn. */
  readonly dropped: number;
  /** All that the bot wrote to standard error, of which the turns keep a bounded part. */
  readonly stderrBytes: number;
  /** The last of its standard error, which is where a crash explains itself. */
  readonly stderrTail: string;
  readonly notes: readonly Note[];
  /** Its first. Under a logic the game may have gone on. */
  readonly fault?: Fault;
}

/** All that is known of a finished match, as plain data. */
export interface Outcome {
  readonly result: MatchResult;
  readonly replay: Uint8Array;
  readonly record: readonly RecordEntry[];
  /** By seat. */
  readonly seats: readonly SeatReport[];
}

/** Adds a fault that only the referee saw. */
export function withRuling(seat: SeatReport, ruling?: Ruling): SeatReport {
  if (!ruling) return seat;
  const { fault, round, text: action } = ruling;
  const illegal: Note = {
    kind: "illegal",
    round,
    action,
    reason: "the logic's verdict is IA",
    place: "its last message",
    count: 1,
  };
  return { ...seat, fault, notes: fault.kind === "illegal" ? [...seat.notes, illegal] : seat.notes };
}

/** A bot's standard error as one text. */
export function wholeLog(seat: SeatReport): string {
  return seat.turns.map((turn) => turn.log).join("");
}

/** An illegal action that a kit bot's strategy tried: the first of `count` from that source line for that reason. */
export type IllegalAction = Omit<Extract<Note, { kind: "illegal" }>, "kind">;

/** The commonest first. */
export function illegalActions({ notes }: SeatReport): IllegalAction[] {
  const groups = new Map<string, IllegalAction>();
  for (const note of notes) {
    if (note.kind !== "illegal") continue;
    const { round, action, reason, place, count } = note;
    const isWhole = [action, reason, place].every((text) => typeof text === "string");
    if (!isWhole || ![round, count].every(Number.isSafeInteger)) continue;
    // A reason names units and cells, which differ each time.
    const key = `${place}\n${reason.replace(/-?\d+/g, "")}`;
    const group = groups.get(key) ?? { round, action, reason, place, count: 0 };
    group.count += count;
    groups.set(key, group);
  }
  return [...groups.values()].sort((a, b) => b.count - a.count);
}

export function illegalCount(seat: SeatReport): number {
  return illegalActions(seat).reduce((sum, { count }) => sum + count, 0);
}
