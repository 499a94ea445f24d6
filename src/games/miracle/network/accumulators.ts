import type { NeuralNetwork } from "../../../network/neural-network.ts";
import { MAX_UNITS } from "../cards/card-data.ts";
import type { UnitRef } from "../cards/names.ts";
import { type Cell, distance } from "../engine/board.ts";
import { type State, UNIT_REF_COUNT } from "../engine/state.ts";
import { type FeatureSet, sideOf } from "./feature-set.ts";
import { holdersCode, isSameUnit, turned } from "./piece.ts";
import { type CachedPiece, RowCache } from "./row-cache.ts";

/** The first layer of one unit. */
export interface Accumulator {
  readonly unit: UnitRef;
  readonly cached: CachedPiece;
  readonly side: number;
  readonly cell: Cell;
  /** It holds the sum of the rows of the unit's features. */
  readonly row: number;
}

/** An accumulator for each unit. An update works only on the units that differ from the last position. */
export class Accumulators {
  static readonly WORK_ROWS = MAX_UNITS + RowCache.WORK_ROWS;
  readonly all: Accumulator[] = [];
  readonly cache: RowCache;
  private readonly has = new Uint8Array(UNIT_REF_COUNT);
  private readonly stale = new Int32Array(MAX_UNITS);
  private readonly freeRows: number[];
  /** The mover and the barracks' holders. */
  private setting = -1;

  constructor(
    private readonly features: FeatureSet,
    private readonly network: NeuralNetwork,
  ) {
    this.freeRows = Array.from({ length: MAX_UNITS }, (_, index) => network.spareRows + index);
    this.cache = new RowCache(features, network, network.spareRows + MAX_UNITS);
  }

  forget(): void {
    for (const { row, unit } of this.all) {
      this.freeRows.push(row);
      this.has[unit] = 0;
    }
    this.all.length = 0;
  }

  update(state: State): void {
    const { all, stale } = this;
    this.network.input.clear();
    const setting = 2 * holdersCode(state, 0) + state.mover;
    if (this.cache.prepare(state.cards) || setting !== this.setting) this.forget();
    this.setting = setting;
    let count = 0;
    for (let index = 0; index < all.length; index++) {
      const { unit, cell, cached } = all[index];
      if (state.cell(unit) !== cell || !isSameUnit(cached.piece, state, unit)) stale[count++] = index;
    }
    // Beyond this share, starting again is less work.
    if (3 * count > all.length) this.forget();
    else while (count > 0) this.remove(stale[--count]);

    const kept = all.length;
    for (let index = state.unitCount - 1; all.length < state.unitCount; index--) {
      if (!this.has[state.unit(index)]) this.insert(state, state.unit(index), kept);
    }
    for (let index = kept; index < all.length; index++) this.refresh(state, all[index]);
  }

  /** Takes a unit out of the others' sums, until the next `update`. */
  remove(index: number): Accumulator {
    const { all } = this;
    const removed = all[index];
    all[index] = all[all.length - 1];
    all.pop();
    this.show(removed, all.length, -1);
    this.freeRows.push(removed.row);
    this.has[removed.unit] = 0;
    return removed;
  }

  private insert(state: State, unit: UnitRef, kept: number): void {
    const cached = this.cache.pieceOf(state, unit);
    const row = this.freeRows.pop() as number;
    const added = { unit, cached, side: sideOf(cached.piece), cell: state.cell(unit), row };
    this.show(added, kept, 1);
    this.all.push(added);
    this.has[unit] = 1;
  }

  private refresh(state: State, own: Accumulator): void {
    const { cache, network } = this;
    network.input.push(cache.placeRow(own.cached, turned(own.cell, state.camp(own.unit))), 1);
    for (const other of this.all) {
      const away = distance(own.cell, other.cell);
      if (other !== own && away <= this.features.ranges[own.side ^ other.side])
        network.input.push(cache.pairRow(own.cached, other.cached, away), 1);
    }
    network.popSum(0, own.row);
  }

  /** Adds what the first `count` units see of a unit to their sums, or with `sign` -1 takes it away. */
  private show({ cached, cell, side }: Accumulator, count: number, sign: number): void {
    for (let index = 0; index < count; index++) {
      const other = this.all[index];
      const away = distance(cell, other.cell);
      if (away <= this.features.ranges[side ^ other.side])
        this.network.kernel.addRow(other.row, this.cache.pairRow(other.cached, cached, away), sign);
    }
  }
}
