/** Arithmetic on the rows of a table. Most of the bot's time goes here. */
import { WIDTH } from "./layout.ts";
import type { RowList } from "./row-list.ts";

/** Without a branch, which would be mispredicted half the time. */
const positive = (value: number): number => 0.5 * (value + Math.abs(value));

/**
 * Writes the sum of the listed rows to the row `target`, which may be one of them, and empties the list. Eight sums
 * at once stay in registers, which is much faster than a loop over one row after another.
 */
export function sumRows(table: Float64Array, list: RowList, target: number): void {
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
    for (let index = 0; index < count; index++) {
      // The mask changes nothing, but shows the compiler that no index below can overflow.
      const at = (Math.imul(rows[index], WIDTH) + column) & 0xfffffff;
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
    const at = target * WIDTH + column;
    table[at] = a;
    table[at + 1] = b;
    table[at + 2] = c;
    table[at + 3] = d;
    table[at + 4] = e;
    table[at + 5] = f;
    table[at + 6] = g;
    table[at + 7] = h;
  }
  list.count = 0;
}

/** The sum of one row's positive numbers, each times its weight in another row. */
export function weigh(table: Float64Array, row: number, weights: number): number {
  let even = 0;
  let odd = 0;
  for (let at = row * WIDTH, by = weights * WIDTH, end = at + WIDTH; at < end; at += 2, by += 2) {
    even += positive(table[at]) * table[by];
    odd += positive(table[at + 1]) * table[by + 1];
  }
  return even + odd;
}

export function keepPositive(table: Float64Array, row: number, target: number): void {
  for (let at = row * WIDTH, to = target * WIDTH, end = at + WIDTH; at < end; at++, to++)
    table[to] = positive(table[at]);
}
