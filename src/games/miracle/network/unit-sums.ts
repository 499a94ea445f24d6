import { MAX_UNITS } from "../cards/card-data.ts";
import type { Cards } from "../cards/cards.ts";
import type { Camp, UnitRef } from "../cards/names.ts";
import { type Cell, distance } from "../engine/board.ts";
import { type State, UNIT_REF_COUNT } from "../engine/state.ts";
import type { Layout } from "./layout.ts";
import { holdersCode, isSamePiece, type Piece, pieceOf } from "./piece.ts";
import { RowList } from "./row-list.ts";
import { sumRows } from "./vectors.ts";

/** A unit that the network has taken in. */
export interface Seen {
  readonly unit: UnitRef;
  readonly piece: Piece;
  readonly camp: Camp;
  readonly cell: Cell;
  /** The row that holds the sum of its features' rows. The next row is for the positive part of that. */
  readonly row: number;
  /** Set whenever the sum changes. */
  isChanged: boolean;
}

const isStale = (state: State, { unit, cell, piece }: Seen): boolean =>
  state.cell(unit) !== cell || !isSamePiece(piece, state, unit);

/** The first layer: a sum of rows for each unit. It works only on the units that differ from the last position. */
export class UnitSums {
  static readonly WORK_ROWS = 2 * MAX_UNITS;
  readonly seen: Seen[] = [];
  private readonly list: RowList;
  private readonly isSeen = new Uint8Array(UNIT_REF_COUNT);
  private readonly freeRows: number[];
  private cards: Cards | undefined;
  private setting = -1;

  constructor(
    private readonly layout: Layout,
    private readonly table: Float64Array,
    firstRow: number,
  ) {
    this.list = new RowList(layout);
    this.freeRows = Array.from({ length: MAX_UNITS }, (_, index) => firstRow + 2 * index);
  }

  /** Needed after the weights have changed. */
  forget(): void {
    for (const { row, unit } of this.seen) {
      this.freeRows.push(row);
      this.isSeen[unit] = 0;
    }
    this.seen.length = 0;
  }

  takeIn(state: State): void {
    const { seen } = this;
    const setting = 2 * holdersCode(state, 0) + state.mover;
    if (setting !== this.setting || state.cards !== this.cards) this.forget();
    this.setting = setting;
    this.cards = state.cards;
    let stale = 0;
    for (const unit of seen) if (isStale(state, unit)) stale++;
    // Taking a unit out costs about as much as putting one in.
    if (2 * stale > seen.length) this.forget();
    for (let index = seen.length - 1; index >= 0 && stale > 0; index--) {
      if (!isStale(state, seen[index])) continue;
      this.remove(index);
      stale--;
    }
    for (let index = 0; seen.length < state.unitCount; index++) {
      if (!this.isSeen[state.unit(index)]) this.insert(state, state.unit(index));
    }
  }

  /** Lists the rows that a unit adds up. */
  pushInputs(unit: Seen, list: RowList): void {
    const { piece, cell } = unit;
    list.pushUnit(piece);
    list.pushPlace(piece, unit.camp, cell);
    for (const other of this.seen) {
      const away = distance(cell, other.cell);
      if (other !== unit && away <= this.rangeOf(piece, other.piece)) list.pushPair(piece, other.piece, away);
    }
  }

  /** Beyond this distance, two pieces do not see each other. */
  rangeOf(piece: Piece, other: Piece): number {
    return piece.isMover === other.isMover ? this.layout.friendRange : this.layout.enemyRange;
  }

  /** Takes a unit out of the others' sums, until the next `takeIn`. */
  remove(index: number): Seen {
    const { seen } = this;
    const removed = seen[index];
    seen[index] = seen[seen.length - 1];
    seen.pop();
    this.show(removed, -1);
    this.freeRows.push(removed.row);
    this.isSeen[removed.unit] = 0;
    return removed;
  }

  private insert(state: State, unit: UnitRef): void {
    const piece = pieceOf(state, unit);
    const row = this.freeRows.pop() as number;
    const added: Seen = { unit, piece, camp: state.camp(unit), cell: state.cell(unit), row, isChanged: true };
    this.show(added, 1);
    this.pushInputs(added, this.list);
    sumRows(this.table, this.list, row);
    this.seen.push(added);
    this.isSeen[unit] = 1;
  }

  /** Adds what the others see of a unit to their sums, or with `sign` -1 takes it away. */
  private show({ piece, cell }: Seen, sign: number): void {
    const { list } = this;
    for (const other of this.seen) {
      const away = distance(cell, other.cell);
      if (away > this.rangeOf(piece, other.piece)) continue;
      list.pushPair(other.piece, piece, away);
      for (let index = 0; index < list.count; index++) list.amounts[index] *= sign;
      list.push(other.row, 1);
      sumRows(this.table, list, other.row);
      other.isChanged = true;
    }
  }
}
