import type { Board } from "../../../network/board.ts";
import { MAX_UNITS } from "../cards/card-data.ts";
import type { UnitRef } from "../cards/names.ts";
import { type State, UNIT_REF_COUNT } from "../engine/state.ts";
import { sideOf } from "./feature-set.ts";
import { holdersCode, isSameUnit, turned } from "./piece.ts";
import type { CachedPiece, RowCache } from "./row-cache.ts";

/** Keeps a state's units on the network's board. An update works only on those that differ from the last position. */
export class Accumulators {
  private readonly board: Board;
  /** By index on the board. */
  private readonly units = new Int32Array(MAX_UNITS);
  private readonly pieces: CachedPiece[] = [];
  private readonly has = new Uint8Array(UNIT_REF_COUNT);
  private readonly stale = new Int32Array(MAX_UNITS);
  /** The mover and the barracks' holders, or -1 if the board cannot be trusted. */
  private setting = -1;

  constructor(private readonly cache: RowCache) {
    this.board = cache.board;
  }

  forget(): void {
    const { board } = this;
    while (board.count > 0) this.has[this.units[--board.count]] = 0;
  }

  update(state: State): void {
    const { board, cache, units, pieces, stale } = this;
    const setting = 2 * holdersCode(state, 0) + state.mover;
    if (cache.prepare(state.cards) || setting !== this.setting) this.forget();
    // A feature may throw half way.
    this.setting = -1;
    if (cache.updateContexts(state)) this.forget();
    let count = 0;
    for (let index = 0; index < board.count; index++) {
      const unit = units[index];
      if (state.cell(unit) !== board.cellOf(index) || !isSameUnit(pieces[index].piece, state, unit))
        stale[count++] = index;
    }
    // Beyond this share, starting again is less work.
    if (3 * count > board.count) this.forget();
    else while (count > 0) this.removeAt(stale[--count]);

    const kept = board.count;
    for (let index = state.unitCount - 1; board.count < state.unitCount; index--) {
      if (!this.has[state.unit(index)]) this.insert(state, state.unit(index), kept);
    }
    for (let index = kept; index < board.count; index++)
      board.refresh(
        index,
        cache.placeRow(pieces[index], turned(board.cellOf(index), state.camp(units[index]))),
      );
    this.setting = setting;
  }

  /** Takes a unit off the board, until the next `update`. */
  remove(unit: UnitRef): CachedPiece {
    const index = this.units.indexOf(unit);
    const piece = this.pieces[index];
    this.removeAt(index);
    return piece;
  }

  private removeAt(index: number): void {
    const { board, units, pieces } = this;
    this.has[units[index]] = 0;
    board.remove(index);
    units[index] = units[board.count];
    pieces[index] = pieces[board.count];
  }

  private insert(state: State, unit: UnitRef, onlookers: number): void {
    const { board } = this;
    const cached = this.cache.pieceOf(state, unit);
    this.units[board.count] = unit;
    this.pieces[board.count] = cached;
    board.add(state.cell(unit), cached.id, sideOf(cached.piece), onlookers);
    this.has[unit] = 1;
  }
}
