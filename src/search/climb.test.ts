import { expect, test } from "vitest";
import { climb, type Hill } from "./climb.ts";
import { Random } from "./random.ts";

const GOAL = [3, 1, 4, 1, 5, 9, 2, 6];
const ZEROS = GOAL.map(() => 0);
const lock: Hill<number[]> = {
  vary: (digits, random) => digits.with(random.below(digits.length), random.below(10)),
  rate: (digits) => digits.filter((digit, at) => digit === GOAL[at]).length,
};

test("it reaches the top, and stops there if that is enough", () => {
  expect(climb(lock, ZEROS, { nodes: 2000 })).toEqual({ best: GOAL, value: 8, nodes: 2000 });
  const stopped = climb(lock, ZEROS, { deadline: performance.now() + 60_000, enough: 8 });
  expect(stopped.best).toEqual(GOAL);
  expect(stopped.nodes).toBeLessThan(2000);
});

test("it crosses flat ground", () => {
  const plain: Hill<number> = { vary: (place) => place + 1, rate: (place) => Number(place === 5) };
  expect(climb(plain, 0, { nodes: 10 }).best).toBe(5);
});

test("a rating that gives up below `least` changes nothing", () => {
  const hasty: Hill<number[]> = {
    ...lock,
    rate: (digits, least) => (lock.rate(digits, least) < least ? -Infinity : lock.rate(digits, least)),
  };
  for (let seed = 0; seed < 20; seed++) {
    const run = (hill: Hill<number[]>) => climb(hill, ZEROS, { nodes: 60, random: new Random(seed) });
    expect(run(hasty)).toEqual(run(lock));
  }
});

test("with no time it gives the start, and it names a wrong call", () => {
  expect(climb(lock, ZEROS, { deadline: 0 })).toEqual({ best: ZEROS, value: 0, nodes: 0 });
  expect(() => climb(lock, ZEROS, {})).toThrow("needs a limit");
  expect(() => climb({ ...lock, rate: () => Number.NaN }, ZEROS, { nodes: 1 })).toThrow(
    "rate() returned NaN",
  );
});
