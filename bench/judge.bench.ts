import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Benchmark, compare, median, report, skip } from "./benchmark.ts";
import { TELL_CPU, toldMs } from "./own-cpu.ts";

const MIRACLE = [process.execPath, join(import.meta.dirname, "../dist/cli/miracle.js")];
const REFUSALS = 100_000;

function run([command, ...args]: string[], cwd?: string): string {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: "utf8" });
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${stderr}`);
  return stdout;
}

function wallMs(words: string[]): number {
  const start = performance.now();
  run(words);
  return performance.now() - start;
}

/** The CPU time of a command and of all the processes that it waited for, which only a shell can tell. */
function cpuTime(words: string[], cwd: string): { ms: number; output: string } {
  const printed = run(["bash", "-c", '"$@" </dev/null && times', "bash", ...words], cwd);
  const [user, system] = [...printed.matchAll(/(\d+)m([\d.]+)s/g)]
    .slice(-2)
    .map(([, minutes, seconds]) => 1000 * (60 * Number(minutes) + Number(seconds)));
  return { ms: user + system, output: printed };
}

/** Takes turns, so that a busy moment hits both alike. */
function medians(runs: number, ours: () => number, theirs: () => number): { ours: number; theirs: number } {
  const pairs = Array.from({ length: runs }, () => [ours(), theirs()]);
  return { ours: median(pairs.map(([a]) => a)), theirs: median(pairs.map(([, b]) => b)) };
}

function sampleGame(official: string, python: string, replay: string): void {
  const sample = "./example/example_cpp/main";
  const [node, command] = MIRACLE;
  const judge = [node, ...TELL_CPU, command, "judge", sample, sample, "--replay", replay];
  const judger = [python, "game/Judger/judger.py", `${python}+game/main.py`, sample, sample, replay];
  const botsMs: number[] = [];
  const ours = (): number => {
    const { ms, output } = cpuTime(judge, official);
    botsMs.push(ms - toldMs(output));
    return ms;
  };
  const whole = medians(11, ours, () => cpuTime(judger, official).ms);
  const bots = median(botsMs);
  const terms = { unit: "ms of CPU", peer: "the official judger", better: "lower", goal: 4 } as const;
  compare({ what: "a game between the C++ samples", ...terms, ...whole });
  report("of which the two samples' own", bots, "ms");
  compare({
    what: "without the samples' own",
    ...terms,
    ours: whole.ours - bots,
    theirs: whole.theirs - bots,
  });
}

const benchmark: Benchmark = ({ official, python }) => {
  compare({
    what: "miracle --help",
    unit: "ms",
    peer: "an empty Node script",
    better: "lower",
    goal: 0.5,
    ...medians(
      21,
      () => wallMs([...MIRACLE, "--help"]),
      () => wallMs([process.execPath, "-e", "0"]),
    ),
  });

  const folder = mkdtempSync(join(tmpdir(), "judge-bench-"));
  const replay = join(folder, "game.replay");
  try {
    if (official) sampleGame(resolve(official), python, replay);
    else skip("a game between the C++ samples", "official");

    const bot = `node "${join(import.meta.dirname, "../test/bots/scripted.cjs")}" refuse=${REFUSALS / 50}`;
    const ms = wallMs([...MIRACLE, "judge", bot, "pass", "--replay", replay]);
    report(`a game with ${REFUSALS.toLocaleString("en")} refused operations`, ms, "ms");
  } finally {
    rmSync(folder, { recursive: true });
  }
};

export default benchmark;
