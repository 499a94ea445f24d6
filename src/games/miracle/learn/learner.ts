import type { Random } from "../../../search/random.ts";
import { MAX_UNITS } from "../cards/card-data.ts";
import { distance } from "../engine/board.ts";
import type { State } from "../engine/state.ts";
import { Head, type UnitSum } from "../network/head.ts";
import {
  HEAD_BIAS_ROW,
  type Layout,
  OUTPUT_ROW,
  POOL_HEAD_ROWS,
  POOL_OUTPUT_ROWS,
  UNIT_BIAS_ROWS,
  WIDTH,
} from "../network/layout.ts";
import { pieceOf, turned } from "../network/piece.ts";
import { RowList, sideOf } from "../network/row-list.ts";
import { addRow, dot, keepPositive, sumRowsFrom } from "../network/vectors.ts";

/** A row's steps shrink as its squared slopes add up (Adagrad), so rare cases are learnt from few examples. */
const LEAST_SQUARES = 0.5;
/** A larger error counts as this one, so that a rare upset does not spoil what was learnt. */
const MOST_ERROR = 1;
/** The squares fade over about this many steps, so that learning never stops. */
export const MEMORY_STEPS = 300_000;
const FADE_SHARE = 0.01;
/** Features with more cases than this begin at 0: noise in a rare case would stay for long. */
const FEW_CASES = 30;
/** Their weights also shrink by this share of the rate, each time that the squares fade. */
const DECAY = 0.02;

/** For each thread: the head's, a slope, and two for each unit. */
const WORK_ROWS = Head.WORK_ROWS + 1 + 2 * MAX_UNITS;

/** Weights that know nothing. They are random, so that the numbers of a row come to mean different things. */
export function firstWeights(layout: Layout, random: Random): Float64Array {
  const weights = new Float64Array(layout.rowCount * WIDTH);
  const fill = (row: number, rows: number, mean: number, spread: number): void => {
    for (let at = row * WIDTH; at < (row + rows) * WIDTH; at++)
      weights[at] = mean + spread * (2 * random.next() - 1);
  };
  fill(OUTPUT_ROW, 1, 0, 0.4);
  fill(HEAD_BIAS_ROW, 1, 0.1, 0.1);
  fill(UNIT_BIAS_ROWS, 2, 0.15, 0.1);
  fill(POOL_OUTPUT_ROWS, 1, 0.15, 0.6);
  fill(POOL_OUTPUT_ROWS + 1, 1, -0.15, 0.6);
  fill(POOL_HEAD_ROWS, 2 * WIDTH, 0, 0.25);
  for (const { firstRow, rowsPerSide } of layout.blocks)
    if (rowsPerSide <= FEW_CASES) fill(firstRow, 2 * rowsPerSide, 0, 0.1);
  return weights;
}

/** Room for the weights, each thread's working rows, and a sum of squares for each row. */
export function shareWeights(layout: Layout, weights: Float64Array, threads: number): Float64Array {
  const length = (layout.rowCount + threads * WORK_ROWS) * WIDTH + layout.rowCount;
  const shared = new Float64Array(new SharedArrayBuffer(length * Float64Array.BYTES_PER_ELEMENT));
  shared.set(weights);
  return shared;
}

/** Moves shared weights towards the ratings that it is told. Threads take no locks: a lost step does no harm. */
export class Learner {
  readonly weights: Float64Array;
  private readonly head: Head;
  private readonly list: RowList;
  private readonly squares: Float64Array;
  private readonly slopeRow: number;
  private steps = 0;

  constructor(
    private readonly layout: Layout,
    private readonly table: Float64Array,
    thread: number,
  ) {
    const firstRow = layout.rowCount + thread * WORK_ROWS;
    this.weights = table.subarray(0, layout.rowCount * WIDTH);
    this.squares = table.subarray(-layout.rowCount);
    this.head = new Head(layout, table, firstRow);
    this.slopeRow = firstRow + Head.WORK_ROWS;
    this.list = new RowList(layout);
  }

  /** Takes one step for a position in which the mover ends its turn. Returns the rating before the step. */
  learn(state: State, target: number, rate: number): number {
    const { head, list, table } = this;
    const slope = this.slopeRow * WIDTH;
    const units = this.sumUnits(state);
    const rating = head.rate(state, units);
    const error = Math.max(-MOST_ERROR, Math.min(MOST_ERROR, target - rating));
    head.findSlopes();
    for (const { side, row, firstInput } of units.toReversed()) {
      for (let column = 0; column < WIDTH; column++) {
        const isOn = Number(table[row * WIDTH + column] > 0);
        table[slope + column] = error * isOn * table[(head.slopeRows + side) * WIDTH + column];
      }
      this.step(firstInput, rate);
    }
    head.pushInputs(state, list);
    for (let column = 0; column < WIDTH; column++)
      table[slope + column] = error * table[head.headSlopeRow * WIDTH + column];
    this.step(0, rate);
    this.stepOutput(OUTPUT_ROW, head.row, error, rate);
    this.stepOutput(POOL_OUTPUT_ROWS, head.poolRows, error, rate);
    this.stepOutput(POOL_OUTPUT_ROWS + 1, head.poolRows + 1, error, rate);
    if (++this.steps % (FADE_SHARE * MEMORY_STEPS) === 0) this.fade(rate);
    return rating;
  }

  private fade(rate: number): void {
    const { squares, table } = this;
    for (let row = 0; row < squares.length; row++) squares[row] *= 1 - FADE_SHARE;
    for (const { firstRow, rowsPerSide } of this.layout.blocks) {
      if (rowsPerSide <= FEW_CASES) continue;
      for (let row = firstRow; row < firstRow + 2 * rowsPerSide; row++)
        addRow(table, row, row, -DECAY * rate);
    }
  }

  /** The first layer, straight from the weights. Each unit's rows stay in the list, from its `firstInput` on. */
  private sumUnits(state: State): (UnitSum & { firstInput: number })[] {
    const { list, table, layout } = this;
    const units = state.units();
    const pieces = units.map((unit) => pieceOf(state, unit));
    return units.map((unit, index) => {
      const piece = pieces[index];
      const firstInput = list.count;
      const row = this.slopeRow + 1 + 2 * index;
      list.pushUnit(piece);
      list.pushPlace(piece, turned(state.cell(unit), state.camp(unit)));
      for (let other = 0; other < units.length; other++) {
        const away = distance(state.cell(unit), state.cell(units[other]));
        if (other !== index && away <= layout.ranges[sideOf(piece) ^ sideOf(pieces[other])])
          list.pushPair(piece, pieces[other], away);
      }
      sumRowsFrom(table, list, firstInput, row);
      keepPositive(table, row, row + 1);
      return { side: sideOf(piece), row, firstInput };
    });
  }

  private stepOutput(weightRow: number, inputRow: number, error: number, rate: number): void {
    const { table } = this;
    for (let column = 0; column < WIDTH; column++)
      table[this.slopeRow * WIDTH + column] = error * Math.max(0, table[inputRow * WIDTH + column]);
    this.list.push(weightRow, 1);
    this.step(0, rate);
  }

  /** Moves the listed rows from `first` on along the slope, and takes them off the list. */
  private step(first: number, rate: number): void {
    const { list, table, slopeRow, squares } = this;
    const square = dot(table, slopeRow, slopeRow);
    for (let index = first; index < list.count; index++) {
      const row = list.rows[index];
      const amount = list.amounts[index];
      squares[row] += amount * amount * square;
      addRow(table, row, slopeRow, (rate * amount) / Math.sqrt(squares[row] + LEAST_SQUARES));
    }
    list.count = first;
  }
}
