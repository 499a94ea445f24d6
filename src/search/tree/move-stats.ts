import { roughKey } from "../hash.ts";
import type { Branches } from "./node.ts";

const SLOT_BITS = 13;
const PAIR_BITS = 15;
const SEAT_BITS = 3;
/** A move's mean begins as if it had this many average results, and follows about this many of the latest. */
const PRIOR_RESULTS = 8;
const MEMORY = 200;
const PAIR_PRIOR_RESULTS = 8;
const PAIR_MEMORY = 100;
const PAIR_WEIGHT = 0.7;
const BASELINE_MEMORY = 100;
/** A move that is played this many moves later says half as much about playing it now. */
const HALF_DISTANCE = 10;

export const slotOf = (seat: number, move: unknown): number =>
  ((Math.imul(roughKey(move), 0x9e3779b1) >>> (32 - SLOT_BITS)) + 1021 * seat) & ((1 << SLOT_BITS) - 1);

const pairOf = (previous: number, slot: number): number =>
  (Math.imul(previous + 1, 0x2c1b3c6d) + Math.imul(slot, 0x9e3779b1)) >>> (32 - PAIR_BITS);

/**
 * Learns which moves tend to be good wherever they are played, alone and as the answer to the move before: the
 * move-average and n-gram techniques of general game playing.
 */
export class MoveStats {
  /** The moves of the line that is being played, each as its slot and seat. */
  private readonly line: number[] = [];
  length = 0;
  /** Pairs of a mean advantage and a count. */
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

  record(slot: number, seat: number): void {
    this.line[this.length++] = (slot << SEAT_BITS) | seat;
  }

  /** The slot of a move of the line. Before the line there is one that stands for its start. */
  slotAt(index: number): number {
    return index < 0 ? 0 : this.line[index] >> SEAT_BITS;
  }

  /** How much better than usual a seat does when it plays the move after `previous`. */
  advantage(previous: number, slot: number): number {
    return this.singles[2 * slot] + PAIR_WEIGHT * this.pairs[2 * pairOf(previous, slot)];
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
    this.credited = this.length;
    const { line, singles, pairs, baselines } = this;
    const rate = 1 / Math.min(++this.lines, BASELINE_MEMORY);
    for (let seat = 0; seat < values.length; seat++)
      baselines[seat] = rate * values[seat] + (1 - rate) * (baselines[seat] ?? 0);
    for (let index = 0, previous = 0; index < this.length; index++) {
      const slot = line[index] >> SEAT_BITS;
      const seat = line[index] & ((1 << SEAT_BITS) - 1);
      const surprise = values[seat] - baselines[seat] - singles[2 * slot];
      if (singles[2 * slot + 1] < MEMORY) singles[2 * slot + 1]++;
      singles[2 * slot] += surprise / (singles[2 * slot + 1] + PRIOR_RESULTS);
      const pair = 2 * pairOf(previous, slot);
      if (pairs[pair + 1] < PAIR_MEMORY) pairs[pair + 1]++;
      pairs[pair] += (surprise - pairs[pair]) / (pairs[pair + 1] + PAIR_PRIOR_RESULTS);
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
      const weight = HALF_DISTANCE / (HALF_DISTANCE + seenAt[slots[index]] - ply);
      amaf[2 * index] += weight * result;
      amaf[2 * index + 1] += weight;
    }
  }
}
