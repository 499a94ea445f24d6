import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { chromiumPath, launchChromium } from "./support/browser.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";
import { startPlay } from "./support/play.ts";

/** Three seats each hold a secret number. They bid at once, and then one rolls dice until it stops. No drawing. */
const AUCTION = `
  import { defineGame } from "miracle-kit/game";
  export default defineGame({
    seats: 3,
    start: () => ({ secrets: [7001, 7002, 7003], bids: [], dice: new Uint8Array(2), rolls: 0, isOver: false }),
    player: ({ bids }) => bids.length % 3,
    simultaneous: ({ bids }) => (bids.length === 0 ? [0, 1, 2] : undefined),
    moves: ({ bids, rolls }) => (bids.length < 3 ? [{ bid: 1 }, { bid: 2 }] : rolls < 2 ? ["roll"] : ["<i>stop"]),
    play(state, move, random) {
      if (move.bid) return { ...state, bids: [...state.bids, move.bid] };
      if (move !== "roll") return { ...state, isOver: true };
      return { ...state, dice: state.dice.with(state.rolls, 1 + random.below(6)), rolls: state.rolls + 1 };
    },
    winner: ({ isOver }) => (isOver ? 0 : undefined),
    hidden: {
      observe: (state, seat) => ({ ...state, secrets: state.secrets.map((each, at) => (at === seat ? each : 0)) }),
      sample: (state) => ({ ...state, secrets: state.secrets.map((each) => each || 1) }),
    },
  });`;

/** A piece walks two steps a turn on hexagons, and may leap to a cell that it could also walk to. */
const WALK = `
  import { defineGame } from "miracle-kit/game";
  export default defineGame({
    start: () => ({ at: [0, 0], steps: 0 }),
    player: ({ steps }) => (steps >> 1) % 2,
    moves: ({ at, steps }) => ["walk", "leap"].flatMap((how) => [1, 2].map((far) => ({ how, to: at[(steps >> 1) % 2] + far }))).slice(0, 3),
    play: ({ at, steps }, { to }) => ({ at: at.with((steps >> 1) % 2, to), steps: steps + 1 }),
    winner: ({ steps }) => (steps === 8 ? "draw" : undefined),
    describe: ({ how, to }) => how + " " + to,
    cells: ({ to }, { at, steps }) => [at[(steps >> 1) % 2], to].map((x) => [x, (steps >> 1) % 2]),
    draw(canvas, { at }) {
      canvas.hexagons(9, 2, "odd rows");
      for (const seat of [0, 1]) canvas.disc([at[seat], seat], { seat, text: "old" });
    },
  });`;

function project(game) {
  const cwd = scratchFolder();
  cpSync(join(repository, "template/saiblo"), cwd, {
    recursive: true,
    filter: (path) => !path.endsWith("tsconfig.json"),
  });
  if (game) {
    writeFileSync(join(cwd, "src/game.ts"), game);
    writeFileSync(join(cwd, "package.json"), '{"type":"module","miracle":{"game":"saiblo"}}');
  }
  return cwd;
}

function edit(cwd, before, after) {
  const file = join(cwd, "src/game.ts");
  const source = readFileSync(file, "utf8");
  expect(source).toContain(before);
  writeFileSync(file, source.replace(before, after));
}

