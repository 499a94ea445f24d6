import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { formatDeck } from "../src/games/miracle/cards/deck.ts";
import { readHistory } from "../src/games/miracle/replay/history.ts";
import { deckOf, formatPosition } from "../src/games/miracle/replay/position.ts";
import { textBoard } from "../src/games/miracle/replay/text-board.ts";
import { writeFiles } from "../src/system/files.ts";
import { chromiumPath, launchChromium } from "./support/browser.ts";
import { miracle, repository, run, scratchFolder } from "./support/commands.ts";
import { linkPackages, listing, projectWith } from "./support/projects.ts";

const folder = mkdtempSync(join(tmpdir(), "神迹 analyse "));
const [planted, forfeited] = ["planted.replay", "forfeited"].map((name) => join(folder, name));
const pageFile = join(folder, "page.html");
/** The default bot against itself, with a pass planted in round 15, and cut off in round 18. */
const game = { replay: readFileSync(join(repository, "test/support/planted.replay")), round: 15 };
const { steps } = readHistory(game.replay);

const analyse = (args, cwd = folder) => miracle(["analyse", ...args, "--nodes", "15"], { cwd });
const botSource = (base, members) =>
  `import { ${base}, runBot } from "miracle-kit"; runBot(new (class extends ${base} { ${members} })());`;
const botProject = (base, members) => projectWith({ "src/main.ts": botSource(base, members) });

const STEP_ASIDE = `const [unit] = this.getUnitsByCamp(this.myCamp);
  [[1, -1, 0], [-1, 1, 0], [0, 1, -1]].some((by) => this.move(unit, unit.pos.map((at, axis) => at + by[axis])).ok);`;
/** It passes, as the replay's bot did, unless it throws or exits. */
const buggy = join(folder, "buggy");
const BUGGY_PLAY = `play() {
  if (this.round === 4) throw new Error("no plan");
  if (this.round === 7) { console.error("last words"); process.exit(3); }
  this.endRound();
}`;

let listed: Awaited<ReturnType<typeof analyse>>;
const listedGame = (name) => JSON.parse(listed.stdout).games.find(({ replay }) => replay === name);

beforeAll(async () => {
  const quitter = join(folder, "quitter.ts");
  writeFileSync(
    quitter,
    botSource("AiClient", "play() { if (this.round > 3) process.exit(1); this.endRound(); }"),
  );
  await miracle(["judge", quitter, "rush", "--replay", forfeited]);
  writeFileSync(planted, game.replay);
  writeFileSync(join(folder, "stub.replay"), game.replay.subarray(0, 40));
  writeFiles(folder, { "empty.replay": "", "garbled.REPLAY": "<html>Sign in</html>", "notes.txt": "mine" });
  writeFiles(buggy, { ...listing(), "src/main.ts": botSource("AiClient", BUGGY_PLAY) });
  listed = await analyse([folder, "--json", "--out", pageFile], buggy);
});
afterAll(() => rmSync(folder, { recursive: true }));

describe("analyse", () => {
  it("rates each whole turn, and finds the planted one", () => {
    const { turns, winner, decks } = listedGame("planted.replay");
    expect(turns.map(({ round, seat }) => [round, seat])).toEqual(
      Array.from({ length: 18 }, (_, round) => [round, round % 2]),
    );
    for (const { winChance, loss, played, preferred } of turns) {
      expect(loss).toBeGreaterThanOrEqual(0);
      expect(loss).toBeLessThanOrEqual(winChance);
      expect(winChance).toBeLessThan(1);
      expect(loss).toBe(Math.max(0, preferred.chance - played.chance));
    }
    const own = turns.filter(({ seat }) => seat === game.round % 2).sort((a, b) => b.loss - a.loss);
    expect(own[0]).toMatchObject({ round: game.round, played: { steps: [] } });
    expect(own[0].preferred.steps).not.toEqual([]);
    expect({ winner, decks }).toEqual({
      winner: null,
      decks: [0, 1].map((camp) => formatDeck(deckOf(steps[0].state, camp))),
    });
  });

  it("lists a folder's games, names what it leaves out, and charges a forfeit all that was left", () => {
    expect(JSON.parse(listed.stdout).games).toHaveLength(2);
    for (const said of [
      "stub.replay cannot be shown",
      "empty.replay is empty",
      "garbled.REPLAY is not a replay",
    ])
      expect(listed.stderr).toContain(said);
    expect(listed.stderr).toContain("planted.replay: The replay is cut off");
    expect(listed.stderr).not.toMatch(/notes|quitter|mind/);
    const { winner, worst, turns } = listedGame("forfeited");
    expect({ winner, worst }).toEqual({ winner: 1, worst: { round: 4, seat: 0, loss: turns[4].loss } });
    expect(turns[4]).toMatchObject({ played: { chance: 0 }, loss: turns[4].preferred.chance });
  });

  it("rates alike whatever the bot plays, and marks the turns in which it throws or exits", async () => {
    const { turns } = listedGame("planted.replay");
    const { turns: expected } = JSON.parse((await analyse([planted, "--json"])).stdout);
    expect(turns.map(({ winChance }) => winChance)).toEqual(expected.map(({ winChance }) => winChance));
    expect(turns[game.round]).toMatchObject({
      loss: expected[game.round].loss,
      preferred: { isDefaultBots: true },
    });
    expect(turns.flatMap(({ round, fault }) => (fault ? [[round, fault]] : []))).toEqual([
      [4, expect.stringMatching(/^threw Error: no plan/)],
      [7, expect.stringMatching(/^exited with code 3.*\nlast words$/)],
    ]);
  });

  it("prints the board and the better plan of each bad turn, and opens no page", async () => {
    const { stdout, stderr } = await analyse([planted, "--text"], buggy);
    const start = steps.find(({ state }) => state.round === game.round);
    expect(stdout).toContain(`${textBoard(start.state)}\nPlayed, with`);
    expect(stdout).toMatch(
      / {2}nothing\n {2}Left undone: .+\n.*\nBetter, with \d+% to win after it:\n {2}1\. /,
    );
    expect(stdout).toMatch(/In round 4, .* threw Error: no plan\nIn round 7, .* exited with code 3/);
    expect(stderr).not.toContain("Saved");
  });

  it("refuses a folder without replays, a mistyped bot, and an --out that is another file", async () => {
    expect((await analyse([planted, "--bot", "my-bto"])).stderr).toContain('no bot "my-bto"');
    expect(await analyse([scratchFolder()])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no replay to analyse"),
    });
    expect((await analyse([planted, "--out", forfeited])).stderr).toContain("is not a replay page");
  });
});

