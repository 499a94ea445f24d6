/** `check` on the templates of two real contests: with their rules as they are, and with one rule made wrong. */
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execute, inFolder, MIRACLE, secondsOf } from "./arena-runs.ts";
import { type Benchmark, report, skip } from "./benchmark.ts";
import { WRONG_RULES, type WrongRule } from "./wrong-rules.ts";

interface Checked {
  readonly ok: boolean;
  readonly games: number;
  readonly moves: number;
}

function check(template: string, logic: string, wrong?: WrongRule): Promise<Checked> {
  return inFolder(async (cwd) => {
    cpSync(join(import.meta.dirname, "../template", template), cwd, { recursive: true });
    rmSync(join(cwd, "tsconfig.json"));
    if (wrong) {
      const file = join(cwd, "src", wrong.file);
      const text = readFileSync(file, "utf8");
      if (!text.includes(wrong.right)) throw new Error(`${wrong.file} of ${template} lacks ${wrong.right}`);
      writeFileSync(file, text.replace(wrong.right, wrong.wrong));
    }
    const run = execute(process.execPath, [MIRACLE, "check", "--logic", resolve(logic), "--json"], { cwd });
    const { stdout } = await run.catch((error) => (error.code === 1 ? error : Promise.reject(error)));
    return JSON.parse(stdout);
  });
}

const benchmark: Benchmark = async (peers) => {
  for (const template of ["snakego", "antwar"] as const) {
    const logic = peers[template];
    if (!logic) {
      skip(template, template);
      continue;
    }
    for (const wrong of WRONG_RULES[template]) {
      const { ok, games } = await check(template, logic, wrong);
      report(`${template}, ${wrong.what}: ${ok ? "NOT FOUND in" : "found after"}`, games, "games");
      if (ok) process.exitCode = 1;
    }
    const seconds = await secondsOf(async () => {
      const { ok, games, moves } = await check(template, logic);
      report(`${template}: ${ok ? "no difference in" : "A DIFFERENCE after"} ${games} games`, moves, "moves");
      if (!ok) process.exitCode = 1;
    });
    report(`${template}, those games`, seconds, "s");
  }
};

export default benchmark;
