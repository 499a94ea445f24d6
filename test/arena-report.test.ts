import { createHash } from "node:crypto";
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readRun } from "../src/arena/storage/stored-game.ts";
import { unpack } from "../src/system/packed.ts";
import { gamesIn, linesOf, miracleJson, RESIGNS, writeBot } from "./support/arena.ts";
import { chromiumPath, launchChromium } from "./support/browser.ts";
import { miracle, repository, run, scratchFolder } from "./support/commands.ts";

const NAME = "<b>&'新";
const cwd = mkdtempSync(join(tmpdir(), "神迹 #a+b "));
const RUN = [
  "arena",
  NAME,
  "rival=random",
  "--nodes",
  "9",
  "--deck",
  "random,own",
  "--out",
  "r.jsonl",
  "--games",
];
let verdict = "";
beforeAll(async () => {
  writeBot(cwd, NAME, {
    turn: `console.error("thinking", this.round); if (this.round === 1) throw 1; ${RESIGNS}`,
  });
  ({ verdict } = await miracleJson(cwd, [...RUN, "2"]));
});
afterAll(() => rmSync(cwd, { recursive: true }));

function keptReplay(file, pair, leg) {
  const stored = readRun(file);
  return Buffer.from(
    unpack(stored.find(stored.games.find((game) => game.pair === pair && game.leg === leg)).replay),
  );
}

test("judge plays a stored game again, byte for byte", async () => {
  const { code, stderr } = await miracle(["judge", "--again", "r.jsonl:2", "--replay", "again"], { cwd });
  expect([code, stderr]).toEqual([0, expect.not.stringContaining("another way")]);
  expect(readFileSync(join(cwd, "again"))).toEqual(keptReplay(join(cwd, "r.jsonl"), 0, 1));
  expect((await miracle(["judge", "--again", "r.jsonl:3"], { cwd })).stderr).toContain("has no game 3");
});

test("a saved replays file of version 1 gives the games that its results name", () => {
  const { games, find, call } = readRun(join(import.meta.dirname, "stored/arena.jsonl"));
  const hashOf = (game) =>
    createHash("sha256")
      .update(unpack(find(game).replay))
      .digest("hex")
      .slice(0, 16);
  expect([call.bots, games.length]).toEqual([["rush", "pass"], 2]);
  expect(games.map(hashOf)).toEqual(games.map(({ fingerprint }) => fingerprint));
});

test("a kill while a replay is written costs no other game's, and the file has a limit", async () => {
  const folder = scratchFolder();
  const [file, replays] = ["r", "r.replays"].map((name) => join(folder, name));
  const args = ["arena", "rush", "random", "--out", "r", "--games", "4"];
  await miracleJson(folder, args);
  writeFileSync(file, `${linesOf(file).slice(0, -1).join("\n")}\n`);
  truncateSync(replays, readFileSync(replays).length - 100);
  await miracleJson(folder, args);
  const { games, find } = readRun(file);
  expect(games.map((game) => unpack(find(game).replay).length > 0)).toEqual([true, true, true, true]);

  const limit = 500 * 2 ** 20;
  truncateSync(replays, limit - 100);
  const { stderr } = await miracle([...args, "--games", "6"], { cwd: folder });
  expect(stderr.match(/is at its limit of 500 MB/g)).toHaveLength(1);
  expect([gamesIn(file).length, statSync(replays).size <= limit]).toEqual([6, true]);
});

test("games start from each saved position in turn, and judge repeats them", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "starts"));
  const text = readFileSync(join(repository, "template/miracle/src/last-stand.position.json"), "utf8");
  writeFileSync(join(folder, "starts/a.position.json"), text);
  writeFileSync(join(folder, "starts/B.Position.JSON"), `\ufeff${text.replaceAll("\n", "\r\n")}`);
  writeFileSync(join(folder, "starts/tuned.json"), "{}");
  await miracleJson(folder, ["arena", "rush", "pass", "--from", "starts", "--out", "r"]);
  const starts = gamesIn(join(folder, "r")).map(({ position }) => position.slice(7, 8));
  expect(starts).toEqual(["B", "B", "a", "a"]);
  await miracleJson(folder, ["judge", "--again", "r:3", "--replay", "again"]);
  expect(readFileSync(join(folder, "again"))).toEqual(keptReplay(join(folder, "r"), 1, 0));
  expect(JSON.parse(readFileSync(join(folder, "again.mind.json"), "utf8")).setup.from).toBe(text);
});

test("with no bots, the arena tests the edits since the last commit", async () => {
  const parent = scratchFolder();
  const project = join(parent, "bot");
  const arena = (...flags) => miracle(["arena", ...flags], { cwd: project });
  const entry = writeBot(parent, "bot", { turn: "this.resign()" });
  expect(await arena()).toMatchObject({ code: 2, stderr: expect.stringContaining("no commit, and no zip") });
  for (const words of [["init"], ["add", "."], ["commit", "-m", "First"]]) {
    await run("git", ["-c", "user.name=test", "-c", "user.email=", ...words], { cwd: project });
  }
  expect(await arena()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^There is no change to test/),
  });
  writeFileSync(entry, readFileSync(entry, "utf8").replace("{ this.resign()", "{ "));
  const { bots, sprt, file } = await miracleJson(project, ["arena", "--games", "2"]);
  expect(bots).toMatchObject([{ name: "bot", wins: 2 }, { name: expect.stringMatching(/^HEAD@/) }]);
  expect(sprt.bounds).toEqual({ low: 0, high: 40 });
  const { identity, call } = readRun(join(project, file));
  expect(identity.bots.map(({ settings }) => settings)).toEqual([{ thinkMs: 10 }, { thinkMs: 10 }]);
  expect(call.bots).toEqual([".", expect.stringMatching(/^[0-9a-f]{40}$/)]);
});

