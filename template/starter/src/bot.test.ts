import { playTurn, setUpBoard, textBoard } from "miracle-kit";
import { expect, test } from "vitest";
import { Bot } from "./bot.ts";

test("shoots the enemy that it can kill", () => {
  const board = setUpBoard({
    units: [
      { camp: 0, type: "Archer", level: 2, pos: [-4, 4, 0] },
      { camp: 1, type: "Swordsman", pos: [-1, 4, -3] },
      { camp: 1, type: "Swordsman", level: 3, pos: [-4, 0, 4] },
    ],
  });
  // With a budget in nodes, the bot plays the same turn on every machine.
  const { state } = playTurn(new Bot(), board, { nodes: 50 });
  expect(state.kills(0), textBoard(state)).toBe(1);
});
