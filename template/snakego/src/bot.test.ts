import { playGame } from "miracle-kit/game";
import { expect, test } from "vitest";
import { cellAt, enclosedBy } from "./board.ts";
import { think } from "./bot.ts";
import game from "./game.ts";
import { scores } from "./rules.ts";

test("a loop encloses the same cells both ways round", () => {
  const ring = [
    [0, 0],
    [1, 0],
    [2, 0],
    [2, 1],
    [2, 2],
    [1, 2],
    [0, 2],
    [0, 1],
  ].map(([x, y]) => cellAt(x, y));
  for (const loop of [ring, ring.toReversed()]) expect(enclosedBy(loop)).toEqual([...loop, cellAt(1, 1)]);
});

test("the bot outgrows a random player", () => {
  const [own, other] = scores(playGame(game, [think, "random"], { nodes: 50, maxRounds: 80 }).state);
  expect(own).toBeGreaterThan(other + 20);
});
