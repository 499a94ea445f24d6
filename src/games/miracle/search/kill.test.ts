import { expect, it } from "vitest";
import { apply } from "../engine/apply.ts";
import { refusalOf } from "../engine/refusal.ts";
import { setUpBoard } from "../sdk/set-up.ts";
import { findKill } from "./kill.ts";

const besieger = { camp: 0, type: "Swordsman", level: 2, pos: [6, -6, 0] };
const archer = { camp: 0, type: "Archer", pos: [4, -4, 0] };

// Each row: the most hp that can be taken, and the artifact and units that take it.
it.each([
  ["plain attacks", 5, "InfernoFlame", [besieger, archer]],
  ["HolyLight on both", 9, "HolyLight", [besieger, archer]],
  [
    "a Priest that walks up",
    7,
    "InfernoFlame",
    [besieger, archer, { camp: 0, type: "Priest", pos: [1, -4, 3] }],
  ],
  ["WindBlessing after a blow", 8, "WindBlessing", [besieger]],
  ["WindBlessing after a move", 14, "WindBlessing", [besieger, { ...besieger, level: 3, pos: [4, -7, 3] }]],
])("finds the kill by %s, and none with 1 hp more", (_, hp, artifact, units) => {
  const board = (enemyHp) =>
    setUpBoard({
      round: 40,
      decks: [`${artifact}:Archer/Swordsman/Priest`],
      units,
      miracleHp: [30, enemyHp],
    });
  const state = board(hp);
  for (const action of findKill(state).actions) {
    expect(refusalOf(state, action)).toBeUndefined();
    apply(state, action);
  }
  expect(state.miracleHp(1)).toBe(0);
  expect(findKill(board(hp + 1))).toBeUndefined();
});
