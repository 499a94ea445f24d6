import { join } from "node:path";
import { resolveBots } from "../src/cli/bots.ts";
import { installBot, playMatch } from "../src/judger/index.ts";
import { type Benchmark, compare, report } from "./benchmark.ts";

const GAMES = 10;
const BUSY_BOARD = 20;
const GOAL_MS = 5;

/** The template's turns on a busy board, as the judger times them: a fresh process, and every round trip. */
const benchmark: Benchmark = async () => {
  const { game, data, bots } = await resolveBots(
    [join(import.meta.dirname, "../template/behaviours"), "rush"],
    {},
  );
  const entrants = await Promise.all(
    bots.map(async (bot) => ({ launch: await installBot(bot, { game, data }) })),
  );
  const times: number[] = [];
  for (let seed = 0; seed < GAMES; seed++) {
    const sent: string[] = [];
    const { seats } = await playMatch({
      game,
      setup: { seed, data, openingTurns: 1 },
      entrants,
      onMessage: (seat, direction, text) => seat === 0 && direction === "to" && sent.push(text),
    });
    const busy = sent.map((text) => JSON.parse(text)).filter(({ map }) => map?.units.length >= BUSY_BOARD);
    const rounds = new Set(busy.map(({ round }) => round));
    times.push(...seats[0].turns.filter(({ round }) => rounds.has(round)).map(({ ms }) => ms));
  }
  times.sort((a, b) => a - b);
  compare({
    what: `the mean of ${times.length} turns with ${BUSY_BOARD} units or more`,
    unit: "ms",
    ours: times.reduce((sum, ms) => sum + ms) / times.length,
    peer: "the limit",
    theirs: GOAL_MS,
    better: "lower",
    goal: 1,
  });
  report("the median", times[times.length >> 1], "ms");
  report("the slowest", times[times.length - 1], "ms");
};

export default benchmark;
