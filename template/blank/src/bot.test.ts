import { playTurn, setUpBoard } from "miracle-kit";
import { expect, test } from "vitest";
import { Bot } from "./bot.ts";

test("finishes its turn with no operation refused", () => {
  const board = setUpBoard({
    round: 10,
    units: [
      { camp: 0, type: "Swordsman", pos: [-4, 4, 0] },
      { camp: 1, type: "Archer", pos: [-3, 4, -1] },
    ],
  });
  const { refusals, state } = playTurn(new Bot(), board);
  expect(refusals).toEqual([]);
  expect(state.round).toBe(11);
});
