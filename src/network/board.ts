/**
 * For a game whose pieces see one another by distance, and which updates their accumulators by differences. Pieces
 * that the features cannot tell apart share a kind. What one kind sees of another is asked for once, and then kept.
 */
import { MAX_GROUPS } from "./input.ts";
import type { BoardSetting } from "./kernel/kernel.ts";
import type { Layout } from "./layout.ts";
import { allocator, NeuralNetwork } from "./neural-network.ts";

/** As in the kernel. */
export const MAX_KINDS = 1024;
const PIECE_WORDS = 4;
const CELL_WORDS = 4;
const SIDES = 2;
const MOVERS = 2;
const ENTRY_BYTES = 8;

export interface BoardOptions {
  readonly maxPieces: number;
  /** The distance of two cells is at the middle of this table plus their difference. */
  readonly distances: Uint8Array;
  /** How far a piece sees those of its own side, and how far the others. */
  readonly ranges: readonly [friends: number, enemies: number];
  /** For the caller's sums: below 2 ** 16. */
  readonly cacheRows: number;
  /** Sums up what one kind sees of another in one of those rows, but not the first, and returns that row. */
  findPair(kind: number, other: number, distance: number): number;
}

export class Board {
  readonly network: NeuralNetwork;
  /** For each side, a row that all its pieces add. After a change, each needs a `refresh`. */
  readonly contextRows: number;
  readonly firstCacheRow: number;
  /** The pieces have the indexes below this. */
  count = 0;
  /** For each piece: its cell, kind, side, and the row of its accumulator. */
  private readonly pieces: Int32Array;
  /** For `rateCells`: each cell, the row of the piece on it, and two words that the kernel works in. */
  private readonly cells: Int32Array;
  /** By kind, other kind and distance: a row, counted from the first of the cache, or 0. */
  private readonly pairs: Uint16Array;
  private readonly distanceCount: number;
  /** For each mover, a row for each side's pool. */
  private readonly gradientRows: number;

  constructor(layout: Layout, { maxPieces, distances, ranges, cacheRows, findPair }: BoardOptions) {
    const [friendRange, enemyRange] = ranges;
    const distanceCount = 1 + Math.max(0, ...ranges);
    const take = allocator(0);
    const offsets = {
      pieces: take(4 * PIECE_WORDS * maxPieces),
      cells: take(4 * CELL_WORDS * MAX_GROUPS),
      near: take(ENTRY_BYTES * (maxPieces + 1)),
      list: take(ENTRY_BYTES * (maxPieces + 2) * MAX_GROUPS),
      memos: take(ENTRY_BYTES * (distanceCount + 1)),
      pairs: take(2 * MAX_KINDS * MAX_KINDS * distanceCount),
      distances: take(distances.length) + distances.length / 2,
    };
    this.network = new NeuralNetwork(layout, {
      rows: maxPieces + SIDES + MOVERS * SIDES + cacheRows,
      bytes: take(0),
      findPair: (kind, other, distance) => findPair(kind, other, distance) - this.firstCacheRow,
    });
    const { kernel, weights, spareRows, spareBytes } = this.network;
    const view = (offset: number) => [weights.buffer, spareBytes + offset] as const;
    this.contextRows = spareRows + maxPieces;
    this.gradientRows = this.contextRows + SIDES;
    this.firstCacheRow = this.gradientRows + MOVERS * SIDES;
    this.distanceCount = distanceCount;
    this.pieces = new Int32Array(...view(offsets.pieces), PIECE_WORDS * maxPieces);
    this.cells = new Int32Array(...view(offsets.cells), CELL_WORDS * MAX_GROUPS);
    this.pairs = new Uint16Array(...view(offsets.pairs), MAX_KINDS * MAX_KINDS * distanceCount);
    new Uint8Array(...view(offsets.distances - distances.length / 2)).set(distances);
    for (let index = 0; index < maxPieces; index++) this.pieces[PIECE_WORDS * index + 3] = spareRows + index;
    const addresses = Object.entries(offsets).map(([name, offset]) => [name, spareBytes + offset] as const);
    const numbers = Object.entries({
      contextRows: this.contextRows,
      pairRowsStart: this.firstCacheRow,
      friendRange,
      enemyRange,
      distanceCount,
    });
    for (const [name, value] of [...addresses, ...numbers]) kernel[name as BoardSetting].value = value;
  }

  cellOf(index: number): number {
    return this.pieces[PIECE_WORDS * index];
  }

  /** Drops what was kept about the kinds below `kinds`. */
  forgetPairs(kinds: number): void {
    const { pairs, distanceCount } = this;
    for (let kind = 0; kind < kinds; kind++)
      pairs.fill(0, kind * MAX_KINDS * distanceCount, (kind * MAX_KINDS + kinds) * distanceCount);
  }

  /** Adds a piece, and shows it to the first `onlookers` pieces. Its own accumulator then needs a `refresh`. */
  add(cell: number, kind: number, side: number, onlookers: number): void {
    const at = PIECE_WORDS * this.count;
    this.pieces[at] = cell;
    this.pieces[at + 1] = kind;
    this.pieces[at + 2] = side;
    if (onlookers > 0) this.network.kernel.show(this.count, onlookers, 1);
    this.count++;
  }

  /** Takes a piece out of the others' accumulators. The last piece gets its index. */
  remove(index: number): void {
    const { pieces } = this;
    this.network.kernel.show(index, this.count--, -1);
    const [at, last] = [PIECE_WORDS * index, PIECE_WORDS * this.count];
    const freeRow = pieces[at + 3];
    for (let word = 0; word < PIECE_WORDS; word++) pieces[at + word] = pieces[last + word];
    pieces[last + 3] = freeRow;
  }

  /** Works out a piece's accumulator anew: `placeRow`, and what it sees of the others. */
  refresh(index: number, placeRow: number): void {
    this.network.kernel.refresh(index, this.count, placeRow);
  }

  /** Rates the pieces, each in the pool of its side, with the head that the input has. Returns the first output. */
  forward(scale: number): number {
    const { kernel, input, results } = this.network;
    kernel.forward(input.finish(), this.count, scale);
    return results[0];
  }

  /** Sets the cell that `rateCells` rates at `index`. */
  setCell(index: number, cell: number, placeRow: number): void {
    this.cells[CELL_WORDS * index] = cell;
    this.cells[CELL_WORDS * index + 1] = placeRow;
  }

  /** After `forward`: moves the gradient that `rateCells` uses for a mover by a share of the way to the one here. */
  linearise(scale: number, mover: number, share: number): void {
    const { kernel, results, poolGradientRows } = this.network;
    results[0] = scale;
    kernel.findPoolGradients();
    for (let side = 0; side < SIDES; side++) {
      const row = this.gradientRows + SIDES * mover + side;
      kernel.addRow(row, row, -share);
      kernel.addRow(row, poolGradientRows + side, share);
    }
  }

  /** What one more piece would add to the first output on each of the cells that were set, if the later layers were straight. */
  rateCells(kind: number, side: number, cellCount: number, mover: number): Float32Array {
    this.network.kernel.rateCells(kind, side, cellCount, this.count, this.gradientRows + SIDES * mover);
    return this.network.results;
  }
}
