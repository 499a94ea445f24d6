/** A board that features describe, and the small groups of its cells whose patterns have a weight each. */

/** Cells are counted row by row. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Cells that lie together, such as a line. It is laid on the board in each place where it fits. */
export interface Form {
  readonly points: readonly (readonly [x: number, y: number])[];
  /** Whether its places have one table, so that what is learnt in one holds in all. */
  readonly isShared: boolean;
}

/** It is plain data. */
export interface Grid extends Size {
  /** How many different things a cell can hold. They are numbered from 0, which is what an unmarked cell holds. */
  readonly contents: number;
  /**
   * For some features, by side and case: `contents` times the cell that a mark means, plus what it puts there. Of two
   * marks the higher counts. One more cell after the board's holds 0 or 1, and chooses one of two sets of weights.
   */
  readonly marks: Readonly<Record<string, readonly (readonly number[])[]>>;
  readonly forms: readonly Form[];
}

/** An n-tuple: the contents of its cells are the digits of an index into a table. */
export interface Tuple {
  readonly cells: readonly number[];
  /** Where its table begins. */
  readonly start: number;
}

export const rectangle = (width: number, height: number): Form["points"] =>
  Array.from({ length: width * height }, (_, at) => [at % width, Math.floor(at / width)]);

/** `size` is that of all their tables, in one set of weights. */
export function tuplesOf({ width, height, contents, forms }: Omit<Grid, "marks">): {
  tuples: Tuple[];
  size: number;
} {
  const tuples: Tuple[] = [];
  let size = 0;
  for (const { points, isShared } of forms) {
    const [right, bottom] = [0, 1].map((axis) => Math.max(...points.map((point) => point[axis])));
    const places = right < width && bottom < height ? rectangle(width - right, height - bottom) : [];
    const patterns = contents ** points.length;
    for (const [place, [left, top]] of places.entries()) {
      const cells = points.map(([x, y]) => (top + y) * width + left + x);
      tuples.push({ cells, start: size + (isShared ? 0 : place * patterns) });
    }
    size += patterns * (isShared ? Math.min(1, places.length) : places.length);
  }
  return { tuples, size };
}

/** Where a cell goes when the board is mirrored: 1 for left and right, 2 for up and down, and 4 along the diagonal. */
export function flipCell(cell: number, flips: number, { width, height }: Size): number {
  const x = flips & 1 ? width - 1 - (cell % width) : cell % width;
  const y = flips & 2 ? height - 1 - Math.floor(cell / width) : Math.floor(cell / width);
  return flips & 4 ? x * width + y : y * width + x;
}

/** All `flips` that fit the board, from the one that moves nothing. */
export const flipsOf = ({ width, height }: Size): number[] => [...new Array(width === height ? 8 : 4).keys()];
