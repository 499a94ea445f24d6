import { roughKey } from "../hash.ts";
import type { Branches } from "./node.ts";

const SLOT_BITS = 13;
export const SLOT_COUNT = 1 << SLOT_BITS;
const PAIR_BITS = 15;
const SEAT_BITS = 3;
// Each mean begins as if it had some average results (its prior), and follows the latest ones (its memory).
const KIND_PRIOR = 30;
const KIND_MEMORY = 3000;
const KIND_WEIGHT = 1.5;
const MOVE_PRIOR = 15;
const MOVE_MEMORY = 300;
const PAIR_PRIOR = 7;
const PAIR_MEMORY = 100;
const PAIR_WEIGHT = 0.7;
const BASELINE_MEMORY = 100;

export const slotOf = (seat: number, move: unknown): number =>
  ((Math.imul(roughKey(move), 0x9e3779b1) >>> (32 - SLOT_BITS)) + 1021 * seat) & ((1 << SLOT_BITS) - 1);

const pairOf = (previous: number, slot: number): number =>
  (Math.imul(previous + 1, 0x2c1b3c6d) + Math.imul(slot, 0x9e3779b1)) >>> (32 - PAIR_BITS);

/** Adds a result to one of a table's means, each of which is followed by its count. Returns what it left unexplained. */
function addResult(
  means: Float32Array,
  index: number,
  result: number,
  prior: number,
  memory: number,
): number {
  const surprise = result - means[2 * index];
  if (means[2 * index + 1] < memory) means[2 * index + 1]++;
  means[2 * index] += surprise / (means[2 * index + 1] + prior);
  return surprise;
}

/**
 * Learns which moves tend to be good wherever they are played: by their kind, each by itself, and as the answer
 * to the move before. These are the move-average and n-gram techniques of general game playing.
 */
export class MoveStats {
  /** The moves of the line that is being played, each as its slot and seat. */
  private readonly line: number[] = [];
  length = 0;
  /** For each slot, that of the move's first part, such as "attack". It is 0 for a move without parts. */
  private readonly kindOf = new Uint16Array(1 << SLOT_BITS);
  private readonly kinds = new Float32Array(2 << SLOT_BITS);
  private readonly singles = new Float32Array(2 << SLOT_BITS);
  private readonly pairs = new Float32Array(2 << PAIR_BITS);
  /** For each slot: 0 until the move has won a game at once, and then 1 more than the tries that it has left. */
  private readonly winTries = new Uint8Array(1 << SLOT_BITS);
  /** Each seat's usual result. */
  private readonly baselines: number[] = [];
  private lines = 0;
  /** For each slot, the last line that had it, and where it first came after the node that is being credited. */
  private readonly seenIn = new Int32Array(1 << SLOT_BITS);
  private readonly seenAt = new Int32Array(1 << SLOT_BITS);
  private credited = 0;

  /** The move's slot. It also notes the move's kind. */
  meet(seat: number, move: unknown): number {
    const slot = slotOf(seat, move);
    if (typeof move !== "number" && this.kindOf[slot] === 0)
      this.kindOf[slot] = slotOf(seat, Object.values(move ?? {})[0]) || 1;
    return slot;
  }

  record(slot: number, seat: number): void {
    this.line[this.length++] = (slot << SEAT_BITS) | seat;
  }

  /** The slot of a move of the line. Before the line there is one that stands for its start. */
  slotAt(index: number): number {
    return index < 0 ? 0 : this.line[index] >> SEAT_BITS;
  }

  /** How much better than usual a seat does when it plays the move after `previous`. */
  advantage(previous: number, slot: number): number {
    return (
      KIND_WEIGHT * this.kinds[2 * this.kindOf[slot]] +
      this.singles[2 * slot] +
      PAIR_WEIGHT * this.pairs[2 * pairOf(previous, slot)]
    );
  }

  hasWon(slot: number): boolean {
    return this.winTries[slot] > 0;
  }

  noteWin(slot: number, tries: number): void {
    this.winTries[slot] = tries + 1;
  }

  /** Whether the move has won lately enough to be tried for a win once more. */
  takeWinTry(slot: number): boolean {
    if (this.winTries[slot] <= 1) return false;
    this.winTries[slot]--;
    return true;
  }

  learn(values: readonly number[]): void {
    const { line, baselines } = this;
    this.credited = this.length;
    const rate = 1 / Math.min(++this.lines, BASELINE_MEMORY);
    for (let seat = 0; seat < values.length; seat++)
      baselines[seat] = rate * values[seat] + (1 - rate) * (baselines[seat] ?? 0);
    for (let index = 0, previous = 0; index < this.length; index++) {
      const slot = line[index] >> SEAT_BITS;
      const seat = line[index] & ((1 << SEAT_BITS) - 1);
      const kind = this.kindOf[slot];
      let surprise = values[seat] - baselines[seat];
      if (kind > 0) surprise = addResult(this.kinds, kind, surprise, KIND_PRIOR, KIND_MEMORY);
      surprise = addResult(this.singles, slot, surprise, MOVE_PRIOR, MOVE_MEMORY);
      addResult(this.pairs, pairOf(previous, slot), surprise, PAIR_PRIOR, PAIR_MEMORY);
      previous = slot;
    }
  }

  /** Credits the result to each of a node's actions that was played at `ply` or later. Go from the leaf to the root. */
  creditLater<State, Move>(branches: Branches<State, Move>, ply: number, result: number): void {
    const { seenIn, seenAt, lines } = this;
    const { slots, amaf } = branches;
    while (this.credited > ply) {
      const slot = this.slotAt(--this.credited);
      seenIn[slot] = lines;
      seenAt[slot] = this.credited;
    }
    branches.meanResult += (result - branches.meanResult) / ++branches.results;
    for (let index = 0; index < slots.length; index++) {
      if (seenIn[slots[index]] !== lines) continue;
      // A move says less the later it came, and the more so where there was little else to play.
      const weight = slots.length / (slots.length + seenAt[slots[index]] - ply);
      amaf[2 * index] += weight * result;
      amaf[2 * index + 1] += weight;
    }
  }
}
