import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { localNode, SERVER_VERSION, serverNode } from "../src/bundler/node/node-binary.ts";
import { readTail } from "../src/bundler/tail.ts";
import { miracle } from "../src/games/miracle/referee/index.ts";
import { playMatch } from "../src/judger/match.ts";
import { writeFiles } from "../src/system/files.ts";
import { KIT_FOLDER } from "../src/system/kit.ts";
import { scratchFolder } from "../src/system/processes.ts";
import { type Benchmark, compare, within } from "./benchmark.ts";

const THINK_MS = 300;

async function medianMs(runs: number, work: () => unknown): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[runs >> 1];
}

/** The default template with the compiled kit as its dependency, as a contestant has it. */
function makeProject(): string {
  const folder = scratchFolder();
  const filter = (path: string): boolean =>
    !["node_modules", "build", "submissions"].includes(basename(path));
  cpSync(join(KIT_FOLDER, "template/miracle"), folder, { recursive: true, filter });
  const tsconfig = JSON.parse(readFileSync(join(folder, "tsconfig.json"), "utf8"));
  delete tsconfig.compilerOptions.paths;
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(tsconfig));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(KIT_FOLDER, join(folder, "node_modules/miracle-kit"), "junction");
  for (const name of ["typescript", "vitest", "@types"]) {
    symlinkSync(join(KIT_FOLDER, "node_modules", name), join(folder, "node_modules", name), "junction");
  }
  return folder;
}

function editAndBuild(cwd: string): { bytes: number } {
  appendFileSync(join(cwd, "src/main.ts"), "performance.now();\n");
  const command = [join(KIT_FOLDER, "dist/cli/miracle.js"), "build", "--json"];
  return JSON.parse(execFileSync(process.execPath, command, { cwd, encoding: "utf8" }));
}

/** The peer is given its bundle ready-made, checks no types and writes no zip file. */
async function plainPkgMs(project: string): Promise<number> {
  const folder = scratchFolder();
  const files = {
    node: await serverNode(),
    "bot.cjs": readTail(readFileSync(join(project, "build/bot"))) ?? "",
  };
  writeFiles(folder, files);
  const places = [...Object.keys(files), "bot"].map((name) => join(folder, name));
  const paths = [await localNode(SERVER_VERSION, scratchFolder()), ...places];
  const env = { ...process.env, TMPDIR: folder, TEMP: folder, TMP: folder };
  return medianMs(1, () => {
    execFileSync(process.execPath, [join(KIT_FOLDER, "dist/bundler/node/run-pkg.js"), ...paths], { env });
    deflateRawSync(readFileSync(join(folder, "bot")));
  });
}

async function firstAnswer(main: string): Promise<void> {
  const bot = spawn(main);
  bot.stdin.write('000010{"camp":0}');
  await once(bot.stdout, "data");
  bot.kill();
}

async function peakMegabytes(main: string): Promise<number> {
  let status = "";
  let peak = 0;
  await playMatch({
    game: miracle,
    setup: { seed: 1 },
    seatedBots: [
      { launch: { command: main, args: [] }, settings: { thinkMs: THINK_MS } },
      { launch: { builtIn: "rush" } },
    ],
    onSpawn: (_, pid) => {
      status = `/proc/${pid}/status`;
    },
    onMessage: () => {
      peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, "utf8"))?.[1]) / 1024;
    },
  });
  return peak;
}

const benchmark: Benchmark = async () => {
  const project = makeProject();
  const zipMegabytes = editAndBuild(project).bytes / 1e6;
  compare({
    what: "rebuild after an edit, with the type check",
    unit: "ms",
    ours: await medianMs(7, () => editAndBuild(project)),
    peer: "plain pkg plus zip",
    theirs: await plainPkgMs(project),
    better: "lower",
    goal: 10,
  });
  within("zip", zipMegabytes, SERVER_VERSION.startsWith("20.") ? 40 : 45, "MB");

  if (process.platform !== "linux" || process.arch !== "x64") return;
  execFileSync("make", { cwd: join(project, "build") });
  const main = join(project, "build/main");
  within("first answer", await medianMs(21, () => firstAnswer(main)), 150, "ms");
  within(`peak memory in a game at ${THINK_MS} ms a turn`, await peakMegabytes(main), 256, "MB");
};

export default benchmark;
