/** How much of an arena on a project's own rules goes to the bots' thinking. */
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { arenaIn, inFolder } from "./arena-runs.ts";
import { type Benchmark, compare, report } from "./benchmark.ts";

const GAMES = 1000;

/** The template's bot, which adds the milliseconds of each search to a file. */
const timedBot = (file: string): string => `
import { appendFileSync } from "node:fs";
import { runBot } from "miracle-kit/game";
import { think } from "./bot.ts";
import game from "./game.ts";

runBot(game, (state, turn) => {
  const before = performance.now();
  const choice = think(state, turn);
  appendFileSync(${JSON.stringify(file)}, performance.now() - before + " ");
  return choice;
});`;

async function searchShare(folder: string): Promise<void> {
  const [project, log] = [join(folder, "bot"), join(folder, "times")];
  cpSync(join(import.meta.dirname, "../template/saiblo"), project, { recursive: true });
  writeFileSync(join(project, "src/main.ts"), timedBot(log));
  const args = ["bot", "bot", "--no-logic", "--think-ms", "1", "--games", `${GAMES}`, "--concurrency", "1"];
  const { ownCpu, botsCpu, seconds } = await arenaIn(folder, args);
  const times = readFileSync(log, "utf8").split(" ").map(Number);
  compare({
    what: "Kalah's searches at 1 ms a turn",
    unit: "seconds",
    ours: times.reduce((sum, time) => sum + time) / 1000,
    peer: "the CPU time of the arena and its bots",
    theirs: ownCpu + botsCpu,
    better: "higher",
    goal: 0.8,
  });
  report("the arena's own process in that run", ownCpu, "CPU seconds");
  report("its speed", (60 * GAMES) / seconds, "games a minute");
}

const benchmark: Benchmark = () => inFolder(searchShare);

export default benchmark;
