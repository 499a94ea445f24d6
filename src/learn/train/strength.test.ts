import { expect, it } from "vitest";
import { Random } from "../../search/random.ts";
import { textReport } from "./report.ts";
import { Strength } from "./strength.ts";

/** Follows weights that gain `eloPerLesson`, in games that luck and the true gap decide. */
async function follow(eloPerLesson) {
  const random = new Random(3);
  const strength = new Strength({ elo: 0 });
  const thread = {
    async call(_, { weights, opponent }) {
      const chance = 1 / (1 + 10 ** ((opponent.elo - weights.elo) / 400));
      return Number(random.next() < chance) + Number(random.next() < chance);
    },
  };
  for (let lesson = 1; lesson <= 100; lesson++)
    await strength.measure(thread, { elo: lesson * eloPerLesson }, 200 * lesson, lesson);
  const { points, isFlat } = strength;
  return { points, text: textReport({ points, flat: isFlat, changes: [], written: true }, false) };
}

it("says that a run with no gain is flat", async () => {
  expect((await follow(0)).text).toContain("This run was flat");
});

it("follows a gain far beyond what games against the start could tell", async () => {
  const { points, text } = await follow(12);
  const { games, elo } = points.at(-1);
  expect(Math.abs(elo - 12 * games)).toBeLessThan(300);
  expect(text).not.toContain("flat");
});
