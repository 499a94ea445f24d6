import { expect, it } from "vitest";
import { Bot } from "../../../../template/miracle/src/bot.ts";
import { setUpBoard } from "../sdk/set-up.ts";
import { playTurn } from "../sdk/testing.ts";

const firstGuess = (units) => playTurn(new Bot(), setUpBoard({ round: 30, units }), { nodes: 1 });

it("brings a Priest first when its aura makes a hit kill", () => {
  const { state, operations } = firstGuess([
    { camp: 0, type: "Archer", level: 3, pos: [-3, 6, -3] },
    { camp: 0, type: "Priest", pos: [-7, 4, 3] },
    { camp: 1, type: "Swordsman", level: 2, pos: [0, 3, -3] },
  ]);
  expect(operations.slice(0, 2).map(({ operation_type }) => operation_type)).toEqual(["move", "attack"]);
  expect(state.armySize(1)).toBe(0);
});
