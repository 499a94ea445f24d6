import { spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

const REMOVAL_LIMIT_MS = 120_000;

export const repository = join(import.meta.dirname, "../..");
/** The compiled command: `npm test` compiles first. */
export const miracleCommand = join(repository, "dist/cli/miracle.js");

/** The environment of a command that asks the npm registry. */
export const withRegistry = { NODE_EXTRA_CA_CERTS: process.env.REGISTRY_CA_CERTS };

/** Runs a real process to its end. */
export function run(command, args, options = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { ...options, env: { ...process.env, ...options.env } });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        output[stream] += text;
      });
    }
    child.stdin.end(options.input);
    child.on("error", reject).on("close", (code) => resolve({ code, ...output }));
  });
}

export const miracle = (args, options) => run(process.execPath, [miracleCommand, ...args], options);

/** A folder that is removed after the running test. Its name has the characters that break careless tools. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "神迹 a+b "));
  // Many files at a time, since a disk may take milliseconds for each, and a project has thousands.
  onTestFinished(() => rm(folder, { recursive: true, force: true }), REMOVAL_LIMIT_MS);
  return folder;
}

/** No file may pass `bytes`. With the limit's signal heard, a write fails as it does on a full disk. Linux only. */
export function miracleOnFullDisk(bytes: number, args: string[], options?: Parameters<typeof run>[2]) {
  const hearSignal = '--import=data:text/javascript,process.on("SIGXFSZ",()=>{})';
  return run("prlimit", [`--fsize=${bytes}`, process.execPath, hearSignal, miracleCommand, ...args], options);
}
