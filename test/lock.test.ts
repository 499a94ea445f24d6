import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lockFile } from "../src/system/lock.ts";
import { linesOf, miracleJson, startMiracle, until } from "./support/arena.ts";
import { scratchFolder } from "./support/commands.ts";
import { folderWith } from "./support/judge.ts";

const arena = (games) => ["arena", "rush", "pass", "--games", games, "--out", "r.jsonl"];

test("a holder that has lost its lock can neither write nor free the new holder's", async () => {
  const file = join(scratchFolder(), "state");
  const first = await lockFile(file, "");
  first.write(file, "first");
  rmSync(`${file}.lock`, { recursive: true });
  const second = await lockFile(file, "");
  expect(() => first.write(file, "late")).toThrow("lost its lock");
  expect([first.lost.aborted, readFileSync(file, "utf8")]).toEqual([true, "first"]);
  first.release();
  second.write(file, "second");
  second.release();
  expect([readFileSync(file, "utf8"), existsSync(`${file}.lock`)]).toEqual(["second", false]);
});

test.skipIf(process.platform === "win32")(
  "on a disk with two-second times, a run keeps its lock until it is stopped, and then never writes again",
  async () => {
    const cwd = folderWith({
      "fat32.cjs": `const fs = require("node:fs");
        const round = (stats) => {
          if (stats) stats.mtime = new Date((stats.mtimeMs -= stats.mtimeMs % 2000));
          return stats;
        };
        const { stat, statSync } = fs;
        fs.statSync = (...args) => round(statSync(...args));
        fs.stat = (...args) => stat(...args.slice(0, -1), (error, stats) => args.at(-1)(error, round(stats)));
        require("node:module").syncBuiltinESMExports();`,
    });
    const [file, env] = [join(cwd, "r.jsonl"), { NODE_OPTIONS: "--require ./fat32.cjs" }];
    const first = startMiracle([...arena("200000"), "--concurrency", "1"], { cwd, env });
    await until(() => linesOf(file).length > 1);
    const refused = startMiracle(arena("2"), { cwd, env });
    expect([await refused.code, refused.stderr]).toEqual([
      2,
      expect.stringContaining("in use by another run"),
    ]);

    first.child.kill("SIGSTOP");
    await miracleJson(cwd, arena(String(linesOf(file).length + 20)), env);
    const saved = readFileSync(file, "utf8");
    first.child.kill("SIGCONT");
    expect([await first.code, first.stderr]).toEqual([2, expect.stringContaining("lost its lock")]);
    expect(readFileSync(file, "utf8")).toBe(saved);
  },
);
