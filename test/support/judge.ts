import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { miracle, repository, scratchFolder } from "./commands.ts";

export const scriptedBot = join(repository, "test/bots/scripted.cjs");

/** The command line of a bot that passes, except for these deeds. */
export const scripted = (deeds = "") => `"${process.execPath}" "${scriptedBot}" ${deeds}`;

/** Plays a game through the real command, and returns its JSON line with its standard error. */
export async function judge(args, { cwd = scratchFolder(), env = {} } = {}) {
  const { code, stdout, stderr } = await miracle(["judge", ...args, "--json"], { cwd, env });
  expect(code, stderr).toBe(0);
  return { ...JSON.parse(stdout), stderr };
}

/** A killed process that nobody has waited for yet does not count. */
export function isRunning(pid) {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).includes("Z");
  } catch (error) {
    if (error.status !== 1) throw error;
    return false;
  }
}
