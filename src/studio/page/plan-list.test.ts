import { expect, it } from "vitest";
import { WIN } from "../../search/scores.ts";
import { scoreText } from "./plan-list.ts";
import { WORDS } from "./words.ts";

const texts = (plans, depth = 2) => plans.map((_, index) => scoreText({ depth, plans }, index, WORDS.en));

it("shows a bound as a bound, also in the release's notes, which do not say", () => {
  expect(texts([{ score: 1.5 }, { score: 0.004 }, { score: -2, exact: true }])).toEqual([
    "+1.5",
    "≤ +0.004",
    "-2",
  ]);
});

it("shows a chance only if the bot gave one, and never rounds it to a certainty", () => {
  const plans = [
    { score: 9, chance: 0.999 },
    { score: 1, chance: 0.731 },
    { score: 0, chance: 0.5, exact: true },
  ];
  expect(texts(plans)).toEqual([">99%", "≤ 73%", "50%"]);
});

it("never shows a rejected plan with a higher number than the chosen one", () => {
  const plans = [0.971, 0.9705, 0.99, 0.001].map((chance) => ({ score: 1, chance }));
  expect(texts(plans)).toEqual(["97%", "≤ 97%", "≤ 97%", "<1%"]);
});

it("has words for the end of the game, and no number for what was not rated", () => {
  const plans = [{ score: WIN - 1 }, { score: WIN - 3 }, { score: 2 - WIN }, { score: null }];
  expect(texts(plans)).toEqual(["sees a win", "–", "sees a loss", "–"]);
  expect(texts([{ score: 0 }], 0)).toEqual(["not rated"]);
});
