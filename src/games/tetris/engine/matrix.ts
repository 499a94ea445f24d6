import { InputError } from "../../../game.ts";
import { rowMask, type Shape } from "./pieces.ts";

export const ROWS = 20;
export const COLUMNS = 10;
export const FULL_ROW = (1 << COLUMNS) - 1;

/** Where a piece lies: `row` is that of its top cell and `col` that of its leftmost. */
export interface Placement {
  readonly shape: Shape;
  readonly row: number;
  readonly col: number;
}

/** One player's 20 rows of 10 cells. Row 0 is the top and column 0 the left. */
export class Matrix {
  /** A bit mask for each row. Bit 0 is column 0. */
  readonly rows = new Uint16Array(ROWS);

  /** `masks` are the bottom rows, from the highest down. */
  static fromMasks(masks: readonly number[]): Matrix {
    const matrix = new Matrix();
    matrix.rows.set(masks, ROWS - masks.length);
    return matrix;
  }

  /** Reads the bottom rows from a drawing such as `"#......... ####.#####"`, split by spaces or lines. */
  static parse(drawing: string): Matrix {
    const lines = drawing.match(/\S+/g) ?? [];
    const faulty = lines.find((line) => line.length !== COLUMNS || /[^#.]/.test(line));
    if (faulty) throw new InputError(`the row "${faulty}" must be ${COLUMNS} cells, each "#" or "."`);
    if (lines.length > ROWS) throw new InputError(`a matrix has ${ROWS} rows, not ${lines.length}`);
    return Matrix.fromMasks(lines.map(rowMask));
  }

  /** The rows from the highest filled one down. */
  toMasks(): number[] {
    const masks: number[] = [];
    for (let row = this.top; row < ROWS; row++) masks.push(this.rows[row]);
    return masks;
  }

  toString(): string {
    const draw = (mask: number): string =>
      Array.from({ length: COLUMNS }, (_, col) => ((mask >> col) & 1 ? "#" : ".")).join("");
    return this.toMasks().map(draw).join("\n");
  }

  /** Overwrites this matrix. A search reuses one for each depth, which is much quicker than `clone`. */
  copyFrom(other: Matrix): this {
    this.rows.set(other.rows);
    return this;
  }

  clone(): Matrix {
    return new Matrix().copyFrom(this);
  }

  /** The highest row with a filled cell, or 20 in an empty matrix. */
  get top(): number {
    let row = 0;
    while (row < ROWS && this.rows[row] === 0) row++;
    return row;
  }

  get height(): number {
    return ROWS - this.top;
  }

  /** False outside the matrix. */
  isFilled(row: number, col: number): boolean {
    return col >= 0 && col < COLUMNS && ((this.rows[row] >> col) & 1) === 1;
  }

  /** A bit mask of the columns where the shape fits with its top in `row`. */
  fittingColumns(shape: Shape, row: number): number {
    if (row + shape.height > ROWS) return 0;
    let blocked = 0;
    for (const cell of shape.cells) blocked |= this.rows[row + cell.row] >> cell.col;
    return ~blocked & (FULL_ROW >> (shape.width - 1));
  }

  fits(shape: Shape, row: number, col: number): boolean {
    return col >= 0 && col < COLUMNS && ((this.fittingColumns(shape, row) >> col) & 1) === 1;
  }

  /**
   * Locks the piece and clears the full rows.
   * Returns which of the piece's rows were cleared, as a bit mask: bit 0 is its top row.
   */
  place({ shape, row, col }: Placement): number {
    const { rows } = this;
    let cleared = 0;
    for (let offset = 0; offset < shape.height; offset++) {
      rows[row + offset] |= shape.rows[offset] << col;
      if (rows[row + offset] !== FULL_ROW) continue;
      rows.copyWithin(1, 0, row + offset);
      rows[0] = 0;
      cleared |= 1 << offset;
    }
    return cleared;
  }

  /** Pushes a row up from the bottom. Returns false if a filled cell went over the top. */
  raise(mask: number): boolean {
    const hadRoom = this.rows[0] === 0;
    this.rows.copyWithin(0, 1);
    this.rows[ROWS - 1] = mask;
    return hadRoom;
  }
}

const CELL_COUNTS = new Uint8Array(FULL_ROW + 1);
for (let mask = 1; mask <= FULL_ROW; mask++) CELL_COUNTS[mask] = CELL_COUNTS[mask >> 1] + (mask & 1);

/** The number of set bits in a mask of up to ten. */
export function countBits(mask: number): number {
  return CELL_COUNTS[mask];
}
