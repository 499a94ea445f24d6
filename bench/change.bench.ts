/**
 * How long `npm run arena` takes to answer, with no flags. The last commit gives up one game in seven and is
 * otherwise the same bot, so the change that stops this scores 4 in 7: it is worth 50 Elo on any machine.
 */
import { cpSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Summary } from "../src/arena/report/summary.ts";
import { signed } from "../src/arena/report/verdict.ts";
import { headToHead, noPairs } from "../src/arena/statistics/pentanomial.ts";
import { execute, inFolder, MIRACLE, TEMPLATE } from "./arena-runs.ts";
import { type Benchmark, compare, report } from "./benchmark.ts";

const RUNS = Number(process.env.CHANGE_RUNS ?? 3);
const GOAL_SECONDS = 300;
/** An idle edit is left to the full test only if there is time for more runs. */
const IDLE_LIMIT = RUNS > 3 ? [] : ["--games", "160"];

/** It gives up in round 16, before any game has ended. That makes a run about a tenth shorter. */
const entry = (givenUpInSeven: number, name = "Changed"): string => `
import { randomInt } from "node:crypto";
import { runBot } from "miracle-kit";
import { Bot } from "./bot.ts";

class ${name} extends Bot {
  private readonly givesUp = randomInt(7) < ${givenUpInSeven};
  override play(): void {
    if (this.givesUp && this.round >= 16) this.perform({ operation_type: "surrender", operation_parameters: {} });
    else super.play();
  }
}
runBot(() => new ${name}());`;

interface Answer extends Summary {
  readonly seconds: number;
}

async function answer(cwd: string, ...flags: string[]): Promise<Answer> {
  const cores = availableParallelism() > 2 ? ["--concurrency", "2"] : [];
  const start = performance.now();
  const { stdout } = await execute(process.execPath, [MIRACLE, "arena", "--json", ...cores, ...flags], {
    cwd,
  });
  const seconds = (performance.now() - start) / 1000;
  const summary: Summary = JSON.parse(stdout);
  console.log(`    ${Math.round(seconds)} s, ${summary.games} games: ${summary.verdict}`);
  return { ...summary, seconds };
}

const benchmark: Benchmark = () =>
  inFolder(async (cwd) => {
    cpSync(TEMPLATE, cwd, { recursive: true });
    const edit = (text: string): void => writeFileSync(join(cwd, "src/main.ts"), text);
    const git = (...words: string[]): Promise<unknown> =>
      execute("git", ["-c", "user.name=bench", "-c", "user.email=", ...words], { cwd });
    edit(entry(1));
    await git("init");
    await git("add", ".");
    await git("commit", "-m", "Give up one game in seven");

    edit(entry(0));
    const runs: Answer[] = [];
    for (let seed = 1; seed <= RUNS; seed++) runs.push(await answer(cwd, "--seed", `${seed}`));
    const pairs = noPairs().map((_, at) => runs.reduce((sum, run) => sum + (run.pentanomial?.[at] ?? 0), 0));
    const { elo, low, high } = headToHead(pairs);
    report(`the change over all these games (95%: ${signed(low)} to ${signed(high)})`, elo, "Elo");
    const times = runs.map(({ sprt, seconds }) => (sprt?.verdict === "accepted" ? seconds : Infinity));
    compare({
      what: `to confirm 50 Elo, median of ${RUNS}`,
      unit: "s",
      ours: times.sort((a, b) => a - b)[RUNS >> 1],
      peer: "five minutes",
      theirs: GOAL_SECONDS,
      better: "lower",
      goal: 1,
    });

    await git("commit", "-m", "Play every game to its end", "src");
    const untouched = await answer(cwd);
    edit(entry(0, "Renamed"));
    const idle = await answer(cwd, ...IDLE_LIMIT);
    const passed = [untouched, idle].filter(({ sprt }) => sprt?.verdict === "accepted").length;
    report("passed, of no edit and an edit that changes no move", passed, "of 2");
    if (passed > 0) process.exitCode = 1;
  });

export default benchmark;
