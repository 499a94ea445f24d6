import { MAX_UNITS } from "../cards/card-data.ts";
import { type Action, MOVE, subjectOf, targetOf, verbOf } from "../engine/action.ts";
import { apply } from "../engine/apply.ts";
import { type Cell, distance } from "../engine/board.ts";
import { isOver, leader } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { Head } from "./head.ts";
import { type Layout, MAX_WITHIN, WIDTH } from "./layout.ts";
import type { Piece } from "./piece.ts";
import { RowList, sideOf } from "./row-list.ts";
import { sumRows, weigh } from "./vectors.ts";

/** The rating of a game that is won. No estimate comes near it. */
export const WON = 100;

export const chanceOf = (rating: number): number => 1 / (1 + Math.exp(-rating));

/** A meeting is a seen unit at a distance, as one number. */
const DISTANCES = MAX_WITHIN + 1;
const MEETINGS = MAX_UNITS * DISTANCES;

/** Rates positions with learnt weights. */
export class Network {
  private readonly head: Head;
  /** The weights, and after them the rows that are worked in. */
  private readonly table: Float64Array;
  private readonly list: RowList;
  private trial: State | undefined;
  // For `rateCells`.
  private readonly ownRow: number;
  private readonly spareRow: number;
  private readonly meetingRows: number;
  /** What a meeting adds to the rating through the other unit. NaN until it is worked out. */
  private readonly effects = new Float64Array(MEETINGS);
  private readonly worthAlone = new Float64Array(MAX_UNITS);
  private readonly cells = new Int32Array(MAX_UNITS);
  private readonly ranges = new Int32Array(MAX_UNITS);
  private readonly meetings = new Int32Array(MAX_UNITS + 1);

  constructor(layout: Layout, weights: Float64Array) {
    this.ownRow = layout.rowCount + Head.WORK_ROWS;
    this.spareRow = this.ownRow + 1;
    this.meetingRows = this.spareRow + 1;
    this.table = new Float64Array((this.meetingRows + MEETINGS) * WIDTH);
    this.head = new Head(layout, this.table, layout.rowCount);
    this.list = new RowList(layout);
    this.setWeights(weights);
  }

  setWeights(weights: Float64Array): void {
    this.table.set(weights);
    this.head.units.forget();
  }

  /** How good it is for the mover to end its turn now. 0 is an even game, and 1 is about three wins in four. */
  rate(state: State): number {
    if (isOver(state)) return leader(state) === state.mover ? WON : -WON;
    return this.head.rate(state);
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
    const { table, list, head, ownRow, spareRow } = this;
    const { units } = head;
    const isMove = verbOf(actions[0]) === MOVE;
    const position = isMove ? state : this.after(state, actions[0]);
    const unit = isMove ? subjectOf(actions[0]) : position.unit(position.unitCount - 1);
    head.rate(position);
    head.findSlopes();
    const { piece, camp } = units.remove(units.seen.findIndex((seen) => seen.unit === unit));
    list.pushUnit(piece);
    sumRows(table, list, ownRow);
    for (let index = 0; index < units.seen.length; index++) {
      this.cells[index] = units.seen[index].cell;
      this.ranges[index] = units.rangeOf(piece, units.seen[index].piece);
    }
    this.effects.fill(Number.NaN, 0, units.seen.length * DISTANCES);
    this.worthAlone.fill(Number.NaN, 0, units.seen.length);
    for (let index = 0; index < count; index++) {
      const cell = targetOf(actions[index]);
      const throughOthers = this.pushMeetings(piece, cell);
      list.push(ownRow, 1);
      list.pushPlace(piece, camp, cell);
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
  private pushMeetings(piece: Piece, cell: Cell): number {
    const { meetings, effects, cells, ranges } = this;
    let count = 0;
    for (let index = 0, others = this.head.units.seen.length; index < others; index++) {
      const away = distance(cell, cells[index]);
      meetings[count] = index * DISTANCES + away;
      // Adds 1 if it is in range, without a branch, which would be mispredicted too often.
      count += (away - ranges[index] - 1) >>> 31;
    }
    let gain = 0;
    for (let index = 0; index < count; index++) {
      if (Number.isNaN(effects[meetings[index]])) this.workOut(piece, meetings[index]);
      gain += effects[meetings[index]];
    }
    for (let index = 0; index < count; index++) this.list.push(this.meetingRows + meetings[index], 1);
    return gain;
  }

  /** What two units mean to each other depends on their distance alone, so many cells share it. */
  private workOut(piece: Piece, meeting: number): void {
    const { table, list, spareRow, worthAlone } = this;
    const away = meeting % DISTANCES;
    const index = (meeting - away) / DISTANCES;
    const other = this.head.units.seen[index];
    const slopes = this.head.slopeRows + sideOf(other.piece);
    if (Number.isNaN(worthAlone[index])) worthAlone[index] = weigh(table, other.row, slopes);
    list.pushPair(piece, other.piece, away);
    sumRows(table, list, this.meetingRows + meeting);
    list.push(other.row, 1);
    list.pushPair(other.piece, piece, away);
    sumRows(table, list, spareRow);
    this.effects[meeting] = weigh(table, spareRow, slopes) - worthAlone[index];
  }
}
