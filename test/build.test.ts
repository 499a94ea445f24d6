import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { basename, delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterAll, describe, expect, test } from "vitest";
import { readArchive } from "../src/bundler/archive.ts";
import { writeBundle } from "../src/bundler/bundle.ts";
import { writeFiles } from "../src/bundler/files.ts";
import { checkNodeVersion } from "../src/bundler/launcher.ts";
import { newestSubmission } from "../src/bundler/output.ts";
import { readBundle, readManifest } from "../src/bundler/submission.ts";
import {
  miracle,
  miracleCommand,
  miracleOnFullDisk,
  repository,
  run,
  scratchFolder,
} from "./support/commands.ts";
import { projectWith, typedProjectWith } from "./support/projects.ts";

const isServerLike = process.platform === "linux" && process.arch === "x64";
const stockData = readFileSync(join(repository, "Data.json"), "utf8");
const HELLO = { "src/main.js": 'console.log("hello");' };

const attempt = (cwd, env) => miracle(["build", "--json"], { cwd, env });
async function build(cwd, env) {
  const { code, stdout, stderr } = await attempt(cwd, env);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout).zip;
}
async function refusal(folder) {
  const { code, stdout, stderr } = await attempt(folder);
  expect([code, stdout], stderr).toEqual([2, ""]);
  expect(existsSync(join(folder, "submissions"))).toBe(false);
  return stderr;
}

/** Python's zipfile drops modes and times, as the server may. */
async function unzipped(zip) {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  expect((await run("python3", ["-m", "zipfile", "-e", zip, folder])).code).toBe(0);
  return folder;
}

/** Makes a zip and runs it from elsewhere, with no Node on PATH and no right to a second thread. Root has that right always. */
async function runPackaged(zip) {
  const folder = await unzipped(zip);
  const made = await run("make", [], { cwd: folder });
  expect(made.code, made.stderr).toBe(0);
  const user = userInfo().uid === 0 ? { uid: 54321, gid: 54321 } : {};
  return run("prlimit", ["--nproc=1", "env", "PATH=/nowhere", join(folder, "main")], { cwd: "/", ...user });
}

