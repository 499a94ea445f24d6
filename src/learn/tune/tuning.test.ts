import { join } from "node:path";
import { expect, test } from "vitest";
import { simulatedRun } from "../../../test/support/arena.ts";
import { scratchFolder } from "../../../test/support/commands.ts";
import { scoreOfElo, sum } from "../../arena/statistics/pentanomial.ts";
import { Random } from "../../search/random.ts";
import { rankOptions } from "./options.ts";
import { Spsa } from "./spsa.ts";

/** Each weight costs 400 Elo a whole range away from its best value, 30. */
const eloOf = (values) => -sum(Object.values(values).map((value) => 400 * ((value - 30) / 100) ** 2));

function meanEloAfterTuning(starts) {
  const parameters = Object.fromEntries(starts.map((value, at) => [`w${at}`, { value, min: 0, max: 100 }]));
  const runs = Array.from({ length: 10 }, (_, seed) => {
    const random = new Random(seed);
    const spsa = new Spsa(parameters, seed);
    for (let pair = 0; pair < 300; pair++) {
      const [plus, minus] = spsa.probes(pair);
      expect(Object.values(plus).every((value) => value >= 0 && value <= 100)).toBe(true);
      const game = () => (random.next() < scoreOfElo(eloOf(plus) - eloOf(minus)) ? 2 : 0);
      spsa.learn(pair, game() + game());
    }
    return eloOf(spsa.best());
  });
  return sum(runs) / runs.length;
}

test("600 simulated games win back nine tenths of the 1,200 Elo that twelve bad weights lose", () => {
  expect(meanEloAfterTuning(Array(12).fill(80))).toBeGreaterThan(-120);
});

test("fixing five bad weights (-980 Elo) does not spoil a hundred good ones", () => {
  expect(meanEloAfterTuning([...Array(5).fill(100), ...Array(100).fill(30)])).toBeGreaterThan(-250);
});

test("halving finds the best decks among 80", async () => {
  const random = new Random(1);
  const values = Array.from({ length: 80 }, (_, option) => `${option}`);
  const play = ({ seats: [first, second] }) => ({
    winner: Number(random.next() > scoreOfElo(10 * (first.name - second.name))),
  });
  const run = simulatedRun(play, { seed: 1, openingTurns: 2 }, { deck: { values } });
  const { decks } = await rankOptions(run, {
    bot: { bot: "" },
    games: 2000,
    out: join(scratchFolder(), "d"),
  });
  const strengths = decks.map(({ deck }) => Number(deck));
  expect(sum(strengths.slice(0, 5)) / 5).toBeGreaterThan(68);
  expect(sum(strengths.slice(40)) / 40).toBeLessThan(26);
});
