/** The judger's own CPU time for a game under a logic: neither the logic's nor the bots' is counted. */
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Benchmark, compare, median, skip } from "./benchmark.ts";
import { TELL_CPU, toldMs } from "./own-cpu.ts";

const REPOSITORY = join(import.meta.dirname, "..");
const RUNS = 3;

interface Contest {
  readonly what: string;
  readonly logic: readonly string[];
  readonly config: object;
  readonly bot: readonly string[];
  readonly cwd: string;
}

/** Runs a module. An adapter never ends by itself, so it tells its time when it is ended. */
const PYTHON_TELLS_CPU = `
import os, runpy, signal, sys, time
def tell(*_):
    print("own CPU", 1000 * time.process_time(), flush=True)
    os._exit(0)
signal.signal(signal.SIGTERM, tell)
runpy.run_module(sys.argv.pop(1), run_name="__main__")
tell()`;

const quoted = (words: readonly string[]): string => words.map((word) => `"${word}"`).join(" ");

function ours({ logic, config, bot, cwd }: Contest, folder: string): number {
  const judge = [join(REPOSITORY, "dist/cli/miracle.js"), "judge", quoted(bot), quoted(bot)];
  const flags = [
    "--logic",
    quoted(logic),
    "--config",
    JSON.stringify(config),
    "--replay",
    join(folder, "replay"),
  ];
  const { status, stdout, stderr } = spawnSync(process.execPath, [...TELL_CPU, ...judge, ...flags], {
    cwd,
    encoding: "utf8",
  });
  if (status !== 0 || stdout.match(/, OK,/g)?.length !== 2) throw new Error(stderr + stdout);
  return toldMs(stdout);
}

interface PythonProcess {
  readonly child: ChildProcessWithoutNullStreams;
  readonly closed: Promise<unknown>;
  output: string;
}

async function theirs(
  { logic, config, bot, cwd }: Contest,
  folder: string,
  source: string,
  python: string,
): Promise<number> {
  // It takes each program as one executable file.
  for (const [name, words] of Object.entries({ logic, bot }))
    writeFileSync(join(folder, name), `#!/bin/sh\ncd "${cwd}" && exec ${quoted(words)}\n`, { mode: 0o755 });
  writeFileSync(join(folder, "config.json"), JSON.stringify(config));
  const start = (...args: string[]): PythonProcess => {
    const env = { ...process.env, PYTHONPATH: source };
    const child = spawn(python, ["-c", PYTHON_TELLS_CPU, ...args], { cwd: folder, env });
    const started = { child, closed: once(child.stdout, "close"), output: "" };
    child.stdout.on("data", (text) => {
      started.output += text;
    });
    child.stderr.resume();
    return started;
  };
  const judger = start(
    ..."judger_cli --playerCount 2 --logicPath logic --configFile config.json --output out".split(" "),
  );
  const logged = async (line: RegExp): Promise<string> => {
    for (;;) {
      const found = line.exec(judger.output);
      if (found) return found[1];
      if (judger.child.stdout.closed) throw new Error(`The local judger ended:\n${judger.output}`);
      await Promise.race([once(judger.child.stdout, "data"), judger.closed]);
    }
  };
  const port = await logged(/'127\.0\.0\.1', (\d+)/);
  const adapters = [start("adapter", "127.0.0.1", port, "bot")];
  // If both connect at once, it starts the logic twice.
  await logged(/AI\[id=0\] writer/);
  adapters.push(start("adapter", "127.0.0.1", port, "bot"));
  await judger.closed;
  for (const { child } of adapters) child.kill();
  await Promise.all(adapters.map(({ closed }) => closed));
  if (!judger.output.includes("Game over"))
    throw new Error(`The game did not end:\n${judger.output.slice(-2000)}`);
  return [judger, ...adapters].reduce((sum, { output }) => sum + toldMs(output), 0);
}

const benchmark: Benchmark = async ({ localJudger, official, python }) => {
  if (!localJudger) return skip("a game under a logic", "localJudger");
  const contests: Contest[] = [
    {
      what: "500 rounds of 200-byte messages",
      logic: [process.execPath, join(REPOSITORY, "test/logic/main.mjs")],
      config: { rounds: 500, padding: 96 },
      bot: [process.execPath, join(REPOSITORY, "test/bots/lines.cjs")],
      cwd: REPOSITORY,
    },
  ];
  if (official) {
    const cwd = resolve(official, "example/example_py");
    const [logic, bot] = [resolve(official, "game/main.py"), join(cwd, "main.py")].map((file) => [
      python,
      file,
    ]);
    contests.push({ what: "Miracle's official logic and samples", logic, config: {}, bot, cwd });
  } else skip("Miracle's official logic and samples", "official");

  const folder = mkdtempSync(join(tmpdir(), "logic-bench-"));
  try {
    for (const contest of contests) {
      const [own, other]: number[][] = [[], []];
      for (let run = 0; run < RUNS; run++) {
        own.push(ours(contest, folder));
        other.push(await theirs(contest, folder, resolve(localJudger, "src"), python));
      }
      const peer = "the official local judger with its adapters";
      compare({
        what: contest.what,
        unit: "ms of CPU",
        peer,
        better: "lower",
        goal: 4,
        ours: median(own),
        theirs: median(other),
      });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
};

export default benchmark;
