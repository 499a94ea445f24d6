import type { NeuralNetwork } from "../../../network/neural-network.ts";
import { MAX_UNITS } from "../cards/card-data.ts";
import type { Cards } from "../cards/cards.ts";
import type { UnitRef } from "../cards/names.ts";
import { type Cell, MAP_CELLS } from "../engine/board.ts";
import type { State } from "../engine/state.ts";
import { type FeatureSet, MAX_WITHIN } from "./feature-set.ts";
import { hashOfPiece, isSamePiece, type Piece, pieceOf } from "./piece.ts";

const SLOT_BITS = 16;
/** One position, and the cells of one unit in it, never need more new rows than this. */
const ROWS_FOR_A_CALL = MAX_UNITS * (MAX_UNITS + 2 * (MAX_WITHIN + 1)) + MAP_CELLS.length;
/** A key is a piece's id, and below it either a cell or another id and a distance. */
const ID_BITS = 12;
const ID_SHIFT = ID_BITS + 4;
const PAIR_FLAG = 1 << (ID_SHIFT + ID_BITS);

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
  static readonly WORK_ROWS = 2 ** (SLOT_BITS - 1);
  /** A hash table: each key is followed by its row. No key is 0. */
  private readonly slots = new Int32Array(2 << SLOT_BITS);
  private readonly pieces = new Map<number, CachedPiece>();
  private lastId = 0;
  private rowCount = 0;
  private cards: Cards | undefined;

  constructor(
    private readonly features: FeatureSet,
    private readonly network: NeuralNetwork,
    private readonly firstRow: number,
  ) {}

  /** Needed after the weights have changed. */
  clear(): void {
    this.slots.fill(0);
    this.pieces.clear();
    this.lastId = 0;
    this.rowCount = 0;
  }

  /** Makes room for one more position. Returns whether that dropped all that was kept. */
  prepare(cards: Cards): boolean {
    const hasRoom =
      this.rowCount + ROWS_FOR_A_CALL <= RowCache.WORK_ROWS && this.lastId + MAX_UNITS < 2 ** ID_BITS;
    if (hasRoom && cards === this.cards) return false;
    this.cards = cards;
    this.clear();
    return true;
  }

  pieceOf(state: State, unit: UnitRef): CachedPiece {
    const hash = hashOfPiece(state, unit);
    const found = this.pieces.get(hash);
    if (found && isSamePiece(found.piece, state, unit)) return found;
    const piece = pieceOf(state, unit);
    const first = this.network.input.count;
    this.features.pushUnit(piece);
    const cached = { piece, id: ++this.lastId, row: this.keepSum(first) };
    this.pieces.set(hash, cached);
    return cached;
  }

  /** The row with a piece's `unit` and `place` features. The cell is on the turned board. */
  placeRow(cached: CachedPiece, cell: Cell): number {
    const key = (cached.id << ID_SHIFT) | cell;
    const slot = this.find(key);
    if (this.slots[slot] === key) return this.slots[slot + 1];
    const first = this.network.input.count;
    this.network.input.push(cached.row, 1);
    this.features.pushPlace(cached.piece, cell);
    return this.fill(slot, key, first);
  }

  /** The row with what one piece sees of another. */
  pairRow(cached: CachedPiece, other: CachedPiece, distance: number): number {
    const key = PAIR_FLAG | (cached.id << ID_SHIFT) | (other.id << 4) | distance;
    const slot = this.find(key);
    if (this.slots[slot] === key) return this.slots[slot + 1];
    const first = this.network.input.count;
    this.features.pushPair(cached.piece, other.piece, distance);
    return this.fill(slot, key, first);
  }

  /** The slot that has the key, or the empty one where it belongs. */
  private find(key: number): number {
    const { slots } = this;
    let slot = (Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS)) << 1;
    while (slots[slot] !== key && slots[slot] !== 0) slot = (slot + 2) & ((2 << SLOT_BITS) - 1);
    return slot;
  }

  private fill(slot: number, key: number, first: number): number {
    this.slots[slot] = key;
    this.slots[slot + 1] = this.keepSum(first);
    return this.slots[slot + 1];
  }

  private keepSum(first: number): number {
    const row = this.firstRow + this.rowCount++;
    this.network.popSum(first, row);
    return row;
  }
}
