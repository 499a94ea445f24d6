import type { GameRules } from "../rules.ts";
import { boundEvaluation } from "../scores.ts";

/** The most that a margin adds to a result of 1 or -1. */
const MARGIN_SHARE = 0.5;
/** Without a `winValue`, a win is worth this many times the largest evaluation so far. */
const WIN_FACTOR = 4;
/** How many of the latest ratings the spread follows. */
const SPREAD_MEMORY = 300;
/** While all play-outs end alike, the one that does not must still be looked for. */
const LEAST_SPREAD = 0.3;

/** 1 for the winner, -1 for the others, and in a draw a share of the win. */
const resultOf = (winner: number | "draw", seat: number, seats: number): number =>
  winner === "draw" ? 2 / Math.max(2, seats) - 1 : winner === seat ? 1 : -1;

/**
 * Turns states into values: lists with a number for each seat. Where margins count, the plain results follow
 * in the same list, so that they are averaged alike and give the chances.
 */
export class Valuation<State, Move> {
  readonly seats: number;
  readonly hasMargins: boolean;
  /** How far a rating usually lies from what was expected. It is the unit of exploration, so any scale works. */
  spread: number;
  private readonly blank: number[] = [];
  private deviations = 0;
  private largest = 0;
  /** The lead that gets half of the margin's share. It is set once, so that old and new values can be compared. */
  private halfMargin = 0;

  constructor(private readonly rules: GameRules<State, Move>) {
    this.seats = rules.seats ?? 2;
    this.hasMargins = rules.scores !== undefined && rules.evaluate === undefined;
    this.spread = rules.evaluate ? 0 : 1;
    // -0 makes V8 store plain doubles from the start.
    for (let left = this.hasMargins ? 2 * this.seats : this.seats; left > 0; left--) this.blank.push(-0);
  }

  zeros(): number[] {
    return this.blank.slice();
  }

  ofEnd(state: State, winner: number | "draw", values: number[]): void {
    const { seats, rules } = this;
    const win = rules.evaluate ? (rules.winValue ?? (WIN_FACTOR * this.largest || 1)) : 1;
    const own = rules.evaluate && rules.endValues?.(state);
    for (let seat = 0; seat < seats; seat++)
      values[seat] = own ? own[seat] : win * resultOf(winner, seat, seats);
    if (this.hasMargins) this.addMargins(rules.scores?.(state) as readonly number[], values);
  }

  ofUnfinished(state: State, values: number[]): void {
    const { rules, seats } = this;
    if (!rules.evaluate) {
      const scores = rules.scores?.(state) ?? [];
      const leader = scores.indexOf(Math.max(...scores));
      const isLead = seats > 1 && leader >= 0 && scores.lastIndexOf(scores[leader]) === leader;
      this.ofEnd(state, isLead ? leader : "draw", values);
      return;
    }
    const rating = rules.evaluate(state);
    const mover = rules.player(state);
    for (let seat = 0; seat < seats; seat++) {
      if (typeof rating === "object") values[seat] = boundEvaluation(rating[seat]);
      else values[seat] = boundEvaluation(rating) / (seat === mover ? 1 : 1 - seats);
      this.largest = Math.max(this.largest, Math.abs(values[seat]));
    }
  }

  /** Takes in how far a rating lay from the value before it. One far outside the rest counts little. */
  noteDeviation(deviation: number): void {
    const { spread } = this;
    if (this.rules.evaluate && deviation === 0) return;
    const square = (spread > 0 ? Math.min(Math.abs(deviation), 4 * spread) : deviation) ** 2;
    const rate = spread > 0 ? 1 / Math.min(++this.deviations + 4, SPREAD_MEMORY) : 1;
    this.spread = Math.sqrt(spread * spread + rate * (square - spread * spread));
    if (!this.rules.evaluate)
      this.spread = Math.max(this.spread, this.hasMargins ? LEAST_SPREAD / 10 : LEAST_SPREAD);
  }

  chanceOf(values: readonly number[], seat: number): number | undefined {
    const { rules } = this;
    const value = values[this.hasMargins ? this.seats + seat : seat];
    if (rules.evaluate && rules.chance) return rules.chance(value);
    const win = rules.evaluate ? rules.winValue : 1;
    return win === undefined ? undefined : Math.max(0, Math.min(1, (value / win + 1) / 2));
  }

  private addMargins(scores: readonly number[], values: number[]): void {
    const { seats } = this;
    this.halfMargin ||= Math.max(...scores.map(Math.abs)) / 2;
    for (let seat = 0; seat < seats; seat++) {
      if (!Number.isFinite(scores[seat]))
        throw new TypeError(
          `scores() gave ${scores[seat]} for seat ${seat}; it must give a number for each seat.`,
        );
      let rival = seats > 1 ? -Infinity : 0;
      for (let other = 0; other < seats; other++) if (other !== seat) rival = Math.max(rival, scores[other]);
      const margin = scores[seat] - rival;
      values[seats + seat] = values[seat];
      if (margin !== 0) values[seat] += (MARGIN_SHARE * margin) / (Math.abs(margin) + this.halfMargin);
    }
  }
}
