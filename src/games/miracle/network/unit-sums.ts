import { MAX_UNITS } from "../cards/card-data.ts";
import type { UnitRef } from "../cards/names.ts";
import { type Cell, distance } from "../engine/board.ts";
import { type State, UNIT_REF_COUNT } from "../engine/state.ts";
import type { Layout } from "./layout.ts";
import { holdersCode, isSameUnit, turned } from "./piece.ts";
import { type Known, RowCache } from "./row-cache.ts";
import { RowList, sideOf } from "./row-list.ts";
import { addRow, keepPositive, sumRows } from "./vectors.ts";

/** A unit that the network has taken in. */
export interface Seen {
  readonly unit: UnitRef;
  readonly known: Known;
  readonly side: number;
  readonly cell: Cell;
  /** The row that holds the sum of its features' rows. The next row has the positive part of that. */
  readonly row: number;
  /** Whether the next row is out of date. */
  isChanged: boolean;
}

/** The first layer: a sum of rows for each unit. It works only on the units that differ from the last position. */
export class UnitSums {
  static readonly WORK_ROWS = 2 * MAX_UNITS + RowCache.WORK_ROWS;
  readonly seen: Seen[] = [];
  readonly cache: RowCache;
  private readonly list: RowList;
  private readonly isSeen = new Uint8Array(UNIT_REF_COUNT);
  private readonly stale = new Int32Array(MAX_UNITS);
  private readonly freeRows: number[];
  /** The mover and the barracks' holders. */
  private setting = -1;

  constructor(
    private readonly layout: Layout,
    private readonly table: Float64Array,
    firstRow: number,
  ) {
    this.list = new RowList(layout);
    this.freeRows = Array.from({ length: MAX_UNITS }, (_, index) => firstRow + 2 * index);
    this.cache = new RowCache(layout, table, firstRow + 2 * MAX_UNITS);
  }

  forget(): void {
    for (const { row, unit } of this.seen) {
      this.freeRows.push(row);
      this.isSeen[unit] = 0;
    }
    this.seen.length = 0;
  }

  takeIn(state: State): void {
    const { seen, stale, table } = this;
    const setting = 2 * holdersCode(state, 0) + state.mover;
    if (this.cache.prepare(state.cards) || setting !== this.setting) this.forget();
    this.setting = setting;
    let count = 0;
    for (let index = 0; index < seen.length; index++) {
      const { unit, cell, known } = seen[index];
      if (state.cell(unit) !== cell || !isSameUnit(known.piece, state, unit)) stale[count++] = index;
    }
    // Beyond this share, starting again is less work.
    if (3 * count > seen.length) this.forget();
    else while (count > 0) this.remove(stale[--count]);

    const kept = seen.length;
    for (let index = state.unitCount - 1; seen.length < state.unitCount; index--) {
      if (!this.isSeen[state.unit(index)]) this.insert(state, state.unit(index), kept);
    }
    for (let index = kept; index < seen.length; index++) this.addUp(state, seen[index]);
    for (const unit of seen) {
      if (unit.isChanged) keepPositive(table, unit.row, unit.row + 1);
      unit.isChanged = false;
    }
  }

  /** Takes a unit out of the others' sums, until the next `takeIn`. */
  remove(index: number): Seen {
    const { seen } = this;
    const removed = seen[index];
    seen[index] = seen[seen.length - 1];
    seen.pop();
    this.show(removed, seen.length, -1);
    this.freeRows.push(removed.row);
    this.isSeen[removed.unit] = 0;
    return removed;
  }

  private insert(state: State, unit: UnitRef, kept: number): void {
    const known = this.cache.know(state, unit);
    const row = this.freeRows.pop() as number;
    const added = { unit, known, side: sideOf(known.piece), cell: state.cell(unit), row, isChanged: true };
    this.show(added, kept, 1);
    this.seen.push(added);
    this.isSeen[unit] = 1;
  }

  private addUp(state: State, unit: Seen): void {
    const { list, cache, layout } = this;
    list.push(cache.placeRow(unit.known, turned(unit.cell, state.camp(unit.unit))), 1);
    for (const other of this.seen) {
      const away = distance(unit.cell, other.cell);
      if (other !== unit && away <= layout.ranges[unit.side ^ other.side])
        list.push(cache.pairRow(unit.known, other.known, away), 1);
    }
    sumRows(this.table, list, unit.row);
  }

  /** Adds what the first `count` units see of a unit to their sums, or with `sign` -1 takes it away. */
  private show({ known, cell, side }: Seen, count: number, sign: number): void {
    for (let index = 0; index < count; index++) {
      const other = this.seen[index];
      const away = distance(cell, other.cell);
      if (away > this.layout.ranges[side ^ other.side]) continue;
      addRow(this.table, other.row, this.cache.pairRow(other.known, known, away), sign);
      other.isChanged = true;
    }
  }
}