describe.skipIf(!chromiumPath && !process.env.CI)("the pages of a user's game", () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  /** The test fails on any console message. */
  async function open(address, width = 1000) {
    const page = await browser.newPage({
      viewport: { width, height: 700 },
      locale: "en-US",
      reducedMotion: "reduce",
    });
    const [noise, heard] = [[], []];
    page.on("console", (message) => noise.push(message.text()));
    page.on("pageerror", (error) => noise.push(error.stack));
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(payload)));
    onTestFinished(async () => {
      await page.close();
      expect(noise).toEqual([]);
    });
    await page.goto(address);
    const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
    const texts = (selector) => page.locator(selector).allTextContents();
    return { page, shows, texts, heard };
  }

  async function view(cwd, args, width) {
    expect(await miracle(["view", ...args, "--out", "page.html"], { cwd })).toMatchObject({ code: 0 });
    return open(pathToFileURL(join(cwd, "page.html")).href, width);
  }

  async function play(cwd, args) {
    const running = await startPlay([...args, "--nodes=20", "--turn-ms=60000"], cwd);
    onTestFinished(() => running.stop());
    return { ...(await open(running.address)), running };
  }

  it("draws a game under the logic with its plans, and its messages without the rules", async () => {
    const cwd = project();
    const args = ["judge", ".", "random", "--nodes=50", "--turn-ms=60000", "--seed=1", "--json"];
    const { scores } = JSON.parse((await miracle(args, { cwd })).stdout);
    const { page, shows, texts } = await view(cwd, [], 390);
    expect(readFileSync(join(cwd, "page.html"), "utf8")).not.toContain("stoneInPit");
    await page.locator("button.plan").last().click();
    expect(await page.locator(".board .plan .order").count()).toBeGreaterThan(0);
    const { y, height } = await page.locator(".stage").boundingBox();
    expect([y > 0, y + height < 700]).toEqual([true, true]);
    await page.keyboard.press("End");
    await shows(".ending", scores.join(" : "));
    const pits = (await texts(".piece text")).map(Number);
    expect(pits.reduce((sum, stones) => sum + stones)).toBe(scores[0] + scores[1]);

    writeFileSync(join(cwd, "src/game.ts"), "export {};");
    const first = await view(cwd, []);
    await first.page.keyboard.press("ArrowDown");
    await first.page.keyboard.press("ArrowDown");
    await first.shows(".wire .from", /answers\d+ ms/);
    const words = (await first.texts(".wire .to .tree"))[0].split(" ").length;
    const marked = await first.page.locator(".wire .to").first().locator("mark").count();
    expect([marked > 0, marked < words]).toEqual([true, true]);
  });

  it("shows messages of any form with their changes, and a verdict at its round, if the rules cannot follow", async () => {
    const cwd = project();
    const framed = (json) =>
      Buffer.concat([Buffer.of(0, 0, 0, json.length), Buffer.from(json)]).toString("base64");
    const lines = [
      { format: "wire-log", version: 3, game: "saiblo", logic: "main.py", seats: 2, seed: 1 },
      ...[1, 2, 3].flatMap((round) => [
        { round, to: 0, base64: framed(`{"name":"<b>","hp":[9,${round}]}`) },
        { round, to: 1, base64: Buffer.of(255, 0, round).toString("base64") },
      ]),
      { round: 2, fault: 1, verdict: "IA", message: "moved into a wall" },
      { result: { scores: [1, 0], winner: 0, verdicts: ["OK", "IA"], reason: "the logic ended the game" } },
    ];
    writeFileSync(join(cwd, "g.wire.jsonl"), lines.map((line) => JSON.stringify(line)).join("\n"));
    const { page, shows, texts } = await view(cwd, ["g"]);
    await shows(".notice", "cannot follow these messages");
    await page
      .locator(".notice", { hasText: "Bot 1 got the verdict IA in round 2" })
      .getByText("Show")
      .click();
    expect(await texts(".wire .tree")).toEqual(['name: "<b>"hp: [9, 2]', "ff 00 02\n"]);
    expect([await texts(".wire mark"), await texts(".wire .fault")]).toEqual([
      ["2", "02"],
      ["Bot 1IAmoved into a wall"],
    ]);
  });

  it("opens a game under the logic from an arena's report, with rules and without", async () => {
    const cwd = project();
    await miracle(["arena", "a=random", "b=random", "--games=2", "--out=r"], { cwd });
    for (const [folder, stage] of [
      [cwd, ".piece"],
      [scratchFolder(), ".wire article"],
    ]) {
      const { page, shows } = await view(folder, [join(cwd, "r")]);
      await page.getByText("Game 2").click();
      await shows(stage);
    }
  });

  it("shows a bot's crash in the round in which it came, once", async () => {
    const cwd = project(WALK);
    const main = `import { runBot } from "miracle-kit/game"; import game from "./game.ts";
      runBot(game, (state) => (state.steps === 4 ? process.exit(3) : { move: game.moves(state)[0] }));`;
    writeFileSync(join(cwd, "src/main.ts"), main);
    await miracle(["judge", ".", "random", "--turn-ms=60000"], { cwd });
    const { page, texts } = await view(cwd, []);
    await page.getByText("1 turn with errors").click();
    expect([await texts("h2"), await texts(".ending p"), await texts(".turn .trouble p")]).toEqual([
      ["Round 2"],
      ["in round 2, bot 0 exited with code 3"],
      ["bot 0 exited with code 3"],
    ]);
  });

  it("says that the rules have changed, and draws nothing from there on", async () => {
    const cwd = project(WALK);
    await miracle(["judge", "random", "random", "--replay", "g"], { cwd });
    edit(cwd, "steps: steps + 1", "steps: steps + (steps === 4 ? 2 : 1)");
    const { page, shows, texts } = await view(cwd, ["g"]);
    await shows(".notice", /rules in src.game.ts have changed.*from round 2 on/);
    await page.keyboard.press("End");
    expect([await texts(".counter"), await texts(".ending")]).toEqual([["4 / 4"], []]);

    const outside = await miracle(["view", join(cwd, "g")], { cwd: scratchFolder() });
    expect([outside.code, outside.stderr]).toEqual([2, expect.stringContaining("Run view in that project")]);
  });

  it("is played by clicks under the logic, with hints, and keeps the game through kill -9", async () => {
    const cwd = project();
    const { page, shows, texts, running } = await play(cwd, ["random"]);
    await page.getByText("Move second").click();
    await page.locator(".target").first().waitFor();
    await page.keyboard.press("h");
    await shows(".advice li");
    expect(await page.locator(".board .plan .order").count()).toBeGreaterThan(0);
    await page.locator(".target").first().click();
    await page.locator(".target").first().waitFor();
    const pits = await texts(".piece text");
    await running.stop("SIGKILL");

    const next = await play(cwd, ["random", "--from", "replays"]);
    await next.page.click(".controls .last");
    expect(await next.texts(".piece text")).toEqual(pits);
    await next.page.click("[name=playOn]");
    await next.page.getByText("Play the side to move").click();
    await next.page.locator(".target").first().waitFor();
    expect(await next.texts(".piece text")).toEqual(pits);
  });

  it("asks what a click means, undoes, and shows an edit of the drawing in the running game", async () => {
    const cwd = project(WALK);
    const { page, shows, texts } = await play(cwd, ["random"]);
    await page.getByText("Move first").click();
    await page.click('.target[data-cell="1,0"]');
    expect(await texts(".menu button")).toEqual(["walk 1", "leap 1"]);
    await page.getByText("leap 1").click();
    await page.keyboard.press("z");
    await page.click('.target[data-cell="2,0"]');

    edit(cwd, 'text: "old"', 'text: "new"');
    edit(cwd, "[1, 2].map", "[1, 3].map");
    await shows(".piece", "new");
    expect(await texts(".turn > .steps button")).toEqual(["The game begins", "walk 2"]);
    for (const x of [4, 6, 8]) await page.click(`.target[data-cell="${x},0"]`);
    await shows(".ending", "Nobody won");
  });

  it("is played with no drawing, and tells the page no secret of another seat's", async () => {
    const cwd = project(AUCTION);
    const { page, shows, texts, heard } = await play(cwd, ["random"]);
    await page.getByText("Take seat 0").click();
    await page.getByRole("button", { name: '{"bid":2}' }).click();
    for (const rolls of [0, 1]) {
      await shows(".fields", `rolls: ${rolls}`);
      await page.locator(".moves").getByText("roll").click();
    }
    await shows(".moves", "<i>stop");
    expect((await texts(".fields"))[0]).toMatch(/secrets: \[7001, 0, 0\].*dice: \[[1-6], [1-6]\]/);
    expect(heard.join()).toContain("7001");
    expect(heard.join()).not.toMatch(/7002|7003|"replay"/);
    await page.locator(".moves button").click();
    await shows(".ending", "You won");
    await shows(".fields", "7001, 7002, 7003");
    expect(readdirSync(join(cwd, "replays"))).toHaveLength(2);
  });
});
