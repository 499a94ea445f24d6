import { expect, test } from "vitest";
import { extendKey, Hasher } from "./hash.ts";
import { Random } from "./random.ts";

// With only 32 good bits, this many keys would collide about ten times.
const COUNT = 300_000;

test("keys that differ only in their low or high bits, or in their step, stay apart", () => {
  const random = new Random(1);
  const keys = new Set();
  for (let index = 0; index < COUNT; index++) {
    const bits = index * 8192 + random.below(8192);
    keys.add(extendKey(bits, index % 2)).add(extendKey(-1 - bits * 2 ** 20, 0));
  }
  expect(keys.size).toBe(2 * COUNT);
});

test("boards that differ in a few cells stay apart, and a copy has the same key", () => {
  const hasher = new Hasher();
  const keys = new Set();
  const board = new Array(19);
  for (let index = 0; index < COUNT; index++) {
    for (let cell = 0; cell < board.length; cell++) board[cell] = ((index >> cell) & 1) - 1;
    keys.add(hasher.hash(board));
  }
  expect(keys.size).toBe(COUNT);
  const state = { cells: new Float32Array([0.5]), names: new Map([["a", [null]]]) };
  expect(hasher.hash(structuredClone(state))).toBe(hasher.hash(state));
});
