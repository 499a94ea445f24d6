import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { arena, arenaIn, execute, inFolder, secondsOf, TEMPLATE } from "./arena-runs.ts";
import { type Benchmark, compare, report, skip } from "./benchmark.ts";

const CORES = availableParallelism();
const STORED_GAMES = 20_000;

async function botsShare(): Promise<void> {
  const { seconds, botsCpu, ownCpu } = await arena(
    TEMPLATE,
    TEMPLATE,
    "--think-ms",
    "50",
    "--games",
    `${12 * CORES}`,
  );
  compare({
    what: "the bots' own time at 50 ms a turn",
    unit: "CPU seconds",
    ours: botsCpu,
    peer: `all that ${CORES} cores had`,
    theirs: CORES * seconds,
    better: "higher",
    goal: 0.9,
  });
  report("the arena's own time in that run", ownCpu, "CPU seconds");
}

async function sampleRate(official: string, python: string): Promise<void> {
  const sample = "./example/example_cpp/main";
  const [ourGames, theirGamesACore] = [50 * CORES, 8];
  const { seconds } = await arena(
    join(official, sample),
    join(official, sample),
    "--opening-turns",
    "0",
    "--games",
    `${ourGames}`,
  );
  const loop = (): Promise<void> =>
    inFolder(async (folder) => {
      const args = [
        "game/Judger/judger.py",
        `${python}+game/main.py`,
        sample,
        sample,
        join(folder, "replay"),
      ];
      for (let game = 0; game < theirGamesACore; game++) await execute(python, args, { cwd: official });
    });
  const theirSeconds = await secondsOf(() => Promise.all(Array.from({ length: CORES }, loop)));
  compare({
    what: "the C++ samples",
    unit: "games a minute",
    ours: (60 * ourGames) / seconds,
    peer: "a loop over the official judger on each core",
    theirs: (60 * theirGamesACore * CORES) / theirSeconds,
    better: "higher",
    goal: 5,
  });
}

async function longRun(): Promise<void> {
  const mark = randomUUID();
  const bot = `node "${join(import.meta.dirname, "../test/bots/scripted.cjs")}" log=${mark}@-1 surrender@8 surrender@9`;
  const short = await arena(bot, "rush", "--games", "200");
  const long = await arena(bot, "rush", "--games", "2000");
  compare({
    what: "peak memory over 2,000 games",
    unit: "MB",
    ours: long.megabytes,
    peer: "over 200",
    theirs: short.megabytes,
    better: "lower",
    goal: 0.9,
  });
  const left = (await execute("ps", ["-eww", "-o", "args"])).stdout.split(mark).length - 1;
  report("left behind", left, "processes");
  if (left > 0) process.exitCode = 1;
}

async function largeFile(folder: string): Promise<void> {
  const file = join(folder, "results.jsonl");
  const args = ["rush", "random", "--out", file, "--html", "report.html", "--games"];
  await arenaIn(folder, [...args, "2"]);
  const [header, ...pair] = readFileSync(file, "utf8").trim().split("\n");
  const games = Array.from({ length: STORED_GAMES }, (_, game) => {
    const made = { pair: game >> 1, winner: Math.round(Math.random()), fingerprint: `${game}` };
    return JSON.stringify({ ...JSON.parse(pair[game % 2]), ...made });
  });
  writeFileSync(file, [header, ...games, ""].join("\n"));
  const { seconds } = await arenaIn(folder, [...args, `${STORED_GAMES}`]);
  report(`reading, rating and plotting ${STORED_GAMES.toLocaleString("en")} results`, 1000 * seconds, "ms");
}

const benchmark: Benchmark = async ({ official, python }) => {
  await botsShare();
  if (official) await sampleRate(resolve(official), python);
  else skip("the C++ samples", "official");
  await longRun();
  await inFolder(largeFile);
};

export default benchmark;
