import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { STOCK_CARD_DATA } from "../src/games/miracle/cards/card-data.ts";
import { parseCards } from "../src/games/miracle/cards/cards.ts";
import { ARTIFACT_NAMES } from "../src/games/miracle/cards/names.ts";
import { END_TURN, SUMMON, USE, verbOf } from "../src/games/miracle/engine/action.ts";
import { apply } from "../src/games/miracle/engine/apply.ts";
import { cellOf } from "../src/games/miracle/engine/board.ts";
import { legalActions } from "../src/games/miracle/engine/legal.ts";
import { isOver } from "../src/games/miracle/engine/outcome.ts";
import { toOperation } from "../src/games/miracle/protocol/operation.ts";
import { rushAction } from "../src/games/miracle/referee/strategies.ts";
import { readHistory } from "../src/games/miracle/replay/history.ts";
import { formatPosition, parsePosition } from "../src/games/miracle/replay/position.ts";
import { setUpBoard } from "../src/games/miracle/sdk/set-up.ts";
import { chromiumPath, launchChromium } from "./support/browser.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";
import { Player, startPlay } from "./support/play.ts";
import { projectWith, typedProjectWith } from "./support/projects.ts";
import { readTraces } from "./support/traces.ts";

const scripted = (...deeds) =>
  [process.execPath, join(repository, "test/bots/scripted.cjs"), ...deeds]
    .map((word) => `"${word}"`)
    .join(" ");

const skirmish = formatPosition(
  setUpBoard({
    round: 20,
    units: [
      { camp: 0, type: "BlackBat", pos: [-3, 2, 1] },
      { camp: 0, type: "Swordsman", pos: [-5, 1, 4] },
      { camp: 1, type: "Swordsman", pos: [-4, 2, 2] },
    ],
  }),
);

async function serve(args, cwd) {
  const running = await startPlay([...args, "--turn-ms=60000"], cwd);
  onTestFinished(() => running.stop());
  return running;
}

const savedReplays = (folder) =>
  readdirSync(join(folder, "replays"))
    .filter((name) => name.endsWith(".replay"))
    .map((name) => join(folder, "replays", name));

describe("the command", () => {
  it("obeys only its own page", async () => {
    const { address } = await serve(["pass"], scratchFolder());
    const { origin, hostname, port, pathname } = new URL(address);
    expect(hostname).toBe("127.0.0.1");
    const wrongSecret = `${origin}/${"a".repeat(pathname.length - 1)}`;
    const status = async (url, headers) =>
      (await once(get(url, { headers }), "response"))[0].resume().statusCode;
    expect(await status(address)).toBe(200);
    expect(await status(address, { host: "localhost:9000" })).toBe(200);
    const { code, stderr } = await miracle(["play", "pass", "--no-open", "--port", port]);
    expect([code, stderr]).toEqual([2, expect.stringContaining(`Port ${port} is in use`)]);
    expect(await status(origin)).toBe(403);
    expect(await status(wrongSecret)).toBe(403);
    expect(await status(address, { host: `other.test:${port}` })).toBe(403);

    const connect = (url, headers) => new WebSocket(url, { headers });
    for (const [url, headers] of [
      [wrongSecret, { origin }],
      [address, {}],
      [address, { origin: "http://other.test" }],
      [address, { origin, host: `other.test:${port}` }],
    ]) {
      await expect(once(connect(url, headers), "open")).rejects.toThrow("403");
    }
    for (const text of ["{oops", '{"kind":"start","seat":9}', "x".repeat(3e6)]) {
      const socket = connect(address, { origin });
      expect(JSON.parse((await once(socket, "message"))[0])).toMatchObject({ kind: "data" });
      socket.send(text);
      expect([1007, 1009]).toContain((await once(socket, "close"))[0]);
    }
    expect(await status(address)).toBe(200);
  });

  it.each([
    [[], "is not a bot project"],
    [["pass", "--from", "gone.json"], "There is no file gone.json"],
    [["pass", "--from", "empty.json"], "empty.json"],
  ])("refuses %j before it opens a page", async (args, message) => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "empty.json"), '{"game":"miracle"}');
    const { code, stdout, stderr } = await miracle(["play", ...args, "--no-open"], { cwd });
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toContain(message);
  });
});

