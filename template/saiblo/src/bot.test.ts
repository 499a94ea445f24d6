import { playGame } from "miracle-kit/game";
import { expect, test } from "vitest";
import { think } from "./bot.ts";
import game from "./game.ts";

test("the bot plays a whole game with no error, and the rules keep their promises", () => {
  expect(playGame(game, [think, "random"], { nodes: 10 }).winner).toBeDefined();
});
