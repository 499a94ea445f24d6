/** Arithmetic on the rows of a table. Most of the bot's time goes here. */
import { WIDTH } from "./layout.ts";
import type { RowList } from "./row-list.ts";

/** Without a branch, which would be mispredicted half the time. */
const positive = (value: number): number => 0.5 * (value + Math.abs(value));

/** Writes the sum of the listed rows to the row `target`, and empties the list. */
export function sumRows(table: Float64Array, list: RowList, target: number): void {
  sumRowsFrom(table, list, 0, target);
  list.count = 0;
}

/** Eight sums at once stay in registers, which is much faster than a loop over one row after another. */
export function sumRowsFrom(table: Float64Array, list: RowList, first: number, target: number): void {
  const { rows, amounts, count } = list;
  for (let column = 0; column < WIDTH; column += 8) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    let e = 0;
    let f = 0;
    let g = 0;
    let h = 0;
    for (let index = first; index < count; index++) {
      const at = startOf(rows[index]) + column;
      const amount = amounts[index];
      a += amount * table[at];
      b += amount * table[at + 1];
      c += amount * table[at + 2];
      d += amount * table[at + 3];
      e += amount * table[at + 4];
      f += amount * table[at + 5];
      g += amount * table[at + 6];
      h += amount * table[at + 7];
    }
    const at = startOf(target) + column;
    table[at] = a;
    table[at + 1] = b;
    table[at + 2] = c;
    table[at + 3] = d;
    table[at + 4] = e;
    table[at + 5] = f;
    table[at + 6] = g;
    table[at + 7] = h;
  }
}

/** The first number of a row. The mask changes nothing, but shows the compiler that no index can overflow. */
const startOf = (row: number): number => Math.imul(row, WIDTH) & 0xfffffff;

// The loops below take four numbers at a time, as V8 does not unroll them.

export function addRow(table: Float64Array, target: number, row: number, amount: number): void {
  for (let column = 0; column < WIDTH; column += 4) {
    const to = startOf(target) + column;
    const at = startOf(row) + column;
    table[to] += amount * table[at];
    table[to + 1] += amount * table[at + 1];
    table[to + 2] += amount * table[at + 2];
    table[to + 3] += amount * table[at + 3];
  }
}

export function dot(table: Float64Array, row: number, other: number): number {
  let sum = 0;
  for (let column = 0; column < WIDTH; column += 4) {
    const at = startOf(row) + column;
    const by = startOf(other) + column;
    sum +=
      table[at] * table[by] +
      table[at + 1] * table[by + 1] +
      (table[at + 2] * table[by + 2] + table[at + 3] * table[by + 3]);
  }
  return sum;
}

/** The sum of one row's positive numbers, each times its weight in another row. */
export function weigh(table: Float64Array, row: number, weights: number): number {
  let sum = 0;
  for (let column = 0; column < WIDTH; column += 4) {
    const at = startOf(row) + column;
    const by = startOf(weights) + column;
    sum +=
      positive(table[at]) * table[by] +
      positive(table[at + 1]) * table[by + 1] +
      (positive(table[at + 2]) * table[by + 2] + positive(table[at + 3]) * table[by + 3]);
  }
  return sum;
}

/** The same for the sum of two rows. */
export function weighSum(table: Float64Array, row: number, added: number, weights: number): number {
  let sum = 0;
  for (let column = 0; column < WIDTH; column += 4) {
    const at = startOf(row) + column;
    const and = startOf(added) + column;
    const by = startOf(weights) + column;
    sum +=
      positive(table[at] + table[and]) * table[by] +
      positive(table[at + 1] + table[and + 1]) * table[by + 1] +
      (positive(table[at + 2] + table[and + 2]) * table[by + 2] +
        positive(table[at + 3] + table[and + 3]) * table[by + 3]);
  }
  return sum;
}

export function keepPositive(table: Float64Array, row: number, target: number): void {
  for (let column = 0; column < WIDTH; column += 4) {
    const at = startOf(row) + column;
    const to = startOf(target) + column;
    table[to] = positive(table[at]);
    table[to + 1] = positive(table[at + 1]);
    table[to + 2] = positive(table[at + 2]);
    table[to + 3] = positive(table[at + 3]);
  }
}
