import { cubeDistance, playTurn, posOf, setUpBoard, textBoard } from "miracle-kit";
import { expect, test } from "vitest";
import { Bot } from "./bot.ts";

const BARRACK = [0, 5, -5] as const;
const decks = ["InfernoFlame:Archer/Swordsman/VolcanoDragon"];

test("takes the barrack next to home", () => {
  const board = setUpBoard({ decks, units: [{ camp: 0, type: "Archer", pos: [-3, 5, -2] }] });
  const { state } = playTurn(new Bot(), board);
  expect(state.holder(3), textBoard(state)).toBe(0);
});

test("pulls a wounded unit back rather than let it chase", () => {
  const board = setUpBoard({
    decks,
    units: [
      { camp: 0, type: "Swordsman", pos: [5, 0, -5], level: 3, hp: 1 },
      { camp: 0, type: "Archer", pos: BARRACK },
      { camp: 1, type: "Archer", pos: [6, -3, -3] },
    ],
  });
  const { state } = playTurn(new Bot(), board);
  const wounded = posOf(state.cell(state.findUnit(3)));
  expect(cubeDistance(wounded, BARRACK), textBoard(state)).toBeLessThan(5);
});
