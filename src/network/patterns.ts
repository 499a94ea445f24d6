/** An n-tuple network: it adds up one weight for each pattern on the board, which it reads from an input's marks. */
import { type Grid, tuplesOf } from "./grid.ts";
import type { Input } from "./input.ts";
import type { Layout } from "./layout.ts";

/** Of the network's rate. */
const RATE_SHARE = 0.4;
/** Adagrad's epsilon. It keeps a rare pattern from taking all the blame. */
const LEAST_SQUARES = 4;

export class Patterns {
  /** For each row of the network: the cell that it marks, and what it puts there. */
  private readonly cellOf: Int32Array;
  private readonly contentOf: Uint8Array;
  /** What the cells held when they were last read, and room for what they hold now. */
  private readonly cells: Uint8Array;
  private readonly next: Uint8Array;
  /** Each cell has a range of `digits`. A digit is a tuple, and then its worth in that tuple's index. */
  private readonly ranges: Int32Array;
  private readonly digits: Int32Array;
  /** For each tuple, the weight of its pattern in the first set. */
  private readonly indices: Int32Array;
  private readonly size: number;
  /** Where the set of weights begins that the last input chose. */
  private first = 0;
  /** Adagrad's sum of squared errors, for each weight. */
  private squares: Float32Array | undefined;

  constructor(
    layout: Layout,
    private readonly weights: Float32Array,
  ) {
    const grid = layout.shape.grid as Grid;
    const { tuples, size } = tuplesOf(grid);
    this.size = size;
    this.cellOf = new Int32Array(layout.rowCount);
    this.contentOf = new Uint8Array(layout.rowCount);
    for (const { name, firstRow, cases } of layout.blocks) {
      for (const [side, marks] of grid.marks[name]?.entries() ?? []) {
        for (const [each, mark] of marks.entries()) {
          this.cellOf[firstRow + side * cases + each] = Math.floor(mark / grid.contents);
          this.contentOf[firstRow + side * cases + each] = mark % grid.contents;
        }
      }
    }
    this.cells = new Uint8Array(grid.width * grid.height + 1);
    this.next = this.cells.slice();
    const digits = Array.from(this.cells, (): number[] => []);
    for (const [tuple, { cells }] of tuples.entries())
      for (const [place, cell] of cells.entries()) digits[cell].push(tuple, grid.contents ** place);
    this.digits = Int32Array.from(digits.flat());
    this.ranges = new Int32Array(digits.length + 1);
    for (const [cell, { length }] of digits.entries()) this.ranges[cell + 1] = this.ranges[cell] + length;
    this.indices = Int32Array.from(tuples, ({ start }) => start);
  }

  rate(input: Input): number {
    this.read(input);
    const { weights, indices, first } = this;
    let sum = 0;
    for (let tuple = 0; tuple < indices.length; tuple++) sum += weights[first + indices[tuple]];
    return sum;
  }

  /** After `rate`: one step of Adagrad. */
  learn(error: number, rate: number): void {
    this.squares ??= new Float32Array(2 * this.size);
    const { weights, indices, squares, first } = this;
    const step = (rate * error * RATE_SHARE) / Math.sqrt(indices.length);
    for (let tuple = 0; tuple < indices.length; tuple++) {
      const at = first + indices[tuple];
      squares[at] += error * error;
      weights[at] += step / Math.sqrt(squares[at] + LEAST_SQUARES);
    }
  }

  /** Shrinks Adagrad's sums, so that learning never stops. */
  fade(factor: number): void {
    const { squares = [] } = this;
    for (let at = 0; at < squares.length; at++) squares[at] *= factor;
  }

  /** A search rates states that differ in few cells, so only those change the indices. */
  private read(input: Input): void {
    const { cellOf, contentOf, cells, next, ranges, digits, indices } = this;
    const { words } = input;
    // The board's marks are in the first group.
    for (let at = 2, end = 2 + 2 * (words[0] >> 8); at < end; at += 2) {
      const row = words[at];
      const cell = cellOf[row];
      next[cell] = Math.max(next[cell], contentOf[row]);
    }
    for (let cell = 0; cell < cells.length; cell++) {
      const change = next[cell] - cells[cell];
      cells[cell] = next[cell];
      next[cell] = 0;
      if (change === 0) continue;
      for (let at = ranges[cell], end = ranges[cell + 1]; at < end; at += 2)
        indices[digits[at]] += change * digits[at + 1];
    }
    this.first = cells[cells.length - 1] * this.size;
  }
}
