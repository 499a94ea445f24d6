import { Board, MAX_KINDS } from "../../../network/board.ts";
import type { Layout } from "../../../network/layout.ts";
import { MAX_UNITS } from "../cards/card-data.ts";
import type { Cards } from "../cards/cards.ts";
import { CAMPS, type UnitRef } from "../cards/names.ts";
import { CELL_COUNT, type Cell, DISTANCES, MAP_CELLS } from "../engine/board.ts";
import type { State } from "../engine/state.ts";
import { FeatureSet, MAX_WITHIN } from "./feature-set.ts";
import type { Features } from "./features.ts";
import { hashOfPiece, isSamePiece, type Piece, pieceOf } from "./piece.ts";

const CACHE_ROWS = 2 ** 16 - 1;
/** One position, and the cells of one unit in it, never need more new rows than this. */
const ROWS_FOR_A_CALL = MAX_UNITS * (2 * MAX_UNITS + 2 * (MAX_WITHIN + 1)) + MAP_CELLS.length;

/** A piece, with a number that all equal pieces share. */
export interface CachedPiece {
  readonly piece: Piece;
  readonly id: number;
  /** The sum of its `unit` features. */
  readonly row: number;
}

/**
 * Keeps the sum of the rows that the features give for a piece on a cell, and for two pieces at a distance. The
 * features are shown nothing else, so no feature can make a kept sum wrong.
 */
export class RowCache {
  readonly board: Board;
  readonly features: FeatureSet;
  private readonly byHash = new Map<number, CachedPiece>();
  private readonly byId: CachedPiece[] = [];
  /** By id and cell: a row, counted from the first of the cache, or 0. */
  private readonly places = new Uint16Array(MAX_KINDS * CELL_COUNT);
  /** By side, the input that its context was summed from. */
  private readonly contexts: (Int32Array | undefined)[] = [];
  private rowCount = 0;
  private cards: Cards | undefined;

  constructor(features: Features, layout: Layout) {
    this.features = new FeatureSet(features, layout);
    this.board = new Board(layout, {
      maxPieces: MAX_UNITS,
      distances: DISTANCES,
      ranges: this.features.ranges,
      cacheRows: CACHE_ROWS,
      findPair: (id, other, away) => this.findPair(id, other, away),
    });
  }

  /** Needed after the weights have changed. */
  clear(): void {
    this.board.forgetPairs(this.byId.length);
    this.places.fill(0, 0, this.byId.length * CELL_COUNT);
    this.byHash.clear();
    this.byId.length = 0;
    this.contexts.length = 0;
    this.rowCount = 0;
  }

  /** Makes room for one more position. Returns whether that dropped all that was kept. */
  prepare(cards: Cards): boolean {
    const hasRoom = this.rowCount + ROWS_FOR_A_CALL < CACHE_ROWS && this.byId.length + MAX_UNITS <= MAX_KINDS;
    if (hasRoom && cards === this.cards) return false;
    this.cards = cards;
    this.clear();
    return true;
  }

  /** Sums up each side's `context` features. Returns whether they differ from the last position's. */
  updateContexts(state: State): boolean {
    const { kernel, input } = this.board.network;
    let hasChanged = false;
    for (let side = 0; side < CAMPS.length; side++) {
      input.clear();
      this.features.pushContext(input, state, CAMPS[side ^ state.mover]);
      if (input.equals(this.contexts[side])) continue;
      this.contexts[side] = input.view().slice();
      kernel.sumRows(input.finish(), this.board.contextRows + side);
      hasChanged = true;
    }
    return hasChanged;
  }

  pieceOf(state: State, unit: UnitRef): CachedPiece {
    const hash = hashOfPiece(state, unit);
    const found = this.byHash.get(hash);
    if (found && isSamePiece(found.piece, state, unit)) return found;
    const { input } = this.board.network;
    const piece = pieceOf(state, unit);
    input.clear();
    this.features.pushUnit(input, piece);
    const cached = { piece, id: this.byId.length, row: this.keepSum() };
    this.byHash.set(hash, cached);
    this.byId.push(cached);
    return cached;
  }

  /** The row with a piece's `unit` and `place` features. The cell is on the turned board. */
  placeRow(cached: CachedPiece, cell: Cell): number {
    return (
      this.board.firstCacheRow + (this.places[cached.id * CELL_COUNT + cell] || this.findPlace(cached, cell))
    );
  }

  private findPlace({ piece, id, row }: CachedPiece, cell: Cell): number {
    const { input } = this.board.network;
    input.clear();
    input.push(row, 1);
    this.features.pushPlace(input, piece, cell);
    this.keepSum();
    this.places[id * CELL_COUNT + cell] = this.rowCount;
    return this.rowCount;
  }

  private findPair(id: number, other: number, away: number): number {
    const { input } = this.board.network;
    input.clear();
    this.features.pushPair(input, this.byId[id].piece, this.byId[other].piece, away);
    return this.keepSum();
  }

  private keepSum(): number {
    const { kernel, input } = this.board.network;
    const row = this.board.firstCacheRow + ++this.rowCount;
    kernel.sumRows(input.finish(), row);
    return row;
  }
}
