import type { Random } from "../../../search/random.ts";
import type { State } from "../engine/state.ts";
import { Head } from "../network/head.ts";
import {
  HEAD_BIAS_ROW,
  type Layout,
  OUTPUT_ROW,
  POOL_HEAD_ROWS,
  POOL_OUTPUT_ROWS,
  UNIT_BIAS_ROWS,
  WIDTH,
} from "../network/layout.ts";
import { chanceOf } from "../network/network.ts";
import { RowList, sideOf } from "../network/row-list.ts";

/** A row's steps shrink as its squared slopes add up (Adagrad), so rare cases are learnt from few examples. */
const LEAST_SQUARES = 0.03;
/** The squares fade over about this many steps, so that learning never stops. */
export const MEMORY_STEPS = 300_000;
const FADE_SHARE = 0.01;
/** Features with more cases than this begin at 0: noise in a rare case would stay for long. */
const FEW_CASES = 30;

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
  const length = (layout.rowCount + threads * Head.WORK_ROWS) * WIDTH + layout.rowCount;
  const shared = new Float64Array(new SharedArrayBuffer(length * Float64Array.BYTES_PER_ELEMENT));
  shared.set(weights);
  return shared;
}

/** Moves shared weights towards the chances that it is told. Threads take no locks: a lost step does no harm. */
export class Learner {
  readonly weights: Float64Array;
  private readonly head: Head;
  private readonly list: RowList;
  private readonly squares: Float64Array;
  private readonly slope = new Float64Array(WIDTH);
  private steps = 0;

  constructor(layout: Layout, shared: Float64Array, thread: number) {
    this.weights = shared.subarray(0, layout.rowCount * WIDTH);
    this.squares = shared.subarray(-layout.rowCount);
    this.head = new Head(layout, shared, layout.rowCount + thread * Head.WORK_ROWS);
    this.list = new RowList(layout);
  }

  /** Takes one step for a position in which the mover ends its turn. */
  learn(state: State, chance: number, rate: number): void {
    const { head, list, slope, squares } = this;
    const { table, units } = head;
    units.forget();
    const error = chance - chanceOf(head.rate(state));
    head.findSlopes();
    for (const unit of units.seen) {
      const slopes = (head.slopeRows + sideOf(unit.piece)) * WIDTH;
      for (let column = 0; column < WIDTH; column++)
        slope[column] = error * Math.sign(table[(unit.row + 1) * WIDTH + column]) * table[slopes + column];
      units.pushInputs(unit, list);
      this.step(rate);
    }
    head.pushInputs(state, list);
    for (let column = 0; column < WIDTH; column++)
      slope[column] = error * table[head.headSlopeRow * WIDTH + column];
    this.step(rate);
    this.stepOutput(OUTPUT_ROW, head.row, error, rate);
    this.stepOutput(POOL_OUTPUT_ROWS, head.poolRows, error, rate);
    this.stepOutput(POOL_OUTPUT_ROWS + 1, head.poolRows + 1, error, rate);
    if (++this.steps % (FADE_SHARE * MEMORY_STEPS) !== 0) return;
    for (let row = 0; row < squares.length; row++) squares[row] *= 1 - FADE_SHARE;
  }

  private stepOutput(weightRow: number, inputRow: number, error: number, rate: number): void {
    for (let column = 0; column < WIDTH; column++)
      this.slope[column] = error * Math.max(0, this.head.table[inputRow * WIDTH + column]);
    this.list.push(weightRow, 1);
    this.step(rate);
  }

  /** Moves the listed rows along the slope, and empties the list. */
  private step(rate: number): void {
    const { list, slope, squares, weights } = this;
    let square = 0;
    for (let column = 0; column < WIDTH; column++) square += slope[column] * slope[column];
    for (let index = 0; index < list.count; index++) {
      const row = list.rows[index];
      const amount = list.amounts[index];
      squares[row] += amount * amount * square;
      const size = (rate * amount) / Math.sqrt(squares[row] + LEAST_SQUARES);
      for (let column = 0, at = row * WIDTH; column < WIDTH; column += 4, at += 4) {
        weights[at] += size * slope[column];
        weights[at + 1] += size * slope[column + 1];
        weights[at + 2] += size * slope[column + 2];
        weights[at + 3] += size * slope[column + 3];
      }
    }
    list.count = 0;
  }
}
