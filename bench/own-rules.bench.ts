/** How much of an arena's CPU time is the bots' thinking, when a turn is very short. Linux only. */
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { arenaIn, inFolder } from "./arena-runs.ts";
import { type Benchmark, compare, report } from "./benchmark.ts";

const TEMPLATES = join(import.meta.dirname, "../template");
/** The games of each template, for about 20 seconds. Starting and compiling are counted too. */
const RUNS = { saiblo: 3000, snakego: 40, antwar: 40 };

/** Preloaded into each bot. It sums the CPU time of `think` over games, which a bot itself could not. */
const meter = (file: string): string => `
const [{ appendFileSync }, { cpuUsage }] = [require("node:fs"), process];
let [calls, microseconds] = [0, 0];
globalThis[Symbol.for("metered")] = (think) => (state, turn) => {
  const before = cpuUsage();
  const choice = think(state, turn);
  const { user, system } = cpuUsage(before);
  microseconds += user + system;
  if (++calls % 64 === 0) {
    appendFileSync(${JSON.stringify(file)}, microseconds + "\\n");
    microseconds = 0;
  }
  return choice;
};`;

async function thinkingShare(folder: string, template: string, games: number): Promise<void> {
  cpSync(join(TEMPLATES, template), folder, { recursive: true });
  const [main, preload, sums] = ["src/main.ts", "meter.cjs", "sums.txt"].map((name) => join(folder, name));
  const metered = 'runBot(game, globalThis[Symbol.for("metered")](think))';
  writeFileSync(main, readFileSync(main, "utf8").replace("runBot(game, think)", metered));
  writeFileSync(preload, meter(sums));
  const args = [".", ".", "--no-logic", "--think-ms", "1", "--games", `${games}`];
  const { ownCpu, botsCpu } = await arenaIn(folder, args, { NODE_OPTIONS: `--require ${preload}` });

  const lines = readFileSync(sums, "utf8").split("\n");
  const thinking = lines.reduce((sum, line) => sum + Number(line), 0) / 1e6;
  compare({
    what: `thinking, in ${games} games of the ${template} template at 1 ms a turn`,
    unit: "CPU seconds",
    ours: thinking,
    peer: "all processes",
    theirs: ownCpu + botsCpu,
    better: "higher",
    goal: 0.8,
  });
  report("  a game's thinking", (1000 * thinking) / games, "CPU ms");
  report("  the rest of its bots' work", (1000 * (botsCpu - thinking)) / games, "CPU ms");
  report("  the arena's own, with the referee", (1000 * ownCpu) / games, "CPU ms");
}

const benchmark: Benchmark = async () => {
  for (const [template, games] of Object.entries(RUNS))
    await inFolder((folder) => thinkingShare(folder, template, games));
};

export default benchmark;
