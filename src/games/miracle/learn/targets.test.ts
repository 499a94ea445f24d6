import { expect, it } from "vitest";
import { Bot } from "../../../../template/miracle/src/bot.ts";
import { fittingWeights } from "../../../network/model.ts";
import { Random } from "../../../search/random.ts";
import { ALL_DECKS } from "../cards/deck.ts";
import { isOver } from "../engine/outcome.ts";
import { newGame } from "../engine/turn.ts";
import { shapeOfFeatures } from "../network/feature-set.ts";
import { setUpBoard } from "../sdk/set-up.ts";
import { playPracticeGame } from "./practice-game.ts";
import { StyledNetwork } from "./style.ts";
import { targetsOf } from "./targets.ts";

/** The targets of rounds 97 and 98 in a game that camp 0 wins by 10 hp. */
function targets(isBest) {
  const [before, last] = [97, 98].map((round) => setUpBoard({ round }));
  const turns = [
    { end: before, bestRating: 0, isBest: true },
    { end: last, bestRating: 0.5, isBest },
  ];
  return targetsOf({ turns, end: setUpBoard({ round: 99, miracleHp: [10, 0] }) }, 0);
}

it("passes the result back through a best turn, and not through a worse one", () => {
  expect(targets(true)).toEqual([expect.closeTo(-(0.6 * 1.8 + 0.4 * 0.5)), expect.closeTo(1.8)]);
  expect(targets(false)).toEqual([-0.5, expect.closeTo(1.8)]);
});

it("plays worse turns in a style, and learns from the best as the plain network rates it", () => {
  const bot = new Bot();
  const network = new StyledNetwork(bot.features, fittingWeights(shapeOfFeatures(bot.features), bot.model));
  const random = new Random(3);
  const player = { network, random, maker: bot.createTurnMaker(network, random) };
  const { turns, end } = playPracticeGame(player, newGame([ALL_DECKS[0], ALL_DECKS[41]]), 2);
  expect(isOver(end)).toBe(true);
  const regrets = (wanted) =>
    turns.filter(({ isBest }) => isBest === wanted).map((turn) => turn.bestRating - network.rate(turn.end));
  expect(Math.max(...regrets(true).map(Math.abs))).toBeLessThan(1e-4);
  expect(Math.min(...regrets(false))).toBeGreaterThan(-1e-4);
  expect(Math.max(...regrets(false))).toBeGreaterThan(0.05);
});
