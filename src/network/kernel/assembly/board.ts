/** Accumulators of pieces that see one another. ../../board.ts describes the memory and each export. */
import { addressOf, addScaled, dotRectified, ENTRY, sumList } from "./rows";

/** Gives the row of a pair that the table lacks, counted from `pairRowsStart`. */
@external("env", "findPair") declare function findPair(kind: i32, other: i32, distance: i32): i32;
@external("env", "zeroRow") declare const zeroRow: i32;
@external("env", "scratchRow") declare const scratchRow: i32;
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
export let contextRows: i32 = 0;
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
  let entry = append(list, contextRows + sideOf(own));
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

// A cell of `rateCells`: its number and the piece's row on it, then its distance to one other piece, and the end of its list.
const CELL: usize = 16;

/** Writes each cell's distance to a piece, up to `beyond`. Returns a bit for each distance below that. */
@inline function measure(piece: usize, end: usize, beyond: u32): u32 {
  const table = distances - <usize>cellOf(piece);
  let found: u32 = 0;
  for (let cell = cells; cell < end; cell += CELL) {
    const distance = min(<u32>load<u8>(table + load<usize>(cell)), beyond);
    store<u32>(cell, distance, 8);
    found |= 1 << distance;
  }
  return found & ~(1 << beyond);
}

export function rateCells(kind: i32, side: i32, cellCount: i32, count: i32, gradientRows: i32): void {
  const zero = addressOf(zeroRow), scratch = addressOf(scratchRow);
  const end = cells + <usize>cellCount * CELL, stride = <usize>(count + 2) * ENTRY;
  for (let cell = cells, first = list; cell < end; cell += CELL, first += stride) store<usize>(cell, append(first, contextRows + side), 12);
  memory.fill(results, 0, <usize>cellCount << 2);
  for (let index = 0; index < count; index++) {
    const other = pieceAt(index);
    const beyond = <u32>select(friendRange, enemyRange, sideOf(other) == side) + 1;
    let found = measure(other, end, beyond);
    if (found == 0) continue;
    // What two pieces mean to each other depends on their distance alone, so many cells share it. A memo has the row
    // that the piece sees, and what the other gains.
    const row = addressOf(rowOf(other)), gradient = addressOf(gradientRows + sideOf(other));
    const alone = dotRectified(row, zero, gradient);
    for (; found != 0; found &= found - 1) {
      const distance = ctz(found), memo = memos + <usize>distance * ENTRY;
      store<i32>(memo, pairRow(kind, kindOf(other), distance));
      store<f32>(memo, dotRectified(row, addressOf(pairRow(kindOf(other), kind, distance)), gradient) - alone, 4);
    }
    store<f32>(memos + <usize>beyond * ENTRY, 0, 4);
    for (let cell = cells, result = results; cell < end; cell += CELL, result += 4) {
      const distance = load<u32>(cell, 8), memo = memos + <usize>distance * ENTRY, entry = load<usize>(cell, 12);
      append(entry, load<i32>(memo));
      store<usize>(cell, entry + <usize>(distance < beyond) * ENTRY, 12);
      store<f32>(result, load<f32>(result) + load<f32>(memo, 4));
    }
  }
  for (let cell = cells, first = list, result = results; cell < end; cell += CELL, first += stride, result += 4) {
    sumList(first, load<usize>(cell, 12), addressOf(load<i32>(cell, 4)), scratch);
    store<f32>(result, load<f32>(result) + dotRectified(scratch, zero, addressOf(gradientRows + side)));
  }
}
