/** Two bots are the same only if all that they can see is: for reusing games, and for comparing with a commit. */
import { execFileSync } from "node:child_process";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findOutsideInputs } from "../src/bots/identity/outside-inputs.ts";
import { freezeFolder } from "../src/bots/pack-folder.ts";
import { freezeProject } from "../src/bots/sources.ts";
import { readProject } from "../src/project/project.ts";
import { writeFiles } from "../src/system/files.ts";
import { writeBot } from "./support/arena.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";
import { folderWith, judge, kitBot } from "./support/judge.ts";

describe("stored games", () => {
  async function arena(cwd, bot, env, ...flags) {
    const ended = await miracle(["arena", bot, "pass", "--games", "2", "--json", ...flags], { cwd, env });
    return { ...ended, isReused: ended.stderr.includes("Reusing"), ...JSON.parse(ended.stdout || "{}") };
  }

  test("are reused until a variable that the bot reads changes, whatever the others do", async () => {
    const cwd = scratchFolder();
    writeBot(cwd, "bot", { turn: 'if (process.env.ATTACK === "1") process.exit(1); this.resign()' });
    const { file, bots } = await arena(cwd, "bot", { ATTACK: "0", SESSION: "a" });
    expect(bots[0].crashes).toBe(0);
    expect((await arena(cwd, "bot", { ATTACK: "0", SESSION: "b" })).isReused).toBe(true);
    expect((await arena(cwd, "bot", { ATTACK: "1" })).bots[0].crashes).toBe(2);
    const refused = await arena(cwd, "bot", { ATTACK: "1" }, "--out", file);
    expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("an environment variable")]);
  });

  test("are not reused after an edit of a Python bot's file in results/, or of a package that it imports", async () => {
    const cwd = scratchFolder();
    cpSync(join(repository, "test/bots/python-bot"), cwd, { recursive: true });
    const packages = folderWith({ "helper/__init__.py": "" });
    const brain = 'import helper\ndef move(r): return open("results/weights.txt").read()';
    writeFiles(cwd, { "brain.py": brain, "results/weights.txt": "surrender" });
    const play = () => arena(cwd, "main.py", { PYTHONPATH: packages });
    expect([(await play()).isReused, (await play()).isReused]).toEqual([false, true]);
    writeFiles(packages, { "helper/__init__.py": "version = 2" });
    expect((await play()).isReused).toBe(false);
    writeFiles(cwd, { "results/weights.txt": "endround" });
    expect((await play()).isReused).toBe(false);
  });

  test("are not reused, nor is the program, if a makefile takes a header from another folder", async () => {
    const cwd = folderWith({
      "bot/main.c": '#include <stdio.h>\n#include "v.h"\nint main() { fputs(V, stderr); }',
    });
    writeFiles(cwd, { "bot/makefile": `main:\n\tgcc -I${cwd.replaceAll(" ", "\\ ")} main.c -o main` });
    for (const version of ["first", "second"]) {
      writeFiles(cwd, { "v.h": `#define V "the ${version} header"` });
      const { stderr } = await arena(cwd, "bot", { MIRACLE_CACHE: join(cwd, "cache") });
      expect(stderr).toMatch(new RegExp(`No games are reused.*the ${version} header`, "s"));
    }
  });

  const inputsOf = async (folder) =>
    findOutsideInputs({ bots: [await freezeProject(readProject(folder))] })[0];

  test.each([
    [
      'import { env } from "node:process"; console.error(env.A, process.env["B"])',
      { variables: { A: null, B: null } },
    ],
    ["const { A } = process.env; console.error(A)", { readsAny: true }],
    ["console.error(process.env[process.title])", { readsAny: true }],
    [
      `console.error(${JSON.stringify(join(repository, "book.bin"))})`,
      { unknown: expect.stringContaining("book.bin") },
    ],
    [
      'import { homedir } from "node:os"; console.error(homedir())',
      { unknown: expect.stringContaining("homedir") },
    ],
    ['import { execSync } from "node:child_process"; execSync("x")', { unknown: expect.any(String) }],
    ['await fetch("http://localhost")', { unknown: expect.stringContaining("fetch") }],
  ])("depend on more than its files for a bot with: %s", async (code, inputs) => {
    expect(await inputsOf(folderWith({ "src/main.ts": code }))).toMatchObject(inputs);
  });

  test.each([
    ["from tools import (\n  other,\n  judger)", expect.stringContaining("subprocess")],
    ["import json  # for the judge", undefined],
  ])("of a folder depend only on the Python files that it imports: %j", (main, unknown) => {
    const bot = freezeFolder(
      folderWith({ "main.py": main, "tools/judger.py": "import subprocess" }),
      "python",
    );
    expect(findOutsideInputs({ bots: [bot] })[0].unknown).toEqual(unknown);
  });

  test.each(["miracle", "saiblo"])("of the %s template depend on its files alone", async (name) => {
    const { variables, readsAny, unknown } = await inputsOf(join(repository, "template", name));
    expect([variables, readsAny, unknown]).toEqual([{}, false, undefined]);
  });
});

