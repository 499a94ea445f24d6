import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { chromiumPath, launchChromium } from "./support/browser.ts";
import { miracle, repository, run, scratchFolder } from "./support/commands.ts";
import { judge } from "./support/judge.ts";
import { linkPackages } from "./support/projects.ts";

/** A busy machine can take more than the game's one second to start a bot. */
const PATIENT = ["--turn-ms", "20000"];

async function createdProject() {
  const cwd = scratchFolder();
  const create = join(repository, "dist/cli/create-miracle-bot.js");
  const { code, stderr } = await run(process.execPath, [create, cwd, "--template", "tetris", "--no-install"]);
  expect(code, stderr).toBe(0);
  linkPackages(cwd);
  return cwd;
}

async function json(cwd, ...args) {
  const { code, stdout, stderr } = await miracle([...args, "--json"], { cwd });
  expect(code, stdout + stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Plays a one-file bot, written with the contest's API, against a built-in. */
async function playScript(play, cwd = scratchFolder()) {
  const imports = "addStepMethod, getCurrBlock, log, mark, runBot";
  writeFileSync(join(cwd, "bot.ts"), `import { ${imports} } from "miracle-kit/tetris"; runBot(${play});`);
  return judge(["bot.ts", "bcts", "--game", "tetris", "--seed", "1", "--replay", "game.jsonl", ...PATIENT], {
    cwd,
  });
}

describe("a created project", () => {
  test("builds a zip that passes the smoke test and plays as its source does", async () => {
    const cwd = await createdProject();
    const { zip } = await json(cwd, "build");
    expect(await json(cwd, "smoke")).toMatchObject({ ok: true, zip });
    const replays = [];
    for (const bot of [".", zip]) {
      const game = await judge([bot, "el-tetris", "--seed", "1", "--replay", "game.jsonl", ...PATIENT], {
        cwd,
      });
      expect(game.winner).toBe(0);
      replays.push(readFileSync(join(cwd, "game.jsonl"), "utf8"));
    }
    expect(replays[1]).toBe(replays[0]);
  });

  test("plays alone and counts rows", async () => {
    const game = await judge([".", "--solo", "--until", "200", ...PATIENT], { cwd: await createdProject() });
    expect(game.reason).toMatch(/^bot 0 cleared 20[0-3] rows and is still alive$/);
  });

  test.each(["staggered", "one-hole"])(
    "wins its arena and tunes its weights for %s garbage",
    async (variant) => {
      const cwd = await createdProject();
      const flags = [...(variant === "staggered" ? [] : ["--variant", variant]), ...PATIENT];
      const { games, bots } = await json(cwd, "arena", ".", "el-tetris", "--games", "8", ...flags);
      expect(games).toBe(8);
      expect(bots.find(({ name }) => name === "el-tetris").losses).toBeGreaterThanOrEqual(7);

      const { values } = await json(cwd, "tune", "--games", "2", "--check-games", "2", ...flags);
      expect(values).toHaveProperty([`${variant}.holes`]);
      expect(Object.keys(values).filter((name) => !name.startsWith(variant))).toEqual([]);
    },
  );
});

describe("a bot on the contest's API", () => {
  test.each([
    ["() => addStepMethod(0, 10)", "named column 10, which puts"],
    ["() => addStepMethod(0, 9 / 2)", 'answered "[[0,4.5]]", which is not a list'],
    ["() => {}", "added no step"],
  ])("loses with the cause named: %s", async (play, cause) => {
    expect(await playScript(play)).toMatchObject({
      winner: 1,
      reason: expect.stringContaining(`in round 0, bot 0 ${cause}`),
    });
  });

  test.each([
    ["addStepMethod(0, 99); own.matrix.rows.fill(1); throw new Error('oops');", "", "threw Error: oops"],
    ["", "async", "returned a promise"],
  ])("is rescued from a fault in its code: %s%s", async (body, prefix, message) => {
    const { reason, stderr } = await playScript(
      `${prefix} ({ round, own }) => { if (round < 30) { ${body} } else addStepMethod(7, 0); }`,
    );
    expect(stderr).toContain(message);
    expect(reason).toContain("in round 30, bot 0 named rotation 7");
  });
});

describe("view", () => {
  test("shows a replay that is cut off, and says so", async () => {
    const cwd = scratchFolder();
    await judge(["bcts", "el-tetris", "--game", "tetris", "--seed", "1", "--replay", "game.jsonl"], { cwd });
    writeFileSync(join(cwd, "cut.jsonl"), readFileSync(join(cwd, "game.jsonl")).subarray(0, 500));
    const { code, stderr } = await miracle(["view", "cut.jsonl", "--out", "page.html"], { cwd });
    expect([code, stderr]).toEqual([0, expect.stringMatching(/cut off in round \d+[\s\S]*Saved page.html/)]);
  });

  test.skipIf(!chromiumPath && !process.env.CI)(
    "draws each round, with the bot's log and marks",
    async () => {
      const cwd = scratchFolder();
      const play = `({ round }) => { log("<b>piece %u", getCurrBlock()); mark(3, 4, "<i>"); addStepMethod(0, round % 2 * 4); }`;
      const { reason } = await playScript(play, cwd);
      expect((await miracle(["view", "game.jsonl", "--out", "page.html"], { cwd })).code).toBe(0);

      const browser = await launchChromium();
      onTestFinished(() => browser.close());
      const page = await browser.newPage({ locale: "en" });
      const errors = [];
      page
        .on("pageerror", (error) => errors.push(error))
        .on("console", (message) => errors.push(message.text()));
      await page.goto(pathToFileURL(join(cwd, "page.html")).href);
      await page.waitForSelector(".well");
      for (let round = 0; round < 3; round++) {
        expect(await page.locator("section.seat0 .block").count()).toBe(4 * (round + 1));
        expect(await page.textContent("section.seat0 .mark")).toBe("<i>");
        expect(await page.textContent("body")).toContain(`[round ${round}] <b>piece`);
        await page.keyboard.press("ArrowRight");
      }
      await page.keyboard.press("End");
      expect(await page.innerText(".ending")).toContain(reason);
      expect(errors).toEqual([]);
    },
  );
});
