import type { Camp } from "../cards/names.ts";
import type { Cell } from "../engine/board.ts";
import type { State } from "../engine/state.ts";
import type { Marks } from "./features.ts";
import { type Block, type Layout, UNIT_BIAS_ROWS } from "./layout.ts";
import type { Piece } from "./piece.ts";

const CAPACITY = 16_384;

export const sideOf = (piece: Piece): number => (piece.isMover ? 0 : 1);

/** Rows of a table, each with an amount, that are to be added up. Features write to it. */
export class RowList implements Marks {
  readonly rows = new Int32Array(CAPACITY);
  readonly amounts = new Float64Array(CAPACITY);
  count = 0;
  /** The feature that is being asked, and its first row for the side in question. */
  private block: Block;
  private firstRow = 0;

  constructor(private readonly layout: Layout) {
    this.block = layout.blocks[0];
  }

  push(row: number, amount: number): void {
    if (this.count === CAPACITY) throw new RangeError(`The feature ${this.block.name} marks too many cases.`);
    this.rows[this.count] = row;
    this.amounts[this.count++] = amount;
  }

  mark(a = 0, b = 0, c = 0, d = 0): void {
    this.push(this.rowOf(a, b, c, d), 1);
  }

  add(amount: number, a = 0, b = 0, c = 0): void {
    if (!Number.isFinite(amount)) throw new RangeError(`The feature ${this.block.name} added ${amount}.`);
    const row = this.rowOf(a, b, c, 0);
    if (amount !== 0) this.push(row, amount);
  }

  private rowOf(a: number, b: number, c: number, d: number): number {
    const { sizeA, sizeB, sizeC, sizeD } = this.block;
    const pair = this.fit(a, sizeA) * sizeB + this.fit(b, sizeB);
    return this.firstRow + (pair * sizeC + this.fit(c, sizeC)) * sizeD + this.fit(d, sizeD);
  }

  private fit(value: number, size: number): number {
    if (value >= 0 && value < size) return value | 0;
    if (size === 1 && value > 0)
      throw new RangeError(`The feature ${this.block.name} marked more numbers than it has sizes.`);
    if (value > 0) return size - 1;
    throw new RangeError(`The feature ${this.block.name} marked ${value}. A mark must be 0 or more.`);
  }

  private ask<See>(block: Block<See>, side: number): See {
    this.block = block;
    this.firstRow = block.firstRow + side * block.rowsPerSide;
    return block.see;
  }

  pushCamp(state: State, camp: Camp): void {
    for (const block of this.layout.camp) this.ask(block, camp ^ state.mover)(this, state, camp);
  }

  pushUnit(piece: Piece): void {
    this.push(UNIT_BIAS_ROWS + sideOf(piece), 1);
    for (const block of this.layout.unit) this.ask(block, sideOf(piece))(this, piece);
  }

  pushPlace(piece: Piece, cell: Cell): void {
    for (const block of this.layout.place) this.ask(block, sideOf(piece))(this, piece, cell);
  }

  /** What `piece` sees of `other`. */
  pushPair(piece: Piece, other: Piece, distance: number): void {
    const blocks = piece.isMover === other.isMover ? this.layout.friend : this.layout.enemy;
    for (let index = 0; index < blocks.length; index++) {
      const block = blocks[index];
      if (distance <= block.within) this.ask(block, sideOf(piece))(this, piece, other, distance);
    }
  }
}