describe.skipIf(!chromiumPath && !process.env.CI)("the report", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open(file) {
    expect((await miracle(["view", file, "--out", `${file}.html`], { cwd })).code).toBe(0);
    const page = await browser.newPage({ viewport: { width: 360, height: 700 }, locale: "en" });
    await page.goto(pathToFileURL(join(cwd, `${file}.html`)).href);
    return page;
  }
  const listed = (page) => page.locator(".games a").allTextContents();

  async function showsNamesAndLog(page) {
    await page.waitForSelector(".stage svg");
    expect(await page.title()).toContain(`rival – ${NAME}`);
    await page.keyboard.press("ArrowDown");
    await page.waitForSelector("text=thinking 1");
  }

  test("has the verdict, filters the games, and opens one with its names and log", async () => {
    const page = await open("r.jsonl");
    expect(await page.textContent("h1")).toBe(verdict);
    await expect.poll(() => listed(page)).toEqual(["Game 1", "Game 2"]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.click(`button:has-text("Won by")`);
    await expect.poll(() => listed(page)).toEqual([]);
    await page.click("text=With trouble");
    await expect.poll(() => listed(page)).toEqual(["Game 2"]);
    await page.click("text=Game 2");
    await showsNamesAndLog(page);
    await page.goBack();
    await page.selectOption(".filters select", "rival");
    await expect.poll(() => listed(page)).toEqual([]);
    await page.click("text=中文");
    expect(await page.textContent("h1")).not.toMatch(/than|cannot|to /);
  });

  test("is found by its folder, is all Chinese, and labels the random opening", async () => {
    await miracleJson(cwd, ["arena", "甲=random", "乙=pass", "--games", "2", "--out", "results/r.jsonl"]);
    const page = await open("results");
    await page.click("text=中文");
    const text = (await page.locator(".report").innerText()).replace(/npm run.*|--[\w-]+|Elo|AI/g, "");
    expect(text).toContain("100 回合后");
    expect(text).not.toMatch(/[a-z]{2}/i);
    await page.click(".games a");
    await page.waitForSelector(".stage svg");
    const labels = [];
    for (let round = 0; round < 3; round++) {
      labels.push(await page.locator(".opening").count());
      await page.keyboard.press("ArrowDown");
    }
    expect(labels).toEqual([0, 0, 1]);
  });

  test("opens a game that has only its replay and log, as 0.1.0 kept them", async () => {
    for (const name of ["", ".games/0-1.replay", ".games/0-1.log"])
      cpSync(join(cwd, `r.jsonl${name}`), join(cwd, `old${name}`));
    const page = await open("old");
    await expect.poll(() => listed(page)).toEqual(["Game 2"]);
    await page.click("text=Game 2");
    await showsNamesAndLog(page);
  });

  test("of many games keeps them beside the page, and opens the last", async () => {
    const count = 240;
    const [header, ...lines] = linesOf(join(cwd, "r.jsonl"));
    const { find } = readRun(join(cwd, "r.jsonl"));
    const games = Array.from({ length: count }, (_, at) => ({ ...JSON.parse(lines[at % 2]), pair: at >> 1 }));
    writeFileSync(join(cwd, "many"), [header, ...games.map((game) => JSON.stringify(game)), ""].join("\n"));
    cpSync(join(cwd, "r.jsonl.replays"), join(cwd, "many.replays"));
    for (const game of games.slice(2)) {
      const { replay, mind } = find({ ...game, pair: 0 });
      const line = { game: `${game.pair}-${game.leg}-${game.fingerprint}`, replay, mind };
      // Only the last pair is opened, so the others may be mere bulk.
      if (game.pair < count / 2 - 1) line.mind = "A".repeat(80_000);
      appendFileSync(join(cwd, "many.replays"), `\n${JSON.stringify(line)}`);
    }
    const page = await open("many");
    expect(readFileSync(join(cwd, "many.html")).length).toBeLessThan(2 ** 20);
    await expect.poll(() => listed(page)).toHaveLength(100);
    for (const more of [140, 40]) await page.click(`text=and ${more} more`);
    await page.locator(`text=Game ${count}`).scrollIntoViewIfNeeded();
    const place = await page.evaluate(() => scrollY);
    await page.click(`text=Game ${count}`);
    await showsNamesAndLog(page);
    await page.getByRole("button", { name: "All games" }).click();
    await expect
      .poll(() => page.evaluate(() => [scrollY, document.title]))
      .toEqual([place, `${NAME} – rival`]);
  });
});