describe("a commit", () => {
  const git = (cwd, ...args) =>
    execFileSync(
      "git",
      ["-c", "user.name=test", "-c", "user.email=", "-c", "protocol.file.allow=always", ...args],
      {
        cwd,
        stdio: "pipe",
      },
    );
  function commit(cwd, message = "First") {
    for (const step of [["init"], ["add", "."], ["commit", "-m", message]]) git(cwd, ...step);
    return cwd;
  }
  const manifest = (files = [], rest = {}) =>
    JSON.stringify({ ...rest, miracle: { game: "miracle", files } });
  const project = (files, top = "") =>
    folderWith({ "package.json": manifest(), "src/main.ts": top + kitBot({}), ...files });
  const change = (cwd, env) => miracle(["arena", "--games", "2"], { cwd, env });
  const SAME = { code: 0, stdout: expect.stringMatching(/^There is no change to test: /) };

  test("has today's ignored files, if today's bot has, and the answer says so", async () => {
    const files = {
      ".gitignore": "*.bin\ntable.ts",
      "src/book.bin": "1",
      "src/table.ts": "console.error(1)",
    };
    const cwd = commit(
      project({ ...files, "package.json": manifest(["src/book.bin"]) }, 'import "./table.ts";'),
    );
    expect((await change(cwd)).stdout).toMatch(
      /^There is no change to test in what git keeps.*src\/book.bin, src\/table.ts/,
    );
    expect(await change(commit(project(files)))).toMatchObject(SAME);
  });

  test("is the same bot under core.autocrlf, and from a hook", async () => {
    const root = scratchFolder();
    cpSync(project({ "src/book.txt": "a\nb\n" }), join(root, "bot"), { recursive: true });
    git(commit(root), "config", "core.autocrlf", "true");
    expect(await change(join(root, "bot"), { GIT_DIR: ".git", GIT_INDEX_FILE: ".git/index" })).toMatchObject(
      SAME,
    );
  });

  const installed = (version) => ({
    "node_modules/words/package.json": JSON.stringify({ version }),
    "node_modules/words/index.js": `console.error("${version}")`,
  });
  test.each([
    ["package-lock.json", JSON.stringify({ packages: { "node_modules/words": { version: "1.0.0" } } })],
    ["pnpm-lock.yaml", "packages:\n  words@1.0.0:\n    resolution: {}\n  other-words@1.1.0:\n"],
    ["yarn.lock", 'words@^1.0.0:\n  version "1.0.0"\n'],
  ])("is not rated with another version of a package than its %s has", async (name, lock) => {
    const cwd = commit(
      project({ ".gitignore": "node_modules", [name]: lock, ...installed("1.0.0") }, 'import "words";'),
    );
    expect(await change(cwd)).toMatchObject(SAME);
    writeFiles(cwd, installed("1.1.0"));
    expect(await change(cwd)).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(/cannot be rated: words 1.1.0/),
    });
  });

  test("with no lock file is not called the same bot, and is not rated if it asked for another version", async () => {
    const asking = (words) => ({
      "package.json": manifest([], { dependencies: { words } }),
      ...installed(words),
    });
    const cwd = commit(project({ ".gitignore": "node_modules", ...asking("1.0.0") }, 'import "words";'));
    expect((await change(cwd)).stdout).toContain("A change to the package words cannot be tested");
    writeFiles(cwd, asking("2.0.0"));
    expect((await change(cwd)).stderr).toContain("cannot be rated: words 2.0.0");
  });

  test("plays with its submodule as it was, also when named by its message, or says that it is missing", async () => {
    const cwd = project({}, 'import "./shared/word.ts";');
    git(cwd, "init");
    git(
      cwd,
      "submodule",
      "add",
      commit(folderWith({ "word.ts": 'console.error("old word")' })),
      "src/shared",
    );
    commit(cwd, "Share a word");
    writeFileSync(join(cwd, "src/shared/word.ts"), "");
    expect((await judge([":/a word", "rush"], { cwd })).stderr).toContain("old word");
    git(cwd, "submodule", "deinit", "--force", "--all");
    expect((await miracle(["judge", "HEAD", "rush"], { cwd })).stderr).toContain(
      "is a submodule whose commit",
    );
  });

  test("plays without a file that a filter such as LFS cannot give, unless the bot has it", async () => {
    const cwd = commit(project({ ".gitattributes": "*.big filter=lfs", "a.big": "1", "src/b.big": "2" }));
    for (const [key, value] of Object.entries({ clean: "cat", smudge: "false", required: "true" }))
      git(cwd, "config", `filter.lfs.${key}`, value);
    rmSync(join(cwd, "a.big"));
    expect(await change(cwd)).toMatchObject(SAME);
    writeFileSync(join(cwd, "src/b.big"), "3");
    expect((await change(cwd)).stderr).toMatch(/cannot play: src.b\.big cannot be got from git/);
  });

  test("that does not exist is a wrong call, even if a program of the system has its name", async () => {
    const ended = await miracle(["judge", "pass", "test"], { cwd: commit(project({})) });
    expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining('There is no bot "test"') });
  });

  test("in a repository that git refuses is a wrong call, with git's reason", async () => {
    const cwd = commit(project({}));
    git(cwd, "branch", "mine");
    const ended = await miracle(["judge", "pass", "mine"], {
      cwd,
      env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" },
    });
    expect(ended).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("safe.directory") });
  });
});

test.each([
  ["judge pass mistyped-branch", 'There is no bot "mistyped-branch"'],
  ["play nobot", "The built-in bots are: pass"],
  ["arena pass rival/main", 'There is no bot "rival/main"'],
  ["judge pass head", 'There is no bot "head"'],
  ["judge pass node", 'There is no bot "node"'],
  ["judge pass python3+bot/main", "bot/main does not exist"],
  ["judge pass gone.py", "gone.py does not exist"],
  ["judge pass node+gone.js", "gone.js does not exist"],
  ["judge pass pyhton3+notes.txt", "there is no program pyhton3"],
  ["judge pass ./run", "Save it with LF line ends"],
  ["judge pass notes.txt", "is not a program"],
])("%s is a wrong call, not a forfeit", async (words, message) => {
  const cwd = folderWith({ "notes.txt": "" });
  writeFileSync(join(cwd, "run"), "#!/bin/sh\r\n", { mode: 0o755 });
  const ended = await miracle(words.split(" "), { cwd });
  expect(ended).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});
