/** Whole runs on made-up games, of bots that lose some share of them in one and the same way. */
import { describe, expect, test, vi } from "vitest";
import { simulatedRun } from "../../test/support/arena.ts";
import { playArena } from "./arena.ts";
import { randomFor } from "./play/pairs.ts";
import { summarise } from "./report/summary.ts";
import { scoreOfElo } from "./statistics/pentanomial.ts";
import { ERROR_RATE } from "./statistics/sprt.ts";

// Thousands of runs would spend their time on the disk.
vi.mock("./storage/results-file.ts", () => ({
  defaultPath: () => "",
  ResultsFile: class {
    open = () => [];
    add() {}
    close() {}
  },
}));

const bots = ["new", "old"].map((name) => ({ name, bot: name, settings: {} }));

/** In `share` of its games the new bot gets `points`, always by the same moves. `bySeed` ties a pair's games. */
const HABITS = {
  "crashes early": { share: 0.4, points: 0, bySeed: true, trouble: "crashes" },
  "times out": { share: 0.2, points: 0, bySeed: false, trouble: "timeouts" },
  "repeats a win": { share: 0.45, points: 1, bySeed: false },
};

/** In its other games the new bot is just so strong that it is worth `elo` in all. */
async function simulate({ share, points, bySeed, trouble }, elo, conditions, options) {
  const otherScore = (scoreOfElo(elo) - share * points) / (1 - share);
  const play = ({ leg, setup: { seed } }) => {
    if (randomFor(seed, bySeed ? 0 : leg, 1).next() >= share) {
      return { winner: randomFor(seed, leg, 2).next() < otherScore ? leg : 1 - leg };
    }
    const troubles = [0, 1].map((seat) => (trouble && seat === leg ? { [trouble]: 1 } : {}));
    return { winner: points ? leg : 1 - leg, fingerprint: "alike", troubles };
  };
  return summarise(await playArena(simulatedRun(play, conditions), { bots, ...options }));
}

async function shareOf(runs, happens) {
  let count = 0;
  for (let seed = 0; seed < runs; seed++) count += Number(await happens({ seed, openingTurns: 2 }));
  return count / runs;
}

describe.each(Object.entries(HABITS))("a bot that %s", (name, habit) => {
  test("has its true Elo in the interval 95 times in 100", async () => {
    const covered = await shareOf(600, async (conditions) => {
      const {
        bots: [{ low, high }],
        ratedGames,
      } = await simulate(habit, 35, conditions, { games: 100 });
      expect(ratedGames).toBe(100);
      return low <= 35 && 35 <= high;
    });
    console.log(`${name}: covered ${covered}`);
    // 0.027 is three standard errors of the simulation itself.
    expect(Math.abs(covered - 0.95)).toBeLessThan(0.027);
  });

  test.each([
    { elo: -20, wrong: "accepted" },
    { elo: 60, wrong: "rejected" },
  ])("is $wrong at $elo Elo one time in twenty", async ({ elo, wrong }) => {
    const errors = await shareOf(600, async (conditions) => {
      const { sprt } = await simulate(habit, elo, conditions, { sprtBounds: { low: -20, high: 60 } });
      return sprt.verdict === wrong;
    });
    console.log(`${name}: ${wrong} ${elo} Elo in ${errors} of the tests`);
    expect(Math.abs(errors - ERROR_RATE)).toBeLessThan(0.027);
  });

  test("is rated by its score without openings too", async () => {
    const {
      bots: [{ wins, elo }],
    } = await simulate(habit, 35, { seed: 1, openingTurns: 0 }, { games: 200 });
    expect(scoreOfElo(elo)).toBeCloseTo(wins / 200);
  });
});
