/** Warm games: their cost beside cold ones, and memory over a long run with kills in it. Linux only. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { descendants } from "../src/system/processes.ts";
import { arenaIn, inFolder, MIRACLE, TEMPLATE } from "./arena-runs.ts";
import { type Benchmark, compare, median, report, skip } from "./benchmark.ts";

/** Starting and compiling the warm bots is counted too. A cold one pays for that in each game. */
const WARM_GAMES = 400;
const COLD_GAMES = 40;
const LONG_RUN_GAMES = 20_000;
const KILLS = 10;
const BLANK = join(import.meta.dirname, "../template/blank");

interface Stored {
  readonly pair: number;
  readonly leg: number;
  readonly fingerprint: string;
}

function gamesIn(file: string): Stored[] {
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(1, -1) : [];
  return lines.map((line): Stored => JSON.parse(line)).sort((a, b) => a.pair - b.pair || a.leg - b.leg);
}

function expectNone(what: string, count: number): void {
  report(what, count, "games");
  if (count > 0) process.exitCode = 1;
}

const differing = (some: readonly Stored[], all: readonly Stored[]): number =>
  some.filter(
    ({ pair, leg, fingerprint }, at) => 2 * pair + leg !== at || fingerprint !== all[at].fingerprint,
  ).length;

async function cost(name: string, project: string, nodes: number, folder: string): Promise<void> {
  const bot = join(folder, "bot");
  cpSync(project, bot, { recursive: true });
  const cpuMs = async (games: number, out: string): Promise<number> => {
    const args = [
      bot,
      bot,
      "--nodes",
      `${nodes}`,
      "--opening-turns",
      "2",
      "--games",
      `${games}`,
      "--out",
      out,
    ];
    const { ownCpu, botsCpu } = await arenaIn(folder, args);
    return (1000 * (ownCpu + botsCpu)) / games;
  };
  const ours = await cpuMs(WARM_GAMES, "warm.jsonl");
  const main = join(bot, "src/main.ts");
  // A bot that asks for its process gets one of its own.
  writeFileSync(main, `process.pid;\n${readFileSync(main, "utf8")}`);
  compare({
    what: `${name}, a warm game at ${nodes} nodes, all processes, over ${WARM_GAMES} games`,
    unit: "CPU ms",
    ours,
    peer: "a cold one",
    theirs: await cpuMs(COLD_GAMES, "cold.jsonl"),
    better: "lower",
    goal: 4,
  });
  const [cold, warm] = ["cold", "warm"].map((each) => gamesIn(join(folder, `${each}.jsonl`)));
  expectNone("cold games that differ from the warm ones", differing(cold, warm));
}

function startArena(cwd: string, games: number, out: string) {
  const args = ["arena", BLANK, BLANK, "--nodes", "1", "--games", `${games}`, "--out", out];
  return spawn(process.execPath, [MIRACLE, ...args], { cwd, stdio: "ignore" });
}

function megabytesOf(pid: number): number {
  try {
    return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
  } catch {
    // It has just ended.
    return 0;
  }
}

async function memory(folder: string): Promise<void> {
  const arena = startArena(folder, LONG_RUN_GAMES, "long.jsonl");
  const pid = arena.pid as number;
  const samples: number[] = [];
  while (arena.exitCode === null && arena.signalCode === null) {
    samples.push([pid, ...descendants(pid)].reduce((sum, each) => sum + megabytesOf(each), 0));
    await sleep(250);
  }
  const fifth = Math.floor(samples.length / 5);
  compare({
    what: `memory of all processes in the last fifth of ${LONG_RUN_GAMES.toLocaleString("en")} games`,
    unit: "MB",
    ours: median(samples.slice(-fifth)),
    peer: "in the second fifth",
    theirs: median(samples.slice(fifth, 2 * fifth)),
    better: "lower",
    goal: 0.9,
  });
  expectNone("missing", LONG_RUN_GAMES - gamesIn(join(folder, "long.jsonl")).length);
}

/** Plays the start of the long run again, and is killed at random moments. */
async function kills(folder: string): Promise<void> {
  const games = LONG_RUN_GAMES / 10;
  for (let kill = 0; kill < KILLS; kill++) {
    const arena = startArena(folder, games, "killed.jsonl");
    const closed = once(arena, "close");
    // A run first waits up to 3 s for the lock of the one that was killed.
    await sleep(3000 + 2000 * Math.random());
    arena.kill("SIGKILL");
    await closed;
  }
  await once(startArena(folder, games, "killed.jsonl"), "close");
  const [killed, whole] = ["killed", "long"].map((name) => gamesIn(join(folder, `${name}.jsonl`)));
  const wrong = Math.abs(games - killed.length) + differing(killed, whole);
  expectNone(`lost, doubled or changed by ${KILLS} times kill -9`, wrong);
}

const benchmark: Benchmark = async ({ release }) => {
  await inFolder((folder) => cost("the default bot", TEMPLATE, 5, folder));
  const name = "the template of 0.1.0";
  if (release) await inFolder((folder) => cost(name, resolve(release, "template/miracle"), 200, folder));
  else skip(name, "release");
  await inFolder(async (folder) => {
    await memory(folder);
    await kills(folder);
  });
};

export default benchmark;
