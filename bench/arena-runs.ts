/** Runs `miracle arena` for the benchmarks, and measures it from inside. Linux only. */
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

export const MIRACLE = join(import.meta.dirname, "../dist/cli/miracle.js");
export const TEMPLATE = join(import.meta.dirname, "../template/miracle");
export const execute = promisify(execFile);

const TICKS_A_SECOND = 100;
/** Preloaded into the arena, to save what it knows of itself as it ends. */
const PROBE = `
const fs = require("node:fs");
process.on("exit", () => fs.writeFileSync("usage.json", JSON.stringify({
  stat: fs.readFileSync("/proc/self/stat", "utf8"),
  kilobytes: process.resourceUsage().maxRSS,
})));`;

export interface Usage {
  readonly seconds: number;
  /** The CPU seconds of the arena's process, and of the bots that it started. */
  readonly ownCpu: number;
  readonly botsCpu: number;
  readonly megabytes: number;
}

/** The CPU seconds in a /proc/PID/stat. */
export function cpuOf(stat: string): Pick<Usage, "ownCpu" | "botsCpu"> {
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [user, system, childUser, childSystem] = fields
    .slice(11)
    .map((ticks) => Number(ticks) / TICKS_A_SECOND);
  return { ownCpu: user + system, botsCpu: childUser + childSystem };
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export async function inFolder<Value>(work: (folder: string) => Promise<Value>): Promise<Value> {
  const folder = mkdtempSync(join(tmpdir(), "arena-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function arenaIn(
  cwd: string,
  args: readonly string[],
  variables: NodeJS.ProcessEnv = {},
): Promise<Usage> {
  writeFileSync(join(cwd, "probe.cjs"), PROBE);
  const command = ["--require", "./probe.cjs", MIRACLE, "arena", ...args];
  const seconds = await secondsOf(() =>
    execute(process.execPath, command, { cwd, env: { ...process.env, ...variables } }),
  );
  const { stat, kilobytes } = JSON.parse(readFileSync(join(cwd, "usage.json"), "utf8"));
  return { seconds, ...cpuOf(stat), megabytes: kilobytes / 1024 };
}

export const arena = (...args: string[]): Promise<Usage> => inFolder((folder) => arenaIn(folder, args));
