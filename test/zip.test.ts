import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { afterAll, describe, expect, test } from "vitest";
import { SERVER_VERSION } from "../src/bundler/node/node-binary.ts";
import { readBundle, readManifest } from "../src/bundler/submission.ts";
import { readArchive } from "../src/system/archive.ts";
import { partName } from "../src/system/atomic.ts";
import { entriesFolder } from "../src/system/cache.ts";
import { writeFiles } from "../src/system/files.ts";
import { miracle, miracleCommand, miracleOnFullDisk, repository, scratchFolder } from "./support/commands.ts";
import { projectWith } from "./support/projects.ts";

const isServerLike = process.platform === "linux" && process.arch === "x64";
const stockData = readFileSync(join(repository, "Data.json"), "utf8");
const HELLO = { "src/main.js": 'console.log("hello");' };

const attempt = (cwd, env) => miracle(["build", "--json"], { cwd, env });
async function build(cwd, env) {
  const { code, stdout, stderr } = await attempt(cwd, env);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout).zip;
}

describe("the zip", () => {
  test("has a flat layout, a manifest and the stock stats, and build/ holds the same", async () => {
    const folder = projectWith(HELLO);
    const zip = await build(folder);
    const archive = readArchive(zip);
    const names = ["Data.json", "bot", "makefile", "miracle.json", "one-thread.c"];
    expect(archive.names.toSorted()).toEqual(names);
    expect(readdirSync(join(folder, "build")).sort()).toEqual(names);
    for (const name of names)
      expect(archive.read(name).equals(readFileSync(join(folder, "build", name)))).toBe(true);
    expect(readManifest(archive)).toMatchObject({ version: 1, game: "miracle", node: SERVER_VERSION });
    expect(JSON.parse(archive.read("Data.json").toString())).toEqual(JSON.parse(stockData));
    expect(basename(zip)).toMatch(/^miracle-[0-9a-f]{12}\.zip$/);
    expect(statSync(zip).size).toBeLessThan(SERVER_VERSION.startsWith("20.") ? 40e6 : 45e6);
  });

  test("is the same from any folder, zone and line end, and names no local path", async () => {
    const main =
      'import { openChannel } from "miracle-kit/runtime";\nimport x from "./x.cjs";\nopenChannel().send(x + import.meta.url);\n';
    const files = { "src/main.js": main, "src/x.cjs": "module.exports = __dirname;", "Data.json": stockData };
    const asOnWindows = Object.entries(files).map(([name, text]) => [
      `deep/er/${name}`,
      `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    ]);
    const first = projectWith(files);
    const second = join(
      projectWith({ ...Object.fromEntries(asOnWindows), "deep/er/package.json": '\uFEFF{"type":"module"}' }),
      "deep/er",
    );
    const zips = [await build(first, { TZ: "UTC" }), await build(second, { TZ: "Asia/Shanghai" })];
    expect(basename(zips[1])).toBe(basename(zips[0]));
    expect(readFileSync(zips[1]).equals(readFileSync(zips[0]))).toBe(true);
    const executable = readFileSync(join(first, "build/bot"));
    for (const text of ["神迹 a+b", join(repository, "dist"), "miracle-pkg-"])
      expect(executable.includes(text), text).toBe(false);
    expect(readBundle(readArchive(zips[0])).code).not.toContain("../");
  });

  test("never replaces an earlier one", async () => {
    const folder = projectWith(HELLO);
    const first = await build(folder);
    writeFiles(folder, { "src/main.js": "console.log(2);" });
    const second = await build(folder);
    expect([existsSync(first), first === second]).toEqual([true, false]);
    writeFiles(folder, HELLO);
    expect(await build(folder)).toBe(first);
  });
});

describe("mishaps", () => {
  const cache = mkdtempSync(join(tmpdir(), "神迹 $cache 100%"));
  const env = { MIRACLE_CACHE: cache };
  const written = (folder) =>
    readdirSync(folder, { recursive: true }).filter((name) => /\.(zip|part)$/.test(name));
  afterAll(() => rmSync(cache, { recursive: true }));

  test("two builds at once make a damaged cache again, and agree with any other", async () => {
    const sound = await build(projectWith(HELLO));
    const entries = readdirSync(entriesFolder()).filter((name) => name.endsWith(".deflated"));
    for (const name of entries) {
      const bytes = readFileSync(join(entriesFolder(), name));
      bytes[1e6] ^= 1;
      writeFiles(cache, { [`v1/${name}`]: bytes });
    }
    const folder = projectWith(HELLO);
    const temporary = join(scratchFolder(), "$HOME's");
    mkdirSync(temporary);
    const both = await Promise.all([0, 1].map(() => build(folder, { ...env, TMPDIR: temporary, PATH: "" })));
    expect(both.map((zip) => basename(zip))).toEqual([basename(sound), basename(sound)]);
    expect([written(folder).length, readdirSync(temporary)]).toEqual([1, []]);
    expect(readdirSync(join(cache, "v1")).sort()).toEqual(entries.sort());
    expect(readFileSync(both[0]).equals(readFileSync(sound))).toBe(true);
  });

  test("a rebuild gives build/ the zip's executable, whatever was there", async () => {
    const folder = projectWith({ "src/main.js": `console.log("${"long".repeat(99)}");` });
    const path = join(folder, "build/bot");
    await build(folder);
    writeFiles(folder, HELLO);
    const expected = readArchive(await build(folder)).read("bot");
    expect(readFileSync(path).equals(expected)).toBe(true);
    writeFileSync(path, "damaged", { flag: "r+" });
    await build(folder);
    expect(readFileSync(path).equals(expected)).toBe(true);
  });

  test("a rebuild removes from build/ only what an earlier build put there", async () => {
    const folder = projectWith({
      "src/main.js": 'import fs from "fs"; fs.statSync("src");',
      "src/old.txt": "",
    });
    await build(folder);
    writeFiles(folder, { ...HELLO, "build/mine.txt": "" });
    expect(existsSync(join(folder, "build/src/old.txt"))).toBe(true);
    rmSync(join(folder, "src/old.txt"));
    await build(folder);
    expect(["src/old.txt", "mine.txt"].map((name) => existsSync(join(folder, "build", name)))).toEqual([
      false,
      true,
    ]);
  });

  test.runIf(isServerLike)("a write that is cut short is reported and loses nothing", async () => {
    const cwd = projectWith(HELLO);
    await build(cwd);
    const before = written(cwd);
    writeFiles(cwd, { "src/main.js": "console.log(2);" });
    const full = await miracleOnFullDisk(5_000_000, ["build"], { cwd });
    expect([full.code, full.stderr]).toEqual([2, expect.stringMatching(/Cannot write .*the disk is full/)]);
    expect(written(cwd)).toEqual(before);
  });

  test.runIf(isServerLike).each(["build", "submissions", "temporary"])(
    "Ctrl-C leaves nothing half done in %s",
    async (place) => {
      const cwd = projectWith(HELLO);
      if (place !== "temporary") await build(projectWith(HELLO));
      mkdirSync(join(cwd, place));
      const cold = place === "temporary" ? { TMPDIR: join(cwd, place), MIRACLE_CACHE: scratchFolder() } : {};
      const child = spawn(process.execPath, [miracleCommand, "build"], {
        cwd,
        env: { ...process.env, ...cold },
        detached: true,
      });
      const closed = once(child, "close");
      const unfinished = () =>
        readdirSync(join(cwd, place)).filter((name) => /\.part$|^miracle-pkg/.test(name));
      while (unfinished().length === 0 && child.exitCode === null) await setTimeout(1);
      if (child.exitCode === null) process.kill(-child.pid, "SIGINT");
      await closed;
      expect(unfinished()).toEqual([]);
      for (const zip of written(cwd)) expect(readBundle(readArchive(join(cwd, zip))).code).toContain("hello");
    },
  );

  test.runIf(isServerLike)(
    "the next build clears what kill -9 left, but not a running build's files",
    async () => {
      const cwd = projectWith(HELLO);
      await build(projectWith(HELLO), env);
      mkdirSync(join(cwd, "build"));
      const child = spawn(process.execPath, [miracleCommand, "build"], {
        cwd,
        env: { ...process.env, ...env },
      });
      const closed = once(child, "close");
      const halfExecutable = () => readdirSync(join(cwd, "build")).find((name) => /^bot.*part$/.test(name));
      while (!halfExecutable() && child.exitCode === null) await setImmediate();
      child.kill("SIGKILL");
      await closed;
      const left = halfExecutable();
      expect(left).toContain(`.${child.pid}.`);

      const running = join("submissions", partName("x.zip"));
      const others = [`submissions/${left}`, `temporary/${left}/node`, running];
      writeFiles(cwd, Object.fromEntries(others.map((name) => [name, ""])));
      writeFiles(cache, { [`v1/${left}`]: "" });
      await build(cwd, { ...env, TMPDIR: join(cwd, "temporary") });
      expect([...written(cwd), ...written(cache)].filter((name) => name.endsWith(".part"))).toEqual([
        running,
      ]);
    },
  );
});
