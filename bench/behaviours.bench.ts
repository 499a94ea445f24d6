import { join } from "node:path";
import { installBot } from "../src/bots/install.ts";
import { resolveBots } from "../src/bots/resolve/resolve.ts";
import { playTurn, type State } from "../src/games/miracle/index.ts";
import { fromMessage } from "../src/games/miracle/protocol/rebuild.ts";
import { playMatch } from "../src/judger/match.ts";
import { Bot } from "../template/behaviours/src/bot.ts";
import { type Benchmark, compare, rate, report } from "./benchmark.ts";

const GAMES = 10;
const BUSY_BOARD = 20;
const GOAL_MS = 5;

/** Whole turns of the template in this process, once it is warm, with the judger's work on each operation. */
function warmTurnMs(boards: readonly State[]): number {
  return 1000 / rate(() => boards.map((board) => playTurn(new Bot(), board)).length);
}

/** The template's turns on a busy board. The judger's clock also sees a fresh process, and the pipes. */
const benchmark: Benchmark = async () => {
  const { game, data, bots } = await resolveBots(
    [join(import.meta.dirname, "../template/behaviours"), "rush"],
    {},
  );
  const seatedBots = await Promise.all(
    bots.map(async (bot) => ({ launch: await installBot(bot, { game, data }) })),
  );
  const times: number[] = [];
  const boards: State[] = [];
  for (let seed = 0; seed < GAMES; seed++) {
    const sent: string[] = [];
    const { seats } = await playMatch({
      game,
      setup: { seed, data, openingTurns: 1 },
      seatedBots,
      onMessage: (seat, direction, text) => seat === 0 && direction === "to" && sent.push(String(text)),
    });
    const busy = sent.map((text) => JSON.parse(text)).filter(({ map }) => map?.units.length >= BUSY_BOARD);
    boards.push(
      ...busy
        .filter(({ round }, index) => round !== busy[index - 1]?.round)
        .map((message) => fromMessage(message)),
    );
    const rounds = new Set(busy.map(({ round }) => round));
    times.push(...seats[0].turns.filter(({ round }) => rounds.has(round)).map(({ ms }) => ms));
  }
  times.sort((a, b) => a - b);
  const limit = { unit: "ms", peer: "the limit", theirs: GOAL_MS, better: "lower", goal: 1 } as const;
  compare({
    ...limit,
    what: `a turn with ${BUSY_BOARD} units or more, in CPU time`,
    ours: warmTurnMs(boards),
  });
  compare({
    ...limit,
    what: `the median of those ${times.length} on the judger's clock`,
    ours: times[times.length >> 1],
  });
  report("the slowest", times[times.length - 1], "ms");
};

export default benchmark;
