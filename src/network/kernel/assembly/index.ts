/**
 * The network's passes, in AssemblyScript. `npm run kernel` compiles them to ../binary.ts. ../kernel.ts describes each
 * export, and ../../layout.ts the layers. Only plain IEEE operations are used, so every machine gives the same bits.
 */
import { pieceAt, rowOf, sideOf } from "./board";
import { addRectified, addressOf, addScaled, copyGated, dot, dotRectified, ENTRY, rowBytes, sumList, width } from "./rows";

export { cells, contextRows, distanceCount, distances, enemyRange, friendRange, list, memos, near, pairRowsStart, pairs, pieces } from "./board";
export { rateCells, refresh, show } from "./board";

@external("env", "pools") declare const pools: i32;
@external("env", "outputs") declare const outputs: i32;
// Rows of weights. Those of the outputs come first.
@external("env", "poolOutputRows") declare const poolOutputRows: i32;
@external("env", "poolHeadRows") declare const poolHeadRows: i32;
// Rows that are worked in.
@external("env", "zeroRow") declare const zeroRow: i32;
@external("env", "headRow") declare const headRow: i32;
@external("env", "headGradientRow") declare const headGradientRow: i32;
@external("env", "scratchRow") declare const scratchRow: i32;
@external("env", "poolRows") declare const poolRows: i32;
@external("env", "poolGradientRows") declare const poolGradientRows: i32;
@external("env", "accumulatorRows") declare const accumulatorRows: i32;
// Addresses.
@external("env", "input") declare const input: usize;
@external("env", "results") declare const results: usize;
@external("env", "active") declare const active: usize;
@external("env", "squares") declare const squares: usize;

/** In place of a pool: the group's rows go straight to the head. */
const HEAD: i32 = 255;
/** Adagrad's epsilon. */
const LEAST_SQUARES: f32 = 0.5;

/** A bit for each pool that the last input used. */
let usedPools: i32 = 0;
/** `active` lists the pools' numbers that are above 0, each with its row to the head. */
let activeEnd: usize = 0;

// A group is a header and a list. The header has the list's length, the pool, and the group's weight in the pool.
@inline function poolOf(group: usize): i32 { return load<u8>(group); }
@inline function scaleOf(group: usize): f32 { return load<f32>(group, 4); }
@inline function endOf(group: usize): usize { return group + ENTRY * (1 + (load<usize>(group) >> 8)); }
@inline function isUsed(pool: i32): bool { return ((usedPools >> pool) & 1) != 0; }
@inline function poolOutputRow(output: i32, pool: i32): i32 { return poolOutputRows + output * pools + pool; }

export function sumRows(count: usize, target: i32): void {
  sumList(input, input + ENTRY * count, addressOf(zeroRow), addressOf(target));
}

export function addRow(target: i32, row: i32, amount: f32): void {
  addScaled(addressOf(target), addressOf(row), amount);
}

@inline function pool(index: i32, row: i32, scale: f32): void {
  const target = addressOf(poolRows + index);
  addRectified(target, isUsed(index) ? target : addressOf(zeroRow), addressOf(row), scale);
  usedPools |= 1 << index;
}

function listActive(): void {
  let entry = active;
  for (let index = 0; index < pools; index++) {
    if (!isUsed(index)) continue;
    for (let at = index * width, end = at + width, from = addressOf(poolRows); at < end; at++) {
      const amount = load<f32>(from + (<usize>at << 2));
      store<i32>(entry, poolHeadRows + at);
      store<f32>(entry, amount, 4);
      // Without a branch, which would be mispredicted half the time.
      entry += <usize>(amount > 0) * ENTRY;
    }
  }
  activeEnd = entry;
}

