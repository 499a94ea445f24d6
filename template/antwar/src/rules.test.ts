import { Random } from "miracle-kit/game";
import { expect, test } from "vitest";
import { BASES, cellAt, distance, PATHS, STEPS } from "./board.ts";
import { allows, END, type Move, moves, play, winner } from "./rules.ts";
import { copy, ROUNDS, start } from "./state.ts";
import { EMP } from "./units.ts";

test("each step leads to a neighbour, and the bases are 14 steps apart", () => {
  for (const from of PATHS) for (const { cell } of STEPS[0][from]) expect(distance(from, cell)).toBe(1);
  expect(distance(BASES[0], BASES[1])).toBe(14);
});

test("a tower takes one operation a round, and is sold for four fifths", () => {
  const cell = cellAt(4, 9);
  const sell: Move = { kind: "downgrade", cell };
  const state = play(start(1n), { kind: "build", cell });
  expect(allows(state, sell)).toBe(false);
  for (const move of [END, END, sell]) play(state, move);
  expect(state.sides[0]).toMatchObject({ towers: [], coins: 50 - 15 + 1 + 12 });
});

test("nothing is built under an EMP", () => {
  const state = start(1n);
  state.sides[0].coins = 150;
  play(play(state, { kind: "weapon", weapon: EMP, cell: BASES[1] }), END);
  expect(allows(state, { kind: "build", cell: cellAt(13, 9) })).toBe(false);
  expect(allows(state, { kind: "build", cell: cellAt(12, 9) })).toBe(true);
});

test("equal bases are decided by kills, and then by fewer super weapons", () => {
  const state = { ...start(1n), round: ROUNDS };
  state.sides[0].weaponsUsed = 1;
  expect(winner(state)).toBe(1);
  state.sides[0].kills = 1;
  expect(winner(state)).toBe(0);
});

test("play on a copy leaves the state as it is", () => {
  const random = new Random(1);
  let state = start(2n);
  for (const side of state.sides) side.coins = 2000;
  for (let count = 0; count < 200; count++) {
    const before = JSON.stringify(state);
    const next = play(copy(state), count % 2 ? END : random.pick(moves(state)));
    expect(JSON.stringify(state)).toBe(before);
    state = next;
  }
});
