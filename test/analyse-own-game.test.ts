import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { parseWireLog } from "../src/games/wire-log/wire-log.ts";
import { chromiumPath, launchChromium } from "./support/browser.ts";
import { miracle } from "./support/commands.ts";
import { edit, exampleGame, ownGame, templateProject } from "./support/defined.ts";

const judge = (cwd, ...args) =>
  miracle(["judge", ...args, "--seed=1", "--nodes=200", "--turn-ms=60000", "--replay=replays/game.replay"], {
    cwd,
  });
const analyse = (cwd, ...args) => miracle(["analyse", "--nodes=100", ...args], { cwd });
const SEARCH = /return findMove\(.*/;

test.skipIf(!chromiumPath && !process.env.CI)(
  "a bot with a wrong sign is shown its bad turns under the logic, and a saved one costs nothing once it is mended",
  async () => {
    const project = templateProject("saiblo");
    edit(
      project,
      "src/game.ts",
      "SEATS.map((seat) => state.pits[STORES[seat]] +",
      "SEATS.map((seat) => -state.pits[STORES[seat]] +",
    );
    await judge(project, ".", templateProject("saiblo"));
    const { stdout, stderr } = await analyse(project, "--json", "--out=page.html");
    const { winner, worst, turns } = JSON.parse(stdout || stderr);
    expect({ winner, seat: worst.seat }).toEqual({ winner: 1, seat: 0 });
    expect(worst.loss).toBeGreaterThan(0.05);
    expect(turns.some(({ played }) => played.steps.length > 1)).toBe(true);

    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ locale: "en-US" });
    await page.goto(pathToFileURL(join(project, "page.html")).href);
    const saved = [];
    page.on("download", (file) => {
      const path = join(project, "src", file.suggestedFilename());
      saved.push(file.saveAs(path).then(() => path));
    });
    await page.getByRole("button", { name: "Save position and test" }).click();
    await expect.poll(() => saved.length, { timeout: 20_000 }).toBe(2);
    const [position, source] = (await Promise.all(saved)).sort();
    const [, nodes, limit] = /nodes: (\d+)[\s\S]*LessThan\((.*)\)/.exec(readFileSync(source, "utf8"));
    const lossNow = async () =>
      JSON.parse((await analyse(project, position, `--nodes=${nodes}`, "--json")).stdout).loss;
    expect(await lossNow()).toBeGreaterThan(Number(limit));
    edit(project, "src/game.ts", "-state.pits", "state.pits");
    expect(await lossNow()).toBeLessThan(Number(limit));
  },
);

test("a game of three with dice is printed as text, with the rounds in which the bot throws", async () => {
  const project = ownGame(exampleGame("pig", "pig(15, 3)"));
  edit(
    project,
    "src/bot.ts",
    SEARCH,
    'if (turn.round === 1) throw new Error("no idea");\n  return { move: state.atStake > 0 ? "hold" : "roll" };',
  );
  await judge(project, ".", ".", ".");
  const { stdout, stderr } = await analyse(project, "--text");
  expect(stdout, stderr).toContain("The worst turns of bot 2");
  expect(stdout).toMatch(/In rounds? 1\b.*, bot threw Error: no idea/);
  expect(stdout).toMatch(
    /atStake.*\n[\s\S]*Played, with .*\n {2}1\. "?hold"?\n[\s\S]*Better, with .*\n {2}1\. "?roll"?\n/,
  );

  const viewed = await miracle(["view", "--text"], { cwd: project });
  expect(viewed.stdout).toMatch(/^game\.replay .*wins[\s\S]*Round 1\n[\s\S]*think\(\) threw Error: no idea/);
  expect(await miracle(["view", "--text", "--round=999"], { cwd: project })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("has no round 999"),
  });
});

test("without a definition, analyse says that it needs the rules, and view prints the messages", async () => {
  const project = templateProject("saiblo");
  await judge(project, "random", "random");
  rmSync(join(project, "src/game.ts"));
  expect(await analyse(project)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("needs the game's rules"),
  });
  const { stdout } = await miracle(["view", "--text"], { cwd: project });
  const file = join(project, "replays/game.replay.wire.jsonl");
  const sent = parseWireLog(readFileSync(file), file).entries.filter(({ kind }) => kind === "to");
  expect(sent.length).toBeGreaterThan(10);
  for (const { bytes } of sent) expect(stdout).toContain(Buffer.from(bytes).toString().split("\n")[0]);
});
