import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { miracle as game } from "../src/games/miracle/referee/index.ts";
import { playMatch } from "../src/judger/match.ts";
import { writeFiles } from "../src/system/files.ts";
import { miracle, repository, run, scratchFolder } from "./support/commands.ts";

const BOT = `import { readFileSync } from "node:fs";
  import { AiClient, runBot } from "miracle-kit";
  console.log(readFileSync(new URL("./book.txt", import.meta.url), "utf8"));
  class Bot extends AiClient { play() { this.endRound(); } }
  runBot(new Bot());`;

describe.runIf(process.platform === "linux" && process.arch === "x64")("on a server", () => {
  const root = mkdtempSync(join(tmpdir(), "神迹 a:b $"));
  const at = (...names) => join(root, ...names);
  afterAll(async () => {
    await run("chmod", ["-R", "u+w", root]);
    rmSync(root, { recursive: true });
  });

  beforeAll(async () => {
    writeFiles(at("project"), { "src/main.js": BOT, "src/book.txt": "the book" });
    const { zip } = JSON.parse((await miracle(["build", "--json"], { cwd: at("project") })).stdout);
    // Python's zipfile drops modes and times, as the server may.
    for (const name of ["made", "files"]) await run("python3", ["-m", "zipfile", "-e", zip, at(name)]);
    expect(await run("make", [], { cwd: at("made") })).toMatchObject({ code: 0, stderr: "" });
    await run("cp", ["-al", at("files"), at("files and main")]);
    writeFiles(at("elsewhere"), { bot: "another program", "Data.json": "other stats" });
    mkdirSync(at("alone"));
    for (const name of ["alone", "files and main"]) copyFileSync(at("made/main"), at(name, "main"));
    await run("chmod", ["-R", "a+rX,a-w", root]);
  });

  test("main is all that make leaves", () => {
    expect(readdirSync(at("made")).sort()).toEqual([...readdirSync(at("files")), "main"].sort());
  });

  test.each([
    ["all that make left, started from another folder", "made", "elsewhere"],
    ["the zip's files and main", "files and main", "files and main"],
    ["main alone, and the zip's files in the working folder", "alone", "files"],
  ])("a whole game is played on one thread, in a read-only folder, with %s", async (_, home, cwd) => {
    // Root may always start threads, and write.
    const asUser =
      userInfo().uid === 0 ? ["setpriv", "--reuid=54321", "--regid=54321", "--clear-groups"] : [];
    const [command, ...args] = [...asUser, "prlimit", "--nproc=1", "env", "-i", at(home, "main")];
    const { result, seats } = await playMatch({
      game,
      setup: { seed: 1 },
      seatedBots: [{ launch: { command, args, cwd: at(cwd) } }, { launch: { builtIn: "rush" } }],
    });
    expect(seats[0]).toMatchObject({ fault: undefined, stderrTail: "the book\n" });
    expect(result.winner).toBe(1);
  });

  test("main does without the C library's start-up code, which would not link before glibc 2.34", () => {
    expect(readFileSync(at("made/main")).includes("__libc_start_main")).toBe(false);
  });

  test("main says so if it finds no bot", async () => {
    expect(await run(at("alone/main"), [], { cwd: at("alone") })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("cannot find the file bot"),
    });
  });

  /** Runs make where `bot` is this C program, and these scripts stand in for the system's tools. */
  async function failedMake({ bot = "int main() {}", flags = [], tools = {}, only }) {
    const [cwd, bin] = [scratchFolder(), scratchFolder()];
    for (const name of ["makefile", "one-thread.c"]) {
      copyFileSync(join(repository, "src/bundler/assets", name), join(cwd, name));
    }
    writeFiles(cwd, { "bot.c": bot, main: "stale" });
    await run("gcc", ["-shared", "-o", "libgone.so", "-x", "c", "/dev/null"], { cwd });
    expect((await run("gcc", ["-o", "bot", "bot.c", ...flags], { cwd })).code).toBe(0);
    for (const [name, script] of Object.entries(tools)) {
      writeFiles(bin, { [name]: `#!/bin/sh\n${script}` });
      chmodSync(join(bin, name), 0o755);
    }
    for (const name of only ?? []) symlinkSync((await run("which", [name])).stdout.trim(), join(bin, name));
    const { code, stderr } = await run("make", [], {
      cwd,
      env: { PATH: only ? bin : bin + delimiter + process.env.PATH },
    });
    expect([code, existsSync(join(cwd, "main"))]).toEqual([2, false]);
    return stderr;
  }

  const saying = (text) => `#include <stdio.h>\nint main() { fputs("${text}", stderr); return 1; }`;
  test.each([
    [/this system is Linux aarch64/, { tools: { uname: "echo Linux aarch64" } }],
    [/needs gcc, which is not installed/, { only: ["make", "rm", "uname"] }],
    [/No space left.*could not compile/s, { tools: { gcc: "echo No space left on device >&2; exit 1" } }],
    [/libgone\.so: cannot open/, { flags: ["-Wl,--no-as-needed", "-L.", "-lgone"] }],
    [/ended with status 3 and no message/, { bot: "int main() { return 3; }" }],
    [/out of memory.*does not start/s, { bot: saying("Fatal process out of memory") }],
  ])("a failed make names its cause, and does not blame glibc: %s", async (cause, system) => {
    const said = await failedMake(system);
    expect(said).toMatch(cause);
    expect(said).not.toContain("glibc");
  });

  test("a failed make names glibc if that is too old", async () => {
    const said = await failedMake({ bot: saying("libc.so.6: version `GLIBC_2.28' not found") });
    expect(said).toMatch(/needs glibc 2\.28 or newer, and this system has glibc 2\.\d+/);
  });
});
