import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import Module from "node:module";
import { userInfo } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { writeBundle } from "../src/bundler/bundle/bundle.ts";
import { readBundle } from "../src/bundler/submission.ts";
import { checkTypes } from "../src/bundler/type-check.ts";
import { readProject } from "../src/project/project.ts";
import { readArchive } from "../src/system/archive.ts";
import { writeFiles } from "../src/system/files.ts";
import { miracle, repository, run, scratchFolder } from "./support/commands.ts";
import { listing, projectWith, typedProjectWith } from "./support/projects.ts";

const isServerLike = process.platform === "linux" && process.arch === "x64";
const stockData = readFileSync(join(repository, "Data.json"), "utf8");
const HELLO = { "src/main.js": 'console.log("hello");' };

const attempt = (cwd) => miracle(["build", "--json"], { cwd });
async function build(cwd) {
  const { code, stdout, stderr } = await attempt(cwd);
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

/** Makes a zip, and returns what runs it from elsewhere, with no Node on PATH and no right to a second thread. Root has that right always. */
async function packaged(zip) {
  const folder = await unzipped(zip);
  const made = await run("make", [], { cwd: folder });
  expect(made.code, made.stderr).toBe(0);
  const user = userInfo().uid === 0 ? { uid: 54321, gid: 54321 } : {};
  return (env) =>
    run("prlimit", ["--nproc=1", "env", "PATH=/nowhere", join(folder, "main")], {
      cwd: "/",
      env,
      ...user,
    });
}

describe("what works from source", () => {
  const files = {
    ...listing("tables"),
    "node_modules/late/package.json": '{"type":"module","exports":"./index.js"}',
    "node_modules/late/index.js": 'export const { default: late } = await import("./late.js ".trim());',
    "node_modules/late/late.js": 'export default "late";',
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
      import { late } from "late";
      import words from "words";
      import large from "./large.json" with { type: "json" };
      import small from "./small.json" with { type: "json" };
      export const book = 1;
      console.log(late, words.word, small.n, large.rows.length, readFileSync("tables/t.bin", "utf8"));
      console.log(await readFile(new URL(\`./books/开局 \${book}.txt\`, import.meta.url), "utf8"));
      console.log(String(gunzipSync(await promisify(gzip)(await setTimeout(5, "async")))));
      console.log((await import("./lazy.js")).default, process.argv[1] === fileURLToPath(import.meta.url));
      const garbage = [];
      for (let i = 0; i < 1e6; i++) garbage[i % 1e5] = { i, list: [i] };
      if (process.env.WORK) words.work();`,
  };
  const printed = "late dependency json 100000 named\ncomputed\nasync\nlazy true\n";

  test("works packaged on one thread, and as the bundle taken from the zip; a package's worker throws", async () => {
    const cwd = projectWith(files);
    expect((await run(process.execPath, ["src/main.js"], { cwd })).stdout).toBe(printed);
    const zip = await build(cwd);
    const bundle = readBundle(readArchive(zip));
    expect(Object.keys(bundle.files)).toEqual([
      "src/books/开局 1.txt",
      "tables/t.bin",
      ...["index.js", "late.js", "package.json"].map((name) => `node_modules/late/${name}`),
      ...["index.js", "package.json", "word.txt"].map((name) => `node_modules/words/${name}`),
      "node_modules/import.cjs",
    ]);
    const elsewhere = scratchFolder();
    const script = writeBundle(bundle, elsewhere);
    const unpacked = (env) => run(process.execPath, [script], { cwd: elsewhere, env });
    for (const start of isServerLike ? [unpacked, await packaged(zip)] : [unpacked]) {
      expect(await start()).toEqual({ code: 0, stdout: printed, stderr: "" });
      expect(await start({ WORK: "1" })).toMatchObject({
        code: 1,
        stderr: expect.stringContaining("cannot start a Worker"),
      });
    }
  });

  test.each([
    [
      'import { Worker } from "node:worker_threads"; new Worker("./w.js");',
      /main\.js imports node:worker_threads.*one thread/,
    ],
    ['import { fork } from "child_process"; fork("x");', /node:child_process/],
    ['import "./addon.node";', /native add-on/],
    ['import "native";', /"native" is a native add-on/],
    ['import { createRequire } from "node:module"; createRequire(import.meta.url)("x");', /createRequire/],
    ["\nawait import(process.env.PLAN);", /main\.js:2 imports a computed name/],
    ['import "missing";', /Could not resolve "missing".*src\/main\.js:1/s],
  ])("or is refused with the reason: %s", async (main, reason) => {
    const folder = projectWith({
      "src/main.js": main,
      "src/addon.node": "",
      "node_modules/native/index.js": 'require("node-gyp-build")(__dirname);',
      "node_modules/node-gyp-build/index.js": "",
    });
    expect(await refusal(folder)).toMatch(reason);
  });

  test("a zip over the platform's limit is refused, naming the largest part", async () => {
    const folder = projectWith({ ...HELLO, ...listing("t.bin"), "t.bin": randomBytes(32e6) });
    expect(await refusal(folder)).toMatch(/the platform takes 64 MB.*t\.bin 32 MB/);
  });
});

describe("wrong input", () => {
  test("a type error fails the build", async () => {
    const folder = typedProjectWith({ "src/main.ts": 'export const n: number = "one";' });
    expect(await refusal(folder)).toMatch(/src\/main\.ts\(1,14\): error TS2322/);
    writeFiles(folder, { "src/main.ts": "export const n: number = 1;" });
    expect(existsSync(await build(folder))).toBe(true);
  });

  test("types are checked where Yarn's Plug'n'Play keeps the packages", async () => {
    const store = projectWith({
      "typed/index.d.ts": "export const text: string;",
      "typed/package.json": "{}",
    });
    const folder = typedProjectWith({
      "package.json": '{"dependencies":{"typed":"1"}}',
      "src/main.ts": 'import { text } from "typed";\nexport const n: number = text;',
    });
    Module.findPnpApi = () => ({
      getPackageInformation: () => ({ packageLocation: folder }),
      resolveToUnqualified: (request) => join(store, request),
    });
    onTestFinished(() => delete Module.findPnpApi);
    await expect(checkTypes(readProject(folder))).rejects.toThrow(
      /failed\.\nsrc\/main\.ts\(2,14\): error TS2322[^\n]*$/,
    );
  });

  test.each([
    [{ ...HELLO, "Data.json": stockData.slice(0, 99) }, /Data\.json/],
    [{ ...HELLO, "data.JSON": "{}" }, /data\.JSON/],
    [{ ...HELLO, "package.json": "{" }, /package\.json cannot be read as JSON/],
    [{ ...HELLO, "package.json": '{"miracle":{"game":"chess"}}' }, /no game "chess"/],
    [{ ...HELLO, "build/makefile": "mine" }, /holds a makefile that no build wrote/],
    [{ ...HELLO, ...listing("Makefile"), Makefile: "" }, /cannot hold a file of that name/],
    [{}, /has no src\/main\.ts/],
  ])("is named: %#", async (files, reason) => {
    expect(await refusal(projectWith(files))).toMatch(reason);
  });
});
