/** A bot with a bug analyses its lost games. BUG=attacks runs only the bugs whose names have that word. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { STOCK_CARDS } from "../src/games/miracle/cards/cards.ts";
import type { Operation } from "../src/games/miracle/protocol/operation.ts";
import { readHistory } from "../src/games/miracle/replay/history.ts";
import { playTurn } from "../src/games/miracle/sdk/testing.ts";
import { reviewOf } from "../src/games/miracle/view/review.ts";
import { type RatedTurn, worstTurns } from "../src/studio/page/analysis.ts";
import { savedTest } from "../src/studio/page/analysis-saved-test.ts";
import { writeFiles } from "../src/system/files.ts";
import { Bot } from "../template/miracle/src/bot.ts";
import { type Benchmark, compare, report } from "./benchmark.ts";
import { BUGS, type Bug, DEFAULT_BOT, type Edit, OTHER_LUCK, writeBot } from "./planted-bugs.ts";

const COMMAND = join(import.meta.dirname, "../dist/cli/miracle.js");
const GAMES = 10;
const GOAL = 8;
const PLAYER_NODES = 100;

const jsonOf = (cwd: string, ...args: string[]) =>
  JSON.parse(spawnSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: Infinity }).stdout);

/** By the replay's name, the seat in which the project's bot lost to the default one. */
function loseGames(project: string): Map<string, number> {
  const lost = new Map<string, number>();
  for (let seed = 1; lost.size < GAMES; seed++) {
    const seat = seed % 2;
    const bots = seat === 0 ? [".", DEFAULT_BOT] : [DEFAULT_BOT, "."];
    const name = `${seed}.replay`;
    const flags = [`--seed=${seed}`, `--nodes=${PLAYER_NODES}`, "--turn-ms=60000", `--replay=lost/${name}`];
    if (jsonOf(project, COMMAND, "judge", ...bots, ...flags, "--json").winner !== seat) lost.set(name, seat);
    else for (const ending of ["", ".mind.json"]) rmSync(join(project, "lost", name + ending));
  }
  return lost;
}

/** Saves a test for the worst spoilt turn among the seat's three worst, and tells whether there is one. */
function saveTest(
  project: string,
  bug: Bug,
  seat: number,
  game: { replay: string; turns: RatedTurn[] },
): boolean {
  const { steps } = readHistory(readFileSync(join(project, "lost", game.replay)), STOCK_CARDS);
  const starts = reviewOf(steps).turns();
  // As a user would, it leaves those for last of which the page says that the bot does not repeat them.
  const worst = worstTurns(game, seat).sort((a, b) => Number(!a.repeat) - Number(!b.repeat));
  for (const turn of worst) {
    const start = starts[game.turns.indexOf(turn)];
    const healthy = playTurn(new Bot(), steps[start.step].state, { nodes: PLAYER_NODES }).operations;
    const acts = healthy.filter(({ operation_type }) => operation_type !== "endround");
    if (!bug.isSpoilt(start.played as Operation[], acts)) continue;
    writeFiles(join(project, "src", game.replay), savedTest(start, turn));
    return true;
  }
  return false;
}

/** The files of the saved tests that pass with this edit of the bot. */
function passing(project: string, edit?: Edit): string[] {
  writeBot(project, edit);
  const flags = ["--reporter=json", "--maxWorkers=1", "--no-isolate"];
  const { testResults } = jsonOf(project, "node_modules/vitest/vitest.mjs", "run", "round-", ...flags);
  const results: { name: string; status: string }[] = testResults;
  return results.filter(({ status }) => status === "passed").map(({ name }) => name);
}

function tryBug(project: string, name: string, bug: Bug): void {
  writeBot(project, bug);
  const lost = loseGames(project);
  const games: { replay: string; turns: RatedTurn[] }[] = jsonOf(
    project,
    COMMAND,
    "analyse",
    "lost",
    "--json",
  ).games;
  const found = games.filter((game) => saveTest(project, bug, lost.get(game.replay) as number, game)).length;
  const count = (what: string, ours: number, theirs: number): void =>
    compare({
      what: `${name}: ${what}`,
      unit: "",
      ours,
      peer: "at least",
      theirs,
      better: "higher",
      goal: 1,
    });
  count(`lost games of ${GAMES} with a spoilt turn among the three worst`, found, GOAL);
  count("their saved tests that fail with the bug", found - passing(project, bug).length, found);
  count("that pass without it", passing(project).length, found);
  report(
    `${name}: that a healthy bot with other luck passes`,
    passing(project, OTHER_LUCK).length,
    `of ${found}`,
  );
}

const benchmark: Benchmark = () => {
  for (const [name, bug] of Object.entries(BUGS)) {
    if (!name.includes(process.env.BUG ?? "")) continue;
    const project = mkdtempSync(join(tmpdir(), "bugs-bench-"));
    try {
      tryBug(project, name, bug);
    } finally {
      rmSync(project, { recursive: true });
    }
  }
};

export default benchmark;
