/** A symmetry turns a position into another of the same worth, so one example can teach several. */
import { extendKey } from "../search/hash.ts";
import type { Layout } from "./layout.ts";

/** For each feature of a shape, in order: the case that each of its cases turns into. It is plain data. */
export type Symmetry = readonly (readonly number[])[];

/** The row that each row turns into. */
export function rowMapOf({ rowCount, blocks, shape }: Layout, symmetry: Symmetry): Int32Array {
  const rows = Int32Array.from({ length: rowCount }, (_, row) => row);
  for (const [index, { firstRow, cases }] of blocks.entries()) {
    for (let first = firstRow; first < firstRow + shape.sides * cases; first += cases)
      for (let each = 0; each < cases; each++) rows[first + each] = first + symmetry[index][each];
  }
  return rows;
}

/** In the words of an `Input`: where the group that begins at `header` ends. */
const endOf = (words: Int32Array, header: number): number => header + 2 + 2 * (words[header] >> 8);

/** Turns the words of an `Input` in place, and returns them. */
export function mapRows(words: Int32Array, rowMap: Int32Array): Int32Array {
  for (let header = 0, end = 0; header < words.length; header = end) {
    end = endOf(words, header);
    for (let at = header + 2; at < end; at += 2) words[at] = rowMap[words[at]];
  }
  return words;
}

/** The same for two inputs that differ only in the order of their groups, or of the rows in one. */
export function keyOfInput(words: Int32Array): number {
  let key = 0;
  for (let header = 0, end = 0; header < words.length; header = end) {
    end = endOf(words, header);
    let group = 0;
    for (let at = header + 2; at < end; at += 2) group += extendKey(words[at], words[at + 1]) | 0;
    key += extendKey(words[header], group) | 0;
  }
  return key;
}