export function forward(count: usize, pieceCount: i32, scale: f32): void {
  usedPools = 0;
  for (let index = 0; index < pieceCount; index++) pool(sideOf(pieceAt(index)), rowOf(pieceAt(index)), scale);
  const zero = addressOf(zeroRow), head = addressOf(headRow);
  let headSoFar = zero;
  let accumulator = accumulatorRows;
  for (let group = input; group < input + ENTRY * count; group = endOf(group)) {
    if (poolOf(group) == HEAD) {
      sumList(group + ENTRY, endOf(group), headSoFar, head);
      headSoFar = head;
    } else {
      sumList(group + ENTRY, endOf(group), zero, addressOf(accumulator));
      pool(poolOf(group), accumulator++, scaleOf(group));
    }
  }
  listActive();
  sumList(active, activeEnd, headSoFar, head);
  for (let output = 0; output < outputs; output++) {
    let value = dotRectified(head, zero, addressOf(output));
    for (let index = 0; index < pools; index++) {
      if (isUsed(index)) value += dot(addressOf(poolRows + index), addressOf(poolOutputRow(output, index)));
    }
    store<f32>(results + (<usize>output << 2), value);
  }
}

/** The gradient at the head, and the part of the pools' that does not pass through it. */
function backOutputs(): void {
  const gradient = addressOf(headGradientRow);
  memory.fill(gradient, 0, rowBytes());
  memory.fill(addressOf(poolGradientRows), 0, <usize>pools * rowBytes());
  for (let output = 0; output < outputs; output++) {
    const error = load<f32>(results + (<usize>output << 2));
    addScaled(gradient, addressOf(output), error);
    for (let index = 0; index < pools; index++)
      addScaled(addressOf(poolGradientRows + index), addressOf(poolOutputRow(output, index)), error);
  }
  copyGated(gradient, gradient, addressOf(headRow), 1);
}

@inline function backHead(row: i32): void {
  const at = addressOf(poolGradientRows) + (<usize>(row - poolHeadRows) << 2);
  store<f32>(at, load<f32>(at) + dot(addressOf(row), addressOf(headGradientRow)));
}

export function findPoolGradients(): void {
  backOutputs();
  for (let at = 0; at < pools * width; at++) backHead(poolHeadRows + at);
}

/** One step of Adagrad, with one sum of squares for a whole row. */
@inline function stepRow(row: i32, amount: f32, gradient: usize, square: f32, rate: f32): void {
  const at = squares + (<usize>row << 2);
  const sum = load<f32>(at) + amount * amount * square;
  store<f32>(at, sum);
  addScaled(addressOf(row), gradient, (rate * amount) / sqrt<f32>(sum + LEAST_SQUARES));
}

function stepList(first: usize, end: usize, gradient: usize, rate: f32): void {
  const square = dot(gradient, gradient);
  for (let entry = first; entry < end; entry += ENTRY) stepRow(load<i32>(entry), load<f32>(entry, 4), gradient, square, rate);
}

function stepOutput(row: i32, from: i32, error: f32, rate: f32): void {
  const scratch = addressOf(scratchRow);
  addRectified(scratch, addressOf(zeroRow), addressOf(from), error);
  stepRow(row, 1, scratch, dot(scratch, scratch), rate);
}

export function backward(count: usize, rate: f32): void {
  const scratch = addressOf(scratchRow), headGradient = addressOf(headGradientRow);
  backOutputs();
  for (let entry = active; entry < activeEnd; entry += ENTRY) backHead(load<i32>(entry));
  let accumulator = accumulatorRows;
  for (let group = input; group < input + ENTRY * count; group = endOf(group)) {
    const isHead = poolOf(group) == HEAD;
    if (!isHead) copyGated(scratch, addressOf(poolGradientRows + poolOf(group)), addressOf(accumulator++), scaleOf(group));
    stepList(group + ENTRY, endOf(group), isHead ? headGradient : scratch, rate);
  }
  stepList(active, activeEnd, headGradient, rate);
  for (let output = 0; output < outputs; output++) {
    const error = load<f32>(results + (<usize>output << 2));
    stepOutput(output, headRow, error, rate);
    for (let index = 0; index < pools; index++) {
      if (isUsed(index)) stepOutput(poolOutputRow(output, index), poolRows + index, error, rate);
    }
  }
}
