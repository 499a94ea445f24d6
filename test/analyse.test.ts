import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { formatDeck } from "../src/games/miracle/cards/deck.ts";
import { readHistory } from "../src/games/miracle/replay/history.ts";
import { deckOf, formatPosition } from "../src/games/miracle/replay/position.ts";
import { chromiumPath, launchChromium } from "./support/browser.ts";
import { miracle, repository, run, scratchFolder } from "./support/commands.ts";
import { projectWith } from "./support/projects.ts";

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
  listed = await analyse([folder, "--json", "--out", pageFile]);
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
    expect(listed.stderr).toContain("stub.replay cannot be shown");
    const { winner, worst, turns } = listedGame("forfeited");
    expect({ winner, worst }).toEqual({ winner: 1, worst: { round: 4, seat: 0, loss: turns[4].loss } });
    expect(turns[4]).toMatchObject({ played: { chance: 0 }, loss: turns[4].preferred.chance });
  });

  it("has the default bot stand in for a project that does not search, with the same result", async () => {
    const project = botProject("AiClient", "play() { this.endRound(); }");
    const { stdout, stderr } = await analyse([planted, "--json"], project);
    expect(stderr).toContain("does not search, so the default bot thinks in its place");
    expect(JSON.parse(stdout).turns).toEqual(listedGame("planted.replay").turns);
  });

  it("takes the plans of a search that has no chances, and never makes one from its score", async () => {
    const idler = botProject(
      "SearchBot",
      "createStrategy() { return { evaluate: () => 7, fillTurn() {} }; }",
    );
    const { stdout, stderr } = await analyse([planted, "--bot", idler, "--json"]);
    expect(stderr).toContain("gives no chance of winning");
    const { turns } = JSON.parse(stdout);
    const own = turns.filter(({ preferred }) => !preferred.isDefaultBots);
    expect(own.length).toBeGreaterThan(0);
    expect(own.flatMap(({ preferred }) => preferred.steps)).toEqual([]);
    // The idler would pass there too.
    expect(turns[game.round].loss).toBe(listedGame("planted.replay").turns[game.round].loss);
    expect(turns[game.round].winChance).toBe(listedGame("planted.replay").turns[game.round].winChance);
  });

  it("shows the last words of a bot that dies", async () => {
    const project = botProject("AiClient", 'play() { console.error("last words"); process.exit(3); }');
    const { code, stdout, stderr } = await analyse([forfeited], project);
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toMatch(/exited with code 3.*\nlast words/);
  });

  it("refuses a folder without replays, a mistyped bot, and an --out that is another file", async () => {
    expect((await analyse([planted, "--bot", "my-bto"])).stderr).toContain("my-bto does not exist");
    expect(await analyse([scratchFolder()])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no replay to analyse"),
    });
    expect((await analyse([planted, "--out", forfeited])).stderr).toContain("is not a replay page");
  });

  it.skipIf(!chromiumPath && !process.env.CI)("leads from the list to a test of the worst turn", async () => {
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "en-US" });
    await page.goto(pathToFileURL(pageFile).href);
    await page.getByRole("link", { name: "planted.replay" }).click();
    await page
      .locator(".worst")
      .getByRole("button", { name: `Round ${game.round}` })
      .click();
    const turn = listedGame("planted.replay").turns[game.round];
    const shown = (chance) => `${Math.round(100 * chance)}%`;
    expect(await page.locator(".verdict b").allTextContents()).toEqual([
      `Cost ${shown(turn.loss)}`,
      shown(turn.played.chance),
      shown(turn.preferred.chance),
    ]);
    expect(await page.textContent(`.legends .chance .seat${turn.seat}`)).toBe(shown(turn.winChance));
    expect(await page.locator(".reply [data-order]").count()).toBe(turn.preferred.reply.length);

    const alias = { "miracle-kit": join(repository, "dist/games/miracle/index.js") };
    const project = projectWith({
      "vitest.config.js": `export default ${JSON.stringify({ resolve: { alias } })}`,
      "src/bot.ts":
        'import { AiClient } from "miracle-kit"; export class Bot extends AiClient { play() { this.endRound(); } }',
    });
    const saved = [];
    page.on("download", (file) => saved.push(file.saveAs(join(project, "src", file.suggestedFilename()))));
    await page.getByRole("button", { name: "Save position and test" }).click();
    await expect.poll(() => saved.length, { timeout: 20_000 }).toBe(2);
    await Promise.all(saved);
    const position = readdirSync(join(project, "src")).find((name) => name.endsWith(".position.json"));
    const start = steps.find(({ state }) => state.round === game.round);
    expect(readFileSync(join(project, "src", position), "utf8")).toBe(formatPosition(start.state));

    const vitest = join(repository, "node_modules/vitest/vitest.mjs");
    const test = () =>
      run(process.execPath, [vitest, "run", "round", "--testTimeout=60000"], { cwd: project });
    expect((await test()).stderr).toContain("to not deeply equal");
    cpSync(join(repository, "template/miracle/src"), join(project, "src"), { recursive: true });
    const { code, stderr } = await test();
    expect(code, stderr).toBe(0);

    await page.goBack();
    await page.getByRole("button", { name: "中文" }).click();
    expect(await page.textContent(".list .notice")).toContain("stub.replay 无法显示");
  });
});
