import { MAX_UNITS } from "../cards/card-data.ts";
import { type Action, MOVE, subjectOf, targetOf, verbOf } from "../engine/action.ts";
import { apply } from "../engine/apply.ts";
import { type Cell, distance } from "../engine/board.ts";
import { isOver, leader } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { Head } from "./head.ts";
import { type Layout, MAX_WITHIN, WIDTH } from "./layout.ts";
import { turned } from "./piece.ts";
import type { Known } from "./row-cache.ts";
import { RowList } from "./row-list.ts";
import { UnitSums } from "./unit-sums.ts";
import { sumRows, weigh, weighSum } from "./vectors.ts";

/** The rating of a game that is won. No estimate comes near it. */
export const WON = 100;

/** A meeting is a seen unit at a distance, as one number. */
const DISTANCES = MAX_WITHIN + 1;
const MEETINGS = MAX_UNITS * DISTANCES;

/** Rates positions with learnt weights. */
export class Network {
  private readonly layout: Layout;
  private readonly units: UnitSums;
  private readonly head: Head;
  /** The weights, and after them the rows that are worked in. */
  private readonly table: Float64Array;
  private readonly list: RowList;
  private trial: State | undefined;
  // For `rateCells`.
  private readonly spareRow: number;
  /** The row with what the unit sees at each meeting. 0 until the meeting is worked out. */
  private readonly meetingRows = new Int32Array(MEETINGS);
  /** What a meeting adds to the rating through the other unit. */
  private readonly effects = new Float64Array(MEETINGS);
  private readonly worthAlone = new Float64Array(MAX_UNITS);
  private readonly cells = new Int32Array(MAX_UNITS);
  private readonly ranges = new Int32Array(MAX_UNITS);
  private readonly meetings = new Int32Array(MAX_UNITS + 1);

  constructor(layout: Layout, weights: Float64Array) {
    this.layout = layout;
    this.spareRow = layout.rowCount + Head.WORK_ROWS;
    this.table = new Float64Array((this.spareRow + 1 + UnitSums.WORK_ROWS) * WIDTH);
    this.head = new Head(layout, this.table, layout.rowCount);
    this.units = new UnitSums(layout, this.table, this.spareRow + 1);
    this.list = new RowList(layout);
    this.setWeights(weights);
  }

  setWeights(weights: Float64Array): void {
    this.table.set(weights);
    this.forget();
  }

  /** Drops the sums that it keeps. They could change a later rating in its last digits. */
  forget(): void {
    this.units.cache.clear();
    this.units.forget();
  }

  /** How good it is for the mover to end its turn now. 0 is an even game, and 0.1 is worth one miracle hp. */
  rate(state: State): number {
    if (isOver(state)) return leader(state) === state.mover ? WON : -WON;
    this.units.takeIn(state);
    return this.head.rate(state, this.units.seen);
  }

  /** The rating after one more action. `state` is not changed. */
  rateAfter(state: State, action: Action): number {
    return this.rate(this.after(state, action));
  }

  /**
   * Compares cells for one unit, and writes a rating for each action to `ratings`. The actions are moves of one unit
   * (a move to its own cell means staying), summons of one kind, or uses of InfernoFlame. Only the differences mean
   * something. They are estimates, far faster than `rateAfter`: they leave out `camp` features and the flame's damage.
   */
  rateCells(state: State, actions: Int32Array, count: number, ratings: Float64Array): void {
    const { table, list, head, units, spareRow } = this;
    const isMove = verbOf(actions[0]) === MOVE;
    const position = isMove ? state : this.after(state, actions[0]);
    const unit = isMove ? subjectOf(actions[0]) : position.unit(position.unitCount - 1);
    units.takeIn(position);
    head.rate(position, units.seen);
    head.findSlopes();
    const { known } = units.remove(units.seen.findIndex((seen) => seen.unit === unit));
    for (let index = 0; index < units.seen.length; index++) {
      this.cells[index] = units.seen[index].cell;
      this.ranges[index] = this.layout.ranges[units.seen[index].side];
    }
    this.meetingRows.fill(0, 0, units.seen.length * DISTANCES);
    this.worthAlone.fill(Number.NaN, 0, units.seen.length);
    for (let index = 0; index < count; index++) {
      const cell = targetOf(actions[index]);
      const throughOthers = this.pushMeetings(known, cell);
      list.push(units.cache.placeRow(known, turned(cell, state.mover)), 1);
      sumRows(table, list, spareRow);
      ratings[index] = throughOthers + weigh(table, spareRow, head.slopeRows);
    }
  }

  private after(state: State, action: Action): State {
    if (this.trial?.cards !== state.cards) this.trial = state.clone();
    apply(this.trial.copyFrom(state), action);
    return this.trial;
  }

  /** Lists what a piece on a cell would see of the others, and returns what they would gain by seeing it. */
  private pushMeetings(known: Known, cell: Cell): number {
    const { meetings, meetingRows, effects, cells, ranges } = this;
    let count = 0;
    for (let index = 0, others = this.units.seen.length; index < others; index++) {
      const away = distance(cell, cells[index]);
      meetings[count] = index * DISTANCES + away;
      // Adds 1 if it is in range, without a branch, which would be mispredicted too often.
      count += (away - ranges[index] - 1) >>> 31;
    }
    let gain = 0;
    for (let index = 0; index < count; index++) {
      const meeting = meetings[index];
      if (meetingRows[meeting] === 0) this.workOut(known, meeting);
      gain += effects[meeting];
      this.list.push(meetingRows[meeting], 1);
    }
    return gain;
  }

  /** What two units mean to each other depends on their distance alone, so many cells share it. */
  private workOut(known: Known, meeting: number): void {
    const { table, worthAlone } = this;
    const away = meeting % DISTANCES;
    const index = (meeting - away) / DISTANCES;
    const other = this.units.seen[index];
    const slopes = this.head.slopeRows + other.side;
    if (Number.isNaN(worthAlone[index])) worthAlone[index] = weigh(table, other.row, slopes);
    const { cache } = this.units;
    this.meetingRows[meeting] = cache.pairRow(known, other.known, away);
    this.effects[meeting] =
      weighSum(table, other.row, cache.pairRow(other.known, known, away), slopes) - worthAlone[index];
  }
}
