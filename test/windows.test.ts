/** How bots are started and ended on Windows. Elsewhere the command is made to believe that it runs there. */
import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../src/system/files.ts";
import { scratchFolder } from "./support/commands.ts";
import { judge, scripted, scriptedBot } from "./support/judge.ts";

const isWindows = process.platform === "win32";

/** A folder that is all of PATH, so there is no taskkill. Its `run.cmd` and `npx.cmd` start a bot that gives up. */
function windowsMachine() {
  const cwd = scratchFolder();
  const start = scripted("surrender@4");
  writeFiles(cwd, { "run.cmd": `@${start}`, "npx.cmd": `@${start}`, "bot.ts": "" });
  if (isWindows) return { cwd, env: { PATH: cwd }, node: process.execPath };

  // As on Windows, a .cmd file cannot be started by itself, but only by `cmd /c`.
  writeFiles(cwd, {
    cmd: `#!/bin/sh\ncase "$*" in */c*run*cmd* | */c*npx*tsx*bot*) exec ${start};; esac`,
  });
  chmodSync(join(cwd, "cmd"), 0o755);
  symlinkSync(process.execPath, join(cwd, "node.exe"));
  const pretend = encodeURIComponent('Object.defineProperty(process, "platform", { value: "win32" });');
  const env = {
    PATH: cwd,
    TEMP: scratchFolder(),
    comspec: join(cwd, "cmd"),
    NODE_OPTIONS: `--import=data:text/javascript,${pretend}`,
  };
  return { cwd, env, node: join(cwd, "node.exe") };
}

test("a stuck bot forfeits, even with no taskkill on PATH", async () => {
  const { node, ...machine } = windowsMachine();
  const game = await judge([`"${node}" "${scriptedBot}" hang@2`, "pass", "--turn-ms", "2000"], machine);
  expect(game).toMatchObject({ winner: 1, reason: expect.stringContaining("ran out of time") });
});

test.each(["run.cmd", "npx tsx bot.ts"])("%s runs as a bot", async (bot) => {
  const { cwd, env } = windowsMachine();
  expect((await judge([bot, "pass"], { cwd, env })).reason).toBe("bot 0 surrendered in round 4");
});
