import { playGame } from "miracle-kit/game";
import { expect, test } from "vitest";
import { think } from "./bot.ts";
import game from "./game.ts";
import { scores } from "./rules.ts";

test("the bot keeps its base better than a random player", () => {
  const [own, other] = scores(playGame(game, [think, "random"], { nodes: 40, maxRounds: 160 }).state);
  expect(own).toBeGreaterThan(other + 3);
});
