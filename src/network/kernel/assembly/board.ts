/** Accumulators of pieces that see one another. ../../board.ts describes the memory and each export. */
import { addressOf, addScaled, dotRectified, ENTRY, sumList } from "./rows";

/** Gives the row of a pair that the table lacks, counted from `pairRowsStart`. */
@external("env", "findPair") declare function findPair(kind: i32, other: i32, distance: i32): i32;
@external("env", "zeroRow") declare const zeroRow: i32;
@external("env", "scratchRow") declare const scratchRow: i32;
@external("env", "poolGradientRows") declare const poolGradientRows: i32;
@external("env", "results") declare const results: usize;

const PIECE: usize = 16;
const KIND_BITS = 10;

// Addresses.
export let pieces: usize = 0;
export let cells: usize = 0;
export let distances: usize = 0;
export let pairs: usize = 0;
export let near: usize = 0;
export let list: usize = 0;
export let memos: usize = 0;
// Numbers.
export let pairRowsStart: i32 = 0;
export let friendRange: i32 = 0;
export let enemyRange: i32 = 0;
export let distanceCount: i32 = 0;

@inline export function pieceAt(index: i32): usize { return pieces + <usize>index * PIECE; }
@inline function cellOf(piece: usize): i32 { return load<i32>(piece, 0); }
@inline function kindOf(piece: usize): i32 { return load<i32>(piece, 4); }
@inline export function sideOf(piece: usize): i32 { return load<i32>(piece, 8); }
@inline export function rowOf(piece: usize): i32 { return load<i32>(piece, 12); }

@inline function pairRow(kind: i32, other: i32, distance: i32): i32 {
  const at = pairs + (<usize>(((kind << KIND_BITS) + other) * distanceCount + distance) << 1);
  let row = <i32>load<u16>(at);
  if (row == 0) store<u16>(at, (row = findPair(kind, other, distance)));
  return pairRowsStart + row;
}

/** Writes the index and distance of each of the first `count` pieces that are in range, but for `own`. Returns the end. */
@inline function listNear(cell: i32, side: i32, count: i32, own: i32): usize {
  const table = distances + <usize>cell, friends = friendRange, enemies = enemyRange;
  let end = near;
  for (let index = 0, piece = pieces; index < count; index++, piece += PIECE) {
    const distance = <i32>load<u8>(table - <usize>cellOf(piece));
    store<i32>(end, index, 0);
    store<i32>(end, distance, 4);
    // Without a branch, which would be mispredicted too often.
    end += <usize>(i32(distance <= select(friends, enemies, sideOf(piece) == side)) & i32(index != own)) * ENTRY;
  }
  return end;
}

@inline function append(entry: usize, row: i32): usize {
  store<i32>(entry, row);
  store<f32>(entry, 1, 4);
  return entry + ENTRY;
}

export function refresh(index: i32, count: i32, placeRow: i32): void {
  const own = pieceAt(index);
  let entry = list;
  for (let at = near, end = listNear(cellOf(own), sideOf(own), count, index); at < end; at += ENTRY)
    entry = append(entry, pairRow(kindOf(own), kindOf(pieceAt(load<i32>(at))), load<i32>(at, 4)));
  sumList(list, entry, addressOf(placeRow), addressOf(rowOf(own)));
}

export function show(index: i32, count: i32, sign: f32): void {
  const own = pieceAt(index);
  for (let at = near, end = listNear(cellOf(own), sideOf(own), count, index); at < end; at += ENTRY) {
    const other = pieceAt(load<i32>(at));
    addScaled(addressOf(rowOf(other)), addressOf(pairRow(kindOf(other), kindOf(own), load<i32>(at, 4))), sign);
  }
}

export function rateCells(kind: i32, side: i32, cellCount: i32, count: i32): void {
  const zero = addressOf(zeroRow), scratch = addressOf(scratchRow);
  // What two pieces mean to each other depends on their distance alone, so many cells share it. A memo has the row that
  // the piece sees, or 0, and what the other gains. One more memo for each other has what that is worth alone.
  const stride = <usize>(distanceCount + 1) * ENTRY;
  memory.fill(memos, 0, <usize>count * stride);
  for (let index: usize = 0; index < <usize>cellCount; index++) {
    const place = cells + index * ENTRY;
    let entry = list;
    let gain: f32 = 0;
    for (let at = near, end = listNear(load<i32>(place), side, count, -1); at < end; at += ENTRY) {
      const distance = load<i32>(at, 4);
      const alone = memos + load<usize>(at) * stride;
      const memo = alone + <usize>(distance + 1) * ENTRY;
      if (load<i32>(memo) == 0) {
        const other = pieceAt(load<i32>(at));
        const row = addressOf(rowOf(other)), gradient = addressOf(poolGradientRows + sideOf(other));
        if (load<i32>(alone) == 0) {
          store<i32>(alone, 1);
          store<f32>(alone, dotRectified(row, zero, gradient), 4);
        }
        store<i32>(memo, pairRow(kind, kindOf(other), distance));
        const seen = addressOf(pairRow(kindOf(other), kind, distance));
        store<f32>(memo, dotRectified(row, seen, gradient) - load<f32>(alone, 4), 4);
      }
      gain += load<f32>(memo, 4);
      entry = append(entry, load<i32>(memo));
    }
    sumList(list, entry, addressOf(load<i32>(place, 4)), scratch);
    store<f32>(results + (index << 2), gain + dotRectified(scratch, zero, addressOf(poolGradientRows + side)));
  }
}