describe.skipIf(!chromiumPath && !process.env.CI)("the page", () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  /** The test fails on any console message. */
  async function open({ address }, options = {}) {
    const page = await browser.newPage({
      viewport: { width: 900, height: 560 },
      locale: "en-US",
      reducedMotion: "reduce",
      ...options,
    });
    const noise = [];
    page.on("console", (message) => noise.push(message.text()));
    page.on("pageerror", (error) => noise.push(error.stack));
    onTestFinished(async () => {
      await page.close();
      expect(noise).toEqual([]);
    });
    const player = new Player(page, options.hasTouch);
    await page.goto(address);
    return player;
  }
  const shows = (player, selector, text) =>
    player.page.locator(selector, { hasText: text }).first().waitFor();

  it("plays a whole game by touch with each artifact, and saves what was played", async () => {
    // With these cards a game takes a few turns.
    const data = structuredClone(STOCK_CARD_DATA);
    Object.assign(data.UnitData.Swordsman, {
      atk: [30, 30, 30],
      max_move: [20, 20, 20],
      cost: [1, 9, 9],
      duplicate: [1, 1, 1],
    });
    for (const artifact of Object.values(data.Artifacts)) artifact.cost = 1;
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "Data.json"), JSON.stringify(data));
    const player = await open(await serve(["pass"], cwd), { hasTouch: true });

    for (const [index, artifact] of ARTIFACT_NAMES.entries()) {
      const seat = index % 2;
      if (index > 0) await player.press("[name=newGame]");
      await player.press(`.deck-chooser [data-card=${artifact}]`);
      await player.press(`.seats .seat${seat}`);
      await player.page.locator(".new-game").waitFor({ state: "detached" });
      const played = [];
      for (
        let state = await player.turn();
        state && !isOver(state);
        state = isOver(state) ? state : await player.turn()
      ) {
        while (state.mover === seat && !isOver(state)) {
          const rush = rushAction(state);
          const use = state.round > 1 && legalActions(state).find((each) => verbOf(each) === USE);
          const action = use || (state.round > 1 && verbOf(rush) === SUMMON ? END_TURN : rush);
          played.push(toOperation(state, action));
          await player.perform(state, played.at(-1));
          apply(state, action);
        }
      }
      await shows(player, ".ending", /You won\d{5} : \d{1,4}You destroyed the bot's miracle/);
      const file = join(cwd, await player.page.locator(".saved code").innerText());
      const { steps, winner } = readHistory(readFileSync(file), parseCards(JSON.stringify(data)));
      const own = steps.slice(1).filter((_, before) => steps[before].state.mover === seat);
      expect(own.map(({ operation }) => operation)).toEqual(played);
      expect(new Set(played.map(({ operation_type: type }) => type)).size).toBe(5);
      expect([winner, steps[0].state.artifact(seat)]).toEqual([seat, index]);
    }
  });

  it("says why not, asks what a click means, drags, undoes, and keeps a turn through a reload", async () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "p.json"), `\uFEFF${skirmish}`);
    const running = await serve(["rush", "--from", "p.json"], cwd);
    const player = await open(running);
    const { page } = player;
    const turnSoFar = () => page.locator(".turn > .steps button").allInnerTexts();
    await page.getByText("Play the side to move").click();
    await player.turn();

    await page.mouse.move(...(await player.pointOf(cellOf([-4, 2, 2]))));
    await shows(player, ".tip", "Swordsman #5");
    await player.press(".cards [data-card=VolcanoDragon] button:nth-of-type(3)");
    await shows(player, ".refusal", "a level 3 VolcanoDragon costs 9 mana, and you have 7");
    await player.pressCell(cellOf([-5, 1, 4]));
    await player.pressCell(cellOf([3, -4, 1]));
    await player.press("[name=language]");
    await shows(player, ".refusal", "剑士 #4 最多移动 3 格，而 [3,-4,1] 距离 8 格");
    await player.press("[name=language]");

    await player.pressCell(cellOf([-3, 2, 1]));
    expect(await page.locator(".tip").count()).toBe(0);
    await player.pressCell(cellOf([-4, 2, 2]));
    await shows(player, ".menu", "BlackBat #3 → [-4,2,2]");
    await page.getByRole("menuitem", { name: "BlackBat #3 attacks Swordsman #5" }).click();
    await page.mouse.move(...(await player.pointOf(cellOf([-5, 1, 4]))));
    await page.mouse.down();
    await page.mouse.move(...(await player.pointOf(cellOf([-6, 3, 3]))), { steps: 3 });
    await page.mouse.up();
    const both = ["The turn begins", "BlackBat #3 attacks Swordsman #5", "Swordsman #4 → [-6,3,3]"];
    expect(await turnSoFar()).toEqual(both);

    await page.reload();
    await player.turn();
    expect(await turnSoFar()).toEqual(both);
    await page.keyboard.press("Z");
    await page.keyboard.press("Enter");
    expect((await player.turn()).round).toBe(22);
    expect(await page.locator("[name=undo]").isDisabled()).toBe(true);

    expect(await running.stop()).toBe(0);
    await shows(player, ".notice", "The play command has stopped");
    const [file] = savedReplays(cwd);
    const { steps, winner } = readHistory(readFileSync(file), parsePosition(skirmish));
    expect(steps.slice(1, 3).map(({ operation }) => operation.operation_type)).toEqual([
      "attack",
      "endround",
    ]);
    expect([winner, steps.at(-1).state.round]).toEqual([1, 22]);
  });

  it("survives a bot that crashes, and plays on from a step of a replay", async () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "download"), Buffer.from(readTraces()[0].replay, "base64"));
    const player = await open(
      await serve([scripted("log=<b>help</b>@3", "exit=7@3"), "--from", "download"], cwd),
    );
    // On a phone, where nothing may cover the buttons.
    await player.page.setViewportSize({ width: 375, height: 667 });
    await player.page.click(".controls .nextTurn");
    await player.page.click(".controls .nextTurn");
    await player.page.reload();
    await player.press("[name=playOn]");
    await player.page.getByText("Play the side to move").click();
    expect((await player.turn()).round).toBe(2);
    await player.press("[name=endTurn]");
    await shows(player, ".ending", /You won.*In round 3, the bot exited with code 7/);
    await shows(player, ".trouble", "<b>help</b> 3");
    await player.page.reload();
    await shows(player, ".ending", "You won");

    await player.press("[name=newGame]");
    await player.page.getByText("Move second").click();
    await shows(player, ".caption", /Round 1Your turn/);
    await expect.poll(() => savedReplays(cwd), { timeout: 30_000 }).toHaveLength(2);
  });

  it("helps with a first game, follows the cards, says that the bot throws, and asks before it resigns", async () => {
    const cwd = projectWith({
      "src/main.ts": `import { AiClient, runBot } from "miracle-kit";
        runBot(new (class extends AiClient { play() { console.log("thinking"); throw new Error("oops"); } })());`,
      "Data.json": JSON.stringify(STOCK_CARD_DATA),
    });
    const { address } = await serve([], cwd);
    const player = await open({ address: address.replace("127.0.0.1", "localhost") });
    const { page } = player;
    await shows(player, ".new-game .help", /miracle.*to win.*barrack.*abyss/s);
    const data = structuredClone(STOCK_CARD_DATA);
    data.UnitData.Archer.cost[0] = 7;
    writeFileSync(join(cwd, "Data.json"), JSON.stringify(data));
    await shows(player, "[data-card=Archer]", "7 mana");
    await player.press(".deck-chooser [data-card=Archer]");
    expect(await page.getByText("Move second").isDisabled()).toBe(true);
    await player.press(".deck-chooser [data-card=Priest]");
    await page.getByText("Move second").click();
    await player.turn();
    await shows(player, ".trouble", /The kit ended this turn.*play\(\) threw Error: oops/s);
    await page.keyboard.press("H");
    await shows(player, ".log", "thinking");

    await player.press("[name=endTurn]");
    await shows(player, ".caption", /Round 3Your turn/);
    // Slow enough to be seen on its way.
    await page.getByLabel("Speed").selectOption("0.25");
    await page.click(".controls .play");
    await shows(player, ".caption", "An earlier step");
    await player.press("[name=backToGame]");
    await page.dblclick("[name=resign]");
    await shows(player, "[name=resign]", "Really resign?");
    expect(await page.locator(".ending").count()).toBe(0);
    await player.press("[name=resign]");
    await shows(player, ".ending", /You lost0 : 1You resigned/);
  });

  it("shows a type error that was there at the start", async () => {
    const cwd = typedProjectWith({ "src/main.ts": 'export const count: number = "one";' });
    await shows(await open(await serve(["pass"], cwd)), ".notice", /Your code has errors.*main\.ts.*TS2322/s);
  });

  it("goes on playing the bot's turn back when a file is saved, and keeps the board in view of a hint", async () => {
    const source = (note) => `import { AiClient, runBot } from "miracle-kit"; // ${note}
      runBot(new (class extends AiClient { play() { this.endRound(); } })());`;
    const cwd = projectWith({ "src/main.ts": source("one"), "p.json": skirmish });
    const player = await open(await serve(["rush", "--from", "p.json"], cwd));
    const { page } = player;
    await page.getByText("Play the side to move").click();
    await player.turn();
    await page.getByLabel("Speed").selectOption("0.25");
    await player.press("[name=endTurn]");
    await page.getByLabel("Pause").waitFor();
    writeFileSync(join(cwd, "src/main.ts"), source("two"));
    await expect.poll(() => player.edits, { timeout: 30_000 }).toBe(1);
    await page.getByLabel("Speed").selectOption("32");
    expect((await player.turn()).round).toBe(22);

    await page.setViewportSize({ width: 390, height: 700 });
    await page.keyboard.press("h");
    await page.locator(".advice:not(.waiting) p").scrollIntoViewIfNeeded();
    expect(await page.evaluate(() => scrollY + document.querySelector("main").scrollTop)).toBe(0);
  });

  it("hints by the project's bot, thinks again after an edit, and shows a compile error", async () => {
    const source = (target) => `import { AiClient, runBot } from "miracle-kit";
      runBot(new (class extends AiClient { play() { this.move(4, ${target}); this.endRound(); } })());`;
    const cwd = projectWith({ "src/main.ts": source("[-6, 3, 3]"), "p.json": skirmish });
    const player = await open(await serve(["pass", "--from", "p.json"], cwd));
    await player.page.getByText("Play the side to move").click();
    await player.turn();
    await player.press("[name=hint]");
    await shows(player, ".advice", "Swordsman #4 → [-6,3,3]");

    writeFileSync(join(cwd, "src/main.ts"), source("= ="));
    await shows(player, ".notice", /Your code has errors.*main\.ts:2/s);
    expect(await player.page.locator(".advice li, .board .plan").count()).toBe(0);
    writeFileSync(join(cwd, "src/main.ts"), source("[-6, 2, 4]"));
    await shows(player, ".advice", "Swordsman #4 → [-6,2,4]");
    expect(await player.page.locator(".notice").count()).toBe(0);
    await player.press("[name=playPlan]");
    await shows(player, ".steps", "Swordsman #4 → [-6,2,4]");
  });
});
