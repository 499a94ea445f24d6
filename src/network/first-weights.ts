/** Weights to begin learning from. */
import type { Random } from "../search/random.ts";
import { Layout, layoutOf, patternsIn, type Shape, type Weights } from "./layout.ts";

/** How far from 0 the random weights go, at a width of 24. */
export interface Spreads {
  /** Of the rows that give the outputs. At 0 the network begins with no effect. */
  readonly output: number;
  /** Of a feature with more than `FEW_CASES`. Noise in a rare case would stay for long. */
  readonly manyCases: number;
  /** For each pool, a guess at what more of it does to the first output. */
  readonly poolMeans?: readonly number[];
}

export const FEW_CASES = 30;

/** Weights that know nothing. They are random, so that the numbers of a row come to mean different things. */
export function firstWeights(shape: Shape, width: number, spreads: Spreads, random: Random): Weights {
  const layout = new Layout(shape, width).checkSize();
  const { pools, outputs, sides } = shape;
  const table = new Float32Array(layout.weightCount);
  const fill = (row: number, rows: number, mean: number, spread: number): void => {
    for (let at = row * width; at < (row + rows) * width; at++)
      table[at] = mean + spread * (2 * random.next() - 1);
  };
  const narrowing = Math.sqrt(24 / width);
  fill(0, outputs, 0, spreads.output * narrowing);
  fill(layout.headBiasRow, 1, 0.1, 0.1);
  fill(layout.poolBiasRows, pools, 0.15, 0.1);
  fill(layout.poolOutputRows, outputs * pools, 0, spreads.output * narrowing);
  for (const [pool, mean] of spreads.poolMeans?.entries() ?? [])
    fill(layout.poolOutputRows + pool, 1, mean * narrowing ** 2, spreads.output * narrowing);
  fill(layout.poolHeadRows, pools * width, 0, 0.25 * narrowing);
  for (const { firstRow, cases } of layout.blocks)
    fill(firstRow, sides * cases, 0, cases <= FEW_CASES ? 0.1 : spreads.manyCases);
  return { shape, width, table, scales: {} };
}

/** Wider weights that rate as these do. The new numbers are random on the way in and 0 on the way out. */
export function widen(weights: Weights, width: number, spreads: Spreads, random: Random): Weights {
  const wide = firstWeights(weights.shape, width, { output: 0, manyCases: spreads.manyCases }, random);
  const [from, to] = [layoutOf(weights), layoutOf(wide)];
  const copy = (row: number, target: number): void =>
    wide.table.set(weights.table.subarray(row * from.width, (row + 1) * from.width), target * width);
  for (let row = 0; row < from.poolHeadRows; row++) copy(row, row);
  for (let pool = 0; pool < weights.shape.pools; pool++) {
    for (let index = 0; index < width; index++) {
      const target = to.poolHeadRows + pool * width + index;
      if (index < from.width) copy(from.poolHeadRows + pool * from.width + index, target);
      else wide.table.fill(0, target * width, target * width + from.width);
    }
  }
  for (let row = from.coreRows; row < from.rowCount; row++) copy(row, row - from.coreRows + to.coreRows);
  patternsIn(wide).set(patternsIn(weights));
  return { ...wide, scales: weights.scales };
}
