import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { lastCommit, lastDifferentZip } from "../src/bots/resolve/earlier.ts";
import { freezeZip } from "../src/bots/sources.ts";
import { readProject } from "../src/project/project.ts";
import { readArchive } from "../src/system/archive.ts";
import { miracle } from "./support/commands.ts";
import { folderWith, judge, kitBot, PYTHON_BOT, STOCK, scripted, zip } from "./support/judge.ts";

const git = (cwd: string, ...args: string[]) =>
  execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
    cwd,
    encoding: "utf8",
  }).trim();

function commitAll(root: string): string {
  git(root, "add", "--all");
  git(root, "commit", "--message", "Change the bot");
  return git(root, "rev-parse", "HEAD");
}

/** A project in a subfolder, which logs a word from a package of its workspace and one from an installed package. */
function workspace() {
  const root = folderWith({
    ".gitignore": "node_modules\nreplays\n",
    "node_modules/installed/package.json": "{}",
    "node_modules/installed/index.js": 'export const installed = "I am";',
    "words/package.json": "{}",
    "words/index.js": 'export const word = "first";',
    "我的 bot/package.json": '{ "miracle": { "game": "miracle" } }',
    "我的 bot/src/main.ts": `import { word } from "words"; import { installed } from "installed";
      ${kitBot({ start: "console.error(installed, word)" })}`,
  });
  symlinkSync(join(root, "words"), join(root, "node_modules/words"), "junction");
  git(root, "init", "--quiet");
  const say = (word: string) => writeFileSync(join(root, "words/index.js"), `export const word = "${word}";`);
  return { root, cwd: join(root, "我的 bot"), say, first: commitAll(root) };
}

const snapshot = (cwd: string) =>
  globSync("**", { cwd, dot: true, ignore: ["**/replays"] })
    .sort()
    .map((name) => [name, readFileSync(join(cwd, name), "latin1")]);

test("a revision plays as it was committed, and leaves the repository alone", async () => {
  const { root, cwd, say, first } = workspace();
  git(root, "tag", "--annotate", "--message", "The first", "v1.js");
  say("second");
  const second = commitAll(root);
  const clean = await judge([".", second.slice(0, 10)], { cwd });
  expect(clean.stderr).toContain(`我的 bot and ${second.slice(0, 7)} are the same bot`);

  say("staged");
  git(root, "add", "--all");
  say("edited");
  const before = snapshot(root);
  const { bots, stderr } = await judge(["v1.js", "last=HEAD"], { cwd: join(cwd, "src") });
  expect(bots).toEqual([`v1.js@${first.slice(0, 7)}`, "last"]);
  expect(stderr).toContain("[bot 0] I am first");
  expect(stderr).toContain("[bot 1] I am second");
  expect(snapshot(root)).toEqual(before);

  const missing = await miracle(["judge", "HEAD~2", "pass"], { cwd });
  expect([missing.code, missing.stderr]).toEqual([2, expect.stringContaining("no commit HEAD~2")]);
  const elsewhere = await miracle(["judge", "HEAD", "pass"], { cwd: root });
  expect([elsewhere.code, elsewhere.stderr]).toEqual([2, expect.stringContaining("has no bot in")]);
});

test("a zip keeps its label and commit, is named by them, and is the same each time", async () => {
  const { cwd, first } = workspace();
  const build = async () => {
    const { stdout, stderr } = await miracle(["build", "--label", "宽 search", "--json"], { cwd });
    expect(stdout, stderr).toMatch(/miracle-宽-search-\w+\.zip/);
    return JSON.parse(stdout).zip;
  };
  const clean = await build();
  const { bytes, read } = readArchive(clean);
  expect(JSON.parse(String(read("miracle.json")))).toMatchObject({ label: "宽 search", commit: first });
  writeFileSync(join(cwd, "notes.txt"), "no part of the bot");
  expect(Buffer.compare(readFileSync(await build()), bytes)).toBe(0);
  expect(freezeZip(clean).bot.name).toBe(`宽 search@${first.slice(0, 7)}`);

  writeFileSync(join(cwd, "src/book.txt"), "new");
  expect(freezeZip(await build()).bot.name).toBe(`宽 search@${first.slice(0, 7)}+edits`);
  const bad = await miracle(["build", "--label", "../up"], { cwd });
  expect([bad.code, bad.stderr]).toEqual([2, expect.stringContaining("cannot be a label")]);
});

test("finds the last commit, and the last different zip", () => {
  const { root, cwd } = workspace();
  expect(lastCommit(readProject(cwd))).toBe("HEAD");
  mkdirSync(join(root, "new/src"), { recursive: true });
  writeFileSync(join(root, "new/src/main.ts"), "");
  expect(lastCommit(readProject(join(root, "new")))).toBeUndefined();

  const names = ["b", "c", "a"];
  const zips = names.map((name) => [`submissions/${name}.zip`, zip({ "main.py": name })]);
  const project = readProject(folderWith({ "src/main.ts": "", ...Object.fromEntries(zips) }));
  const paths = zips.map(([name]) => join(project.folder, name));
  for (const [at, path] of paths.entries()) utimesSync(path, at + 1, at + 1);
  expect(lastCommit(project)).toBeUndefined();
  expect(lastDifferentZip(project, freezeZip(paths[2]).bot.hash)).toBe(paths[1]);
});

test("a Python bot's folder and its commits need no project", async () => {
  const cwd = folderWith({ "main.py": PYTHON_BOT, "Data.json": STOCK, ".env": "secret" });
  git(cwd, "init", "--quiet");
  commitAll(cwd);
  expect((await judge([".", "HEAD"], { cwd })).stderr).toContain("are the same bot");
  const { ok, zip: tested } = JSON.parse((await miracle(["smoke", "--json"], { cwd })).stdout);
  expect([ok, readArchive(tested).names]).toEqual([true, ["Data.json", "main.py"]]);
});

test("each seat gets its own budget and deck", async () => {
  const start =
    "console.error(process.env.MIRACLE_NODES, process.env.MIRACLE_THINK_MS, process.env.MIRACLE_DECK)";
  const cwd = folderWith({ "src/main.ts": kitBot({ start }) });
  const deck = "HolyLight:Archer/Priest/BlackBat";
  const lists = ["--nodes", "7,own", "--think-ms", "own,9", "--deck", `own,${deck}`];
  const { stderr } = await judge([".", ".", ...lists], { cwd });
  expect(stderr).toContain("[bot 0] 7 undefined undefined");
  expect(stderr).toContain("[bot 1] undefined 9 HolyLight:");

  const refused = await miracle(["judge", ".", scripted(), "--deck", `own,${deck}`], { cwd });
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("cannot take a deck")]);
});
