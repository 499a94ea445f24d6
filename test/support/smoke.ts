import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { expect } from "vitest";
import { miracle, repository, scratchFolder } from "./commands.ts";

export const STOCK = readFileSync(join(repository, "Data.json"), "utf8");

/** A project whose bot runs `play` in each turn and `start` when it loads. */
export function writeProject(
  { play = "this.endRound();", start = "", head = "play()", data },
  cwd = scratchFolder(),
) {
  mkdirSync(join(cwd, "src"), { recursive: true });
  const source = `import { AiClient, runBot } from "miracle-kit";
    const wait = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    ${start}
    class Bot extends AiClient { ${head} {
      ${play}
    } }
    runBot(new Bot());`;
  writeFileSync(join(cwd, "src/main.js"), source);
  if (data) writeFileSync(join(cwd, "Data.json"), data);
  return cwd;
}

export async function build(bot) {
  const cwd = writeProject(bot);
  const { code, stdout, stderr } = await miracle(["build", "--json"], { cwd });
  expect(code, stderr).toBe(0);
  return { cwd, zip: JSON.parse(stdout).zip };
}

export async function smoke(cwd, args = [], env = {}) {
  const { code, stdout, stderr } = await miracle(["smoke", "--json", ...args], { cwd, env });
  expect(stdout, stderr).toMatch(/^\{.*\}\n$/);
  const { ok, zip, checks } = JSON.parse(stdout);
  expect(code).toBe(ok ? 0 : 1);
  const named = (status) => checks.filter((check) => check.status === status).map(({ name }) => name);
  for (const check of checks) expect(Boolean(check.mend)).toBe(["warn", "fail"].includes(check.status));
  return {
    ok,
    zip,
    stderr,
    passed: named("pass"),
    warned: named("warn"),
    failed: named("fail"),
    skipped: named("skip"),
    mend: Object.fromEntries(checks.map(({ name, mend }) => [name, mend])),
    detail: Object.fromEntries(checks.map(({ name, detail }) => [name, detail])),
  };
}

/** Most faults show in one seat, which saves two games. */
export const ONE_SEAT = ["--seat", "0"];

export const smokeBot = (bot, args = ONE_SEAT) => smoke(writeProject(bot), args);

export function smokeFiles(files, args = ONE_SEAT) {
  const cwd = scratchFolder();
  const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
  writeFileSync(join(cwd, "bot.zip"), zipSync(Object.fromEntries(entries), { level: 0 }));
  return smoke(cwd, ["bot.zip", ...args]);
}

/** A bot that owes nothing to the kit, so that the runtime cannot soften its faults. */
export const pythonBot = (start = "", play = "pass") => ({
  "Data.json": STOCK,
  "main.py": `import json, os, shutil, subprocess, sys, time
${start}
def read(): return json.loads(sys.stdin.buffer.read(int(sys.stdin.buffer.read(6))))
def send(round, kind, parameters):
    text = json.dumps({"player": camp, "round": round, "operation_type": kind, "operation_parameters": parameters})
    os.write(1, len(text).to_bytes(4, "big") + text.encode())
camp = read()["camp"]
send(0, "init", {"artifacts": ["HolyLight"], "creatures": ["Archer", "Swordsman", "Priest"]})
while True:
    round = read()["round"]
    ${play}
    send(round, "endround", {})
`,
});

/** Makes the command see another system. */
export function pretend(property, value) {
  const file = join(scratchFolder(), "pretend.mjs");
  writeFileSync(file, `Object.defineProperty(process, "${property}", { value: "${value}" });`);
  return { NODE_OPTIONS: `--import ${pathToFileURL(file)}` };
}