describe.skipIf(!chromiumPath && !process.env.CI)("the page of an analysis", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function open(name?: string) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "en-US" });
    await page.goto(pathToFileURL(pageFile).href);
    if (name) await page.getByRole("link", { name }).click();
    return page;
  }
  const currentTurn = (page) => page.textContent(".worst [aria-current=true]");

  it("names what it left out, in both languages", async () => {
    const page = await open();
    expect(await page.title()).toBe("Analysed games");
    await page.getByRole("button", { name: "中文" }).click();
    expect((await page.locator(".list .notice").allTextContents()).sort()).toEqual([
      expect.stringContaining("empty.replay 是空文件"),
      expect.stringContaining("garbled.REPLAY 不是回放文件"),
      expect.stringContaining("stub.replay 无法显示"),
    ]);
  });

  it("opens a game at its worst turn, says what that left undone, and draws the better one with its reply", async () => {
    const page = await open("planted.replay");
    expect(await currentTurn(page)).toContain(`Round ${game.round}`);
    const turn = listedGame("planted.replay").turns[game.round];
    const shown = (chance) => `${Math.round(100 * chance)}%`;
    expect(await page.locator(".verdict b").allTextContents()).toEqual([
      `Cost ${shown(turn.loss)}`,
      shown(turn.played.chance),
      shown(turn.preferred.chance),
    ]);
    expect(await page.textContent(`.legends .chance .seat${turn.seat}`)).toBe(shown(turn.winChance));
    expect(await page.locator(".mended").count()).toBe(0);
    expect(await page.locator(".undone span").count()).toBe(turn.preferred.steps.length);

    const drawn = () =>
      Promise.all([".order", ".reply .order"].map((part) => page.locator(`.stage ${part}`).count()));
    for (const [index, { steps, reply }] of [
      [1, turn.preferred],
      [0, turn.played],
      [1, turn.preferred],
    ]) {
      await page.locator(".line").nth(index).click();
      await expect.poll(drawn).toEqual([steps.length + reply.length, reply.length]);
      expect(await page.locator(".line .reply [data-order]").count()).toBe(reply.length);
    }
  });

  it("goes to a dot's turn from a click just left of it", async () => {
    const page = await open("planted.replay");
    await page.keyboard.press("Home");
    const dots = page.locator(`.pin.seat${game.round % 2}`);
    const { x, y, width, height } = await dots.first().boundingBox();
    await page.mouse.click(x + width / 2 - 7, y + height / 2);
    expect(await currentTurn(page)).toContain(`Round ${game.round}`);
  });

  it("marks a round in which the bot throws", async () => {
    const page = await open("planted.replay");
    await page.locator(".failures").getByRole("button", { name: "Round 4" }).click();
    expect(await page.textContent(".verdict .fault")).toContain("Error: no plan");
  });

  it("saves a test that fails for any turn as bad, and passes once the bug is gone", async () => {
    const page = await open("planted.replay");
    // Not the replay's pass, and no better.
    const project = botProject("AiClient", `play() { ${STEP_ASIDE} this.endRound(); }`);
    linkPackages(project);
    const saved = [];
    page.on("download", (file) => saved.push(file.saveAs(join(project, "src", file.suggestedFilename()))));
    await page.getByRole("button", { name: "Save position and test" }).click();
    await expect.poll(() => saved.length, { timeout: 20_000 }).toBe(2);
    await Promise.all(saved);
    const position = readdirSync(join(project, "src")).find((name) => name.endsWith(".position.json"));
    const start = steps.find(({ state }) => state.round === game.round);
    expect(readFileSync(join(project, "src", position), "utf8")).toBe(formatPosition(start.state));

    const vitest = join(repository, "node_modules/vitest/vitest.mjs");
    // The test has a time limit of its own.
    const test = () => run(process.execPath, [vitest, "run", "round", "--testTimeout=1"], { cwd: project });
    expect((await test()).stderr).toMatch(/Played, with .*\n {2}1\. .* → [\s\S]*to be less than/);
    cpSync(join(repository, "template/miracle/src"), join(project, "src"), { recursive: true });
    const { code, stderr } = await test();
    expect(code, stderr).toBe(0);
  });
});
