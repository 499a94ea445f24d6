import { playGame, playRound, sketchSituation } from "miracle-kit/tetris";
import { expect, test } from "vitest";
import { play } from "./bot.ts";

test("clears four rows when the I comes", () => {
  const own = `
    #########.
    #########.
    #########.
    #########.`;
  const steps = playRound(play, sketchSituation({ piece: "I", nextPiece: "O", own, opponent: "" }));
  expect(steps).toEqual([[0, 9]]);
});

test("tucks a piece under an overhang", () => {
  const own = `
    ###.......
    #.....####
    #.....####`;
  const steps = playRound(play, sketchSituation({ piece: "O", nextPiece: "O", own, opponent: "" }));
  expect(steps.length).toBe(2);
  expect(steps[1]).toEqual([0, 1]);
});

test.each(["staggered", "one-hole"] as const)("beats El-Tetris with %s garbage", (garbage) => {
  const seeds = [1, 2, 3, 4, 5];
  const wins = seeds.filter((seed) => playGame([play, "el-tetris"], { seed, garbage }).winner === 0);
  expect(wins.length).toBeGreaterThanOrEqual(4);
});