describe("the zip", () => {
  test("has a flat layout, a manifest and the stock figures, and build/ holds the same", async () => {
    const folder = projectWith(HELLO);
    const zip = await build(folder);
    const archive = readArchive(zip);
    const names = ["Data.json", "bot", "main.sh", "makefile", "miracle.json", "one-thread.c"];
    expect(archive.names.toSorted()).toEqual(names);
    expect(readdirSync(join(folder, "build")).sort()).toEqual(names);
    for (const name of names)
      expect(archive.read(name).equals(readFileSync(join(folder, "build", name)))).toBe(true);
    expect(readManifest(archive)).toMatchObject({ version: 1, game: "miracle", node: process.versions.node });
    expect(JSON.parse(archive.read("Data.json").toString())).toEqual(JSON.parse(stockData));
    expect(basename(zip)).toMatch(/^miracle-[0-9a-f]{12}\.zip$/);
    expect(statSync(zip).size).toBeLessThan(process.version.startsWith("v20.") ? 40e6 : 50e6);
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

  test("never replaces an earlier one, and the last build counts as the newest", async () => {
    const folder = projectWith(HELLO);
    const first = await build(folder);
    writeFiles(folder, { "src/main.js": "console.log(2);" });
    const second = await build(folder);
    expect([existsSync(first), first === second, newestSubmission(folder)]).toEqual([true, false, second]);
    writeFiles(folder, HELLO);
    expect([await build(folder), newestSubmission(folder)]).toEqual([first, first]);
  });

  test.runIf(isServerLike)("fails make with a reason on a system that cannot run it", async () => {
    const cwd = await unzipped(await build(projectWith(HELLO)));
    const tools = projectWith({ uname: "#!/bin/sh\necho Linux aarch64" });
    chmodSync(join(tools, "uname"), 0o755);
    const onArm = await run("make", [], { cwd, env: { PATH: tools + delimiter + process.env.PATH } });
    expect([onArm.code, onArm.stderr]).toEqual([2, expect.stringContaining("this system is Linux aarch64")]);
    writeFiles(cwd, { bot: "#!/bin/sh\nexit 1", main: "stale" });
    expect((await run("make", [], { cwd })).stderr).toContain("needs glibc 2.28");
    expect(existsSync(join(cwd, "main"))).toBe(false);
  });
});

describe("what works from source", () => {
  const files = {
    "node_modules/words/package.json": '{"main":"index.js"}',
    "node_modules/words/index.js": `exports.word = require("fs").readFileSync(__dirname + "/word.txt", "utf8");
      exports.work = () => new (require("worker_threads").Worker)("", { eval: true });`,
    "node_modules/words/word.txt": "dependency",
    "src/small.json": '{"n":"json"}',
    "src/large.json": JSON.stringify({ rows: Array(100_000).fill(7) }),
    "src/books/开局 1.txt": "computed",
    "src/lazy.js": 'export default "lazy";',
    "src/.env": "secret",
    "tables/t.bin": "named",
    "notes.txt": "unnamed",
    "src/main.js": `import { readFileSync } from "node:fs";
      import { readFile } from "node:fs/promises";
      import { setTimeout } from "node:timers/promises";
      import { fileURLToPath } from "node:url";
      import { promisify } from "node:util";
      import { gunzipSync, gzip } from "node:zlib";
      import words from "words";
      import large from "./large.json" with { type: "json" };
      import small from "./small.json" with { type: "json" };
      export const book = 1;
      console.log(words.word, small.n, large.rows.length, readFileSync("tables/t.bin", "utf8"));
      console.log(await readFile(new URL(\`./books/开局 \${book}.txt\`, import.meta.url), "utf8"));
      console.log(String(gunzipSync(await promisify(gzip)(await setTimeout(5, "async")))));
      console.log((await import("./lazy.js")).default, process.argv[1] === fileURLToPath(import.meta.url));
      const garbage = [];
      for (let i = 0; i < 1e6; i++) garbage[i % 1e5] = { i, list: [i] };`,
  };
  const printed = "dependency json 100000 named\ncomputed\nasync\nlazy true\n";

  test("works packaged on one thread, and as the bundle taken from the zip", async () => {
    const cwd = projectWith(files);
    expect((await run(process.execPath, ["src/main.js"], { cwd })).stdout).toBe(printed);
    const zip = await build(cwd);
    const bundle = readBundle(readArchive(zip));
    expect(Object.keys(bundle.files)).toEqual([
      "node_modules/words/word.txt",
      "src/books/开局 1.txt",
      "tables/t.bin",
    ]);
    const elsewhere = scratchFolder();
    expect((await run(process.execPath, [writeBundle(bundle, elsewhere)], { cwd: elsewhere })).stdout).toBe(
      printed,
    );
    if (isServerLike) expect(await runPackaged(zip)).toEqual({ code: 0, stdout: printed, stderr: "" });
  });

  test.runIf(isServerLike)("a dependency's worker throws rather than hangs", async () => {
    const zip = await build(
      projectWith({ ...files, "src/main.js": 'import { work } from "words"; work();' }),
    );
    expect(await runPackaged(zip)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("cannot start a Worker"),
    });
  });

  const READ = 'import { readFileSync } from "node:fs"; readFileSync';
  test.each([
    [
      'import { Worker } from "node:worker_threads"; new Worker("./w.js");',
      /main\.js imports node:worker_threads.*one thread/,
    ],
    ['import { fork } from "child_process"; fork("x");', /node:child_process/],
    ['import "./addon.node";', /native add-on/],
    ['import "native";', /native add-on/],
    ['import { createRequire } from "node:module"; createRequire(import.meta.url)("x");', /createRequire/],
    ["\nawait import(process.env.PLAN);", /main\.js:2 imports a computed name/],
    [`${READ}(${JSON.stringify(join(repository, "LICENSE"))});`, /LICENSE", which will not be on the server/],
    [`${READ}(".secret");`, /"\.secret", which will not be on the server/],
    [`${READ}("Makefile");`, /cannot hold a file of that name/],
    ['import "missing";', /Could not resolve "missing".*src\/main\.js:1/s],
  ])("or is refused with the reason: %s", async (main, reason) => {
    const folder = projectWith({
      "src/main.js": main,
      "src/addon.node": "",
      "node_modules/native/index.js": 'require("node-gyp-build")(__dirname);',
      "node_modules/node-gyp-build/index.js": "",
      ".secret": "",
      Makefile: "",
    });
    expect(await refusal(folder)).toMatch(reason);
  });

  test("a zip over the platform's limit is refused, naming the largest part", async () => {
    const folder = projectWith({ "src/main.js": `${READ}("t.bin");`, "t.bin": randomBytes(30e6) });
    expect(await refusal(folder)).toMatch(/the platform takes 64 MB.*t\.bin 30 MB/);
  });
});

describe("wrong input", () => {
  test("a type error fails the build", async () => {
    const folder = typedProjectWith({ "src/main.ts": 'export const n: number = "one";' });
    expect(await refusal(folder)).toMatch(/src\/main\.ts\(1,14\): error TS2322/);
    writeFiles(folder, { "src/main.ts": "export const n: number = 1;" });
    expect(existsSync(await build(folder))).toBe(true);
  });

  test.each([
    [{ ...HELLO, "Data.json": stockData.slice(0, 99) }, /Data\.json/],
    [{ ...HELLO, "data.JSON": "{}" }, /data\.JSON/],
    [{ ...HELLO, "package.json": "{" }, /package\.json cannot be read as JSON/],
    [{ ...HELLO, "package.json": '{"miracle":{"game":"chess"}}' }, /no game "chess"/],
    [{ ...HELLO, "build/makefile": "mine" }, /holds a makefile that no build wrote/],
    [{}, /has no src\/main\.ts/],
  ])("is named: %#", async (files, reason) => {
    expect(await refusal(projectWith(files))).toMatch(reason);
  });

  test("an untested Node is refused", () => {
    for (const version of ["18.20.0", "20.18.3", "21.7.0", "25.0.0"])
      expect(() => checkNodeVersion(version)).toThrow(version);
    for (const version of ["20.19.0", "22.22.3", "24.0.0"])
      expect(() => checkNodeVersion(version)).not.toThrow();
  });
});

describe("mishaps", () => {
  const cache = mkdtempSync(join(tmpdir(), "神迹 $cache 100%"));
  const env = { MIRACLE_CACHE: cache };
  const written = (folder) =>
    readdirSync(folder, { recursive: true }).filter((name) => /\.(zip|part)$/.test(name));
  afterAll(() => rmSync(cache, { recursive: true }));

  test("two first builds at once agree with any other, and a damaged cache is made again", async () => {
    const expected = basename(await build(projectWith(HELLO)));
    const folder = projectWith(HELLO);
    const temporary = join(scratchFolder(), "$HOME's");
    mkdirSync(temporary);
    const both = await Promise.all([0, 1].map(() => build(folder, { ...env, TMPDIR: temporary, PATH: "" })));
    expect(both.map((zip) => basename(zip))).toEqual([expected, expected]);
    expect([written(folder).length, readdirSync(temporary)]).toEqual([1, []]);

    const entry = join(
      cache,
      "v1",
      readdirSync(join(cache, "v1")).find((name) => name.endsWith(".deflated")),
    );
    const bytes = readFileSync(entry);
    bytes[1e6] ^= 1;
    writeFileSync(entry, bytes);
    const sound = readFileSync(both[0]);
    expect(readFileSync(await build(folder, env)).equals(sound)).toBe(true);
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
});
