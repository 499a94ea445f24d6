/** How much of an arena's CPU time goes to the bots' search and the user's rules, when a turn is very short. Linux only. */
import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { arenaIn, inFolder } from "./arena-runs.ts";
import { type Benchmark, compare, report } from "./benchmark.ts";

const TEMPLATES = join(import.meta.dirname, "../template");
/** The games of each template, for a minute or so. Starting and compiling are counted too. */
const RUNS = { saiblo: 3000, snakego: 120, antwar: 100 };
const METER = 'globalThis[Symbol.for("meter")]';

/** Preloaded into each process. It sums time over games, which a bot itself could not. */
const meter = (file: string): string => `
const [{ appendFileSync }, { cpuUsage }, { performance }] = [require("node:fs"), process, require("node:perf_hooks")];
let microseconds = 0;
function add(more) {
  microseconds += more;
  if (microseconds < 50000) return;
  appendFileSync(${JSON.stringify(file)}, microseconds + "\\n");
  microseconds = 0;
}
${METER} = {
  think: (think) => (state, turn) => {
    const before = cpuUsage();
    const choice = think(state, turn);
    const { user, system } = cpuUsage(before);
    add(user + system);
    return choice;
  },
  // The quick functions are left out, since to read the clock would take longer than they do.
  rule: (rule) => rule && ((state, move, random) => {
    const before = performance.now();
    const result = rule(state, move, random);
    add(1000 * (performance.now() - before));
    return result;
  }),
};`;

/** The search keeps the plain rules, and all else gets these. */
const METERED_GAME = `import game from "./plain-game.ts";
const { rule } = ${METER};
export default { ...game, moves: rule(game.moves), play: rule(game.play), copy: rule(game.copy) };`;

function addMeters(source: string): void {
  const edit = (name: string, old: string, text: string): void =>
    writeFileSync(join(source, name), readFileSync(join(source, name), "utf8").replace(old, text));
  edit("main.ts", "runBot(game, think)", `runBot(game, ${METER}.think(think))`);
  edit("bot.ts", "./game.ts", "./plain-game.ts");
  renameSync(join(source, "game.ts"), join(source, "plain-game.ts"));
  writeFileSync(join(source, "game.ts"), METERED_GAME);
}

async function usefulShare(folder: string, template: string, games: number): Promise<void> {
  cpSync(join(TEMPLATES, template), folder, { recursive: true });
  addMeters(join(folder, "src"));
  const [preload, sums] = ["meter.cjs", "sums.txt"].map((name) => join(folder, name));
  writeFileSync(preload, meter(sums));
  const args = [".", ".", "--no-logic", "--think-ms", "1", "--games", `${games}`];
  const { ownCpu, botsCpu } = await arenaIn(folder, args, { NODE_OPTIONS: `--require ${preload}` });

  const lines = readFileSync(sums, "utf8").split("\n");
  const useful = lines.reduce((sum, line) => sum + Number(line), 0) / 1e6;
  compare({
    what: `search and rules, in ${games} games of the ${template} template at 1 ms a turn`,
    unit: "CPU seconds",
    ours: useful,
    peer: "all processes",
    theirs: ownCpu + botsCpu,
    better: "higher",
    goal: 0.8,
  });
  report("  the kit's own work for a game", (1000 * (ownCpu + botsCpu - useful)) / games, "CPU ms");
}

const benchmark: Benchmark = async () => {
  for (const [template, games] of Object.entries(RUNS))
    await inFolder((folder) => usefulShare(folder, template, games));
};

export default benchmark;
