import { playTurn, setUpBoard, textBoard } from "miracle-kit";
import { expect, test } from "vitest";
import { Bot } from "./bot.ts";

// A node budget gives the same turn on every machine, and does not run out while you sit at a breakpoint.
const budget = { nodes: 500 };

test("takes the miracle when it can", () => {
  const board = setUpBoard({
    round: 40,
    miracleHp: [30, 5],
    units: [
      { camp: 0, type: "Swordsman", level: 2, pos: [6, -6, 0] },
      { camp: 0, type: "Archer", pos: [4, -4, 0] },
      { camp: 1, type: "Archer", pos: [5, -6, 1] },
    ],
  });
  const { state } = playTurn(new Bot(), board, budget);
  expect(state.miracleHp(1), textBoard(state)).toBe(0);
});

// To turn a bad move into a test like this one, press "Save position" in the viewer.
test("kills the Swordsman that would end the game", () => {
  const position = new URL("last-stand.position.json", import.meta.url);
  const { refusals, state } = playTurn(new Bot(), position, budget);
  expect(refusals).toEqual([]);
  expect(state.kills(1), textBoard(state)).toBeGreaterThanOrEqual(3);
});
