/**
 * Arithmetic on rows of `width` floats, four at a time. The memory begins with a table of such rows. A list is a run
 * of entries, each a row's number and an amount.
 */

/** A multiple of 8. */
@external("env", "width") export declare const width: i32;

export const ENTRY: usize = 8;
export const LANES: usize = 16;

@inline export function rowBytes(): usize {
  return <usize>width << 2;
}

@inline export function addressOf(row: i32): usize {
  return <usize>row * rowBytes();
}

@inline export function relu(vector: v128): v128 {
  return f32x4.pmax(vector, f32x4.splat(0));
}

@inline export function total(vector: v128): f32 {
  const halves = f32x4.add(vector, f32x4.shuffle(vector, vector, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

@inline export function plusTimes(sum: v128, vector: v128, factor: v128): v128 {
  return f32x4.add(sum, f32x4.mul(vector, factor));
}

/** `vectors` is a constant at each call, so the sums stay in registers and the tests vanish. */
@inline function sumColumns(first: usize, end: usize, column: usize, start: usize, target: usize, vectors: i32): void {
  const from = start + column;
  const stride = rowBytes();
  let a = v128.load(from, 0), b = v128.load(from, 16), c = a, d = a, e = a, f = a, g = a, h = a;
  if (vectors > 2) { c = v128.load(from, 32); d = v128.load(from, 48); }
  if (vectors > 4) { e = v128.load(from, 64); f = v128.load(from, 80); }
  if (vectors > 6) { g = v128.load(from, 96); h = v128.load(from, 112); }
  for (let entry = first; entry < end; entry += ENTRY) {
    const at = load<usize>(entry) * stride + column;
    const amount = v128.load32_splat(entry, 4);
    a = plusTimes(a, v128.load(at, 0), amount); b = plusTimes(b, v128.load(at, 16), amount);
    if (vectors > 2) { c = plusTimes(c, v128.load(at, 32), amount); d = plusTimes(d, v128.load(at, 48), amount); }
    if (vectors > 4) { e = plusTimes(e, v128.load(at, 64), amount); f = plusTimes(f, v128.load(at, 80), amount); }
    if (vectors > 6) { g = plusTimes(g, v128.load(at, 96), amount); h = plusTimes(h, v128.load(at, 112), amount); }
  }
  const to = target + column;
  v128.store(to, a, 0); v128.store(to, b, 16);
  if (vectors > 2) { v128.store(to, c, 32); v128.store(to, d, 48); }
  if (vectors > 4) { v128.store(to, e, 64); v128.store(to, f, 80); }
  if (vectors > 6) { v128.store(to, g, 96); v128.store(to, h, 112); }
}

/** target = start + the listed rows, each times its amount. */
export function sumList(first: usize, end: usize, start: usize, target: usize): void {
  let column: usize = 0;
  for (; column + 8 * LANES <= rowBytes(); column += 8 * LANES) sumColumns(first, end, column, start, target, 8);
  const rest = rowBytes() - column;
  if (rest == 6 * LANES) sumColumns(first, end, column, start, target, 6);
  else if (rest == 4 * LANES) sumColumns(first, end, column, start, target, 4);
  else if (rest == 2 * LANES) sumColumns(first, end, column, start, target, 2);
}

/** target += amount * row */
@inline export function addScaled(target: usize, row: usize, amount: f32): void {
  const factor = f32x4.splat(amount);
  for (let at: usize = 0, end = rowBytes(); at < end; at += 2 * LANES) {
    v128.store(target + at, plusTimes(v128.load(target + at), v128.load(row + at), factor));
    v128.store(target + at, plusTimes(v128.load(target + at, 16), v128.load(row + at, 16), factor), 16);
  }
}

/** target = start + amount * relu(row) */
@inline export function addRectified(target: usize, start: usize, row: usize, amount: f32): void {
  const factor = f32x4.splat(amount);
  for (let at: usize = 0, end = rowBytes(); at < end; at += 2 * LANES) {
    v128.store(target + at, plusTimes(v128.load(start + at), relu(v128.load(row + at)), factor));
    v128.store(target + at, plusTimes(v128.load(start + at, 16), relu(v128.load(row + at, 16)), factor), 16);
  }
}

/** target = amount * row, where `gate` is above 0, and 0 elsewhere. */
@inline export function copyGated(target: usize, row: usize, gate: usize, amount: f32): void {
  const factor = f32x4.splat(amount);
  for (let at: usize = 0, end = rowBytes(); at < end; at += LANES) {
    const isOpen = f32x4.gt(v128.load(gate + at), f32x4.splat(0));
    v128.store(target + at, v128.and(isOpen, f32x4.mul(v128.load(row + at), factor)));
  }
}

@inline export function dot(row: usize, other: usize): f32 {
  let even = f32x4.splat(0), odd = even;
  for (let at: usize = 0, end = rowBytes(); at < end; at += 2 * LANES) {
    even = plusTimes(even, v128.load(row + at), v128.load(other + at));
    odd = plusTimes(odd, v128.load(row + at, 16), v128.load(other + at, 16));
  }
  return total(f32x4.add(even, odd));
}

/** relu(row + added) · weights */
@inline export function dotRectified(row: usize, added: usize, weights: usize): f32 {
  let even = f32x4.splat(0), odd = even;
  for (let at: usize = 0, end = rowBytes(); at < end; at += 2 * LANES) {
    even = plusTimes(even, relu(f32x4.add(v128.load(row + at), v128.load(added + at))), v128.load(weights + at));
    odd = plusTimes(odd, relu(f32x4.add(v128.load(row + at, 16), v128.load(added + at, 16))), v128.load(weights + at, 16));
  }
  return total(f32x4.add(even, odd));
}
