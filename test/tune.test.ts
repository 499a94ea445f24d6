import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gamesIn, miracleJson, writeBot } from "./support/arena.ts";
import { miracle, run, scratchFolder } from "./support/commands.ts";

/** The more patient of two such bots wins, since the other resigns first. */
const PATIENT = {
  top: "const weights = defineParameters({ patience: { value: 2, min: 0, max: 60 }, other: { value: 0, min: 0, max: 1 } }, tuned);",
  turn: "if (this.round > 6 + weights.patience) this.resign()",
};

test("tune goes on where it stopped, and writes values that beat the old to the file that the bot imports", async () => {
  const cwd = scratchFolder();
  // A second bot of the project, with a file of its own.
  const source = readFileSync(writeBot(cwd, "bot", PATIENT), "utf8")
    // Warm, since it plays some hundred games.
    .replace("new Bot()", "() => new Bot()")
    .replace("process.exit(0);", "");
  writeFileSync(join(cwd, "bot/src/second.ts"), source.replace("./tuned.json", "./exp-tuned.json"));
  writeFileSync(join(cwd, "bot/src/exp-tuned.json"), '{"version":1,"values":{}}');
  const tunedText = (name = "exp-tuned.json") => readFileSync(join(cwd, "bot/src", name), "utf8");
  const before = tunedText();

  const unproven = await miracleJson(cwd, [
    "tune",
    "bot/src/second.ts",
    "--only",
    "PAT",
    "--games",
    "6",
    "--check-games",
    "2",
  ]);
  expect(unproven).toMatchObject({ games: 6, written: false, check: { games: 2 } });
  expect(tunedText()).toBe(before);
  const firstGames = gamesIn(join(cwd, unproven.file));

  const proven = await miracleJson(cwd, ["tune", "bot/src/second.ts", "--only", "PAT", "--games", "16"]);
  expect(gamesIn(join(cwd, proven.file)).slice(0, 6)).toEqual(firstGames);
  expect(proven).toMatchObject({ games: 16, written: true, check: { sprt: { verdict: "accepted" } } });
  expect(proven.values.patience).toBeGreaterThan(6);
  expect(JSON.parse(tunedText())).toEqual({ version: 1, values: { patience: proven.values.patience } });

  expect(tunedText("tuned.json")).toBe(before);
  expect((await miracleJson(cwd, ["arena", "bot/src/second.ts", "bot", "--games", "2"])).bots[0].wins).toBe(
    2,
  );
});

test("tune says what a bot lacks", async () => {
  const cwd = scratchFolder();
  writeBot(cwd, "plain");
  expect((await miracle(["tune", "plain"], { cwd })).stderr).toContain("plain has nothing to tune");
  writeBot(cwd, "bot", PATIENT);
  expect((await miracle(["tune", "bot", "--only", "x"], { cwd })).stderr).toContain(
    "They are: patience, other",
  );
  writeFileSync(join(cwd, "bot/src/tuned.json"), '{"version":1,"patience":3}');
  for (const args of [
    ["tune", "bot"],
    ["arena", "bot", "pass"],
  ]) {
    expect(await miracle(args, { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('tuned.json has the unknown key "patience"'),
    });
  }
  rmSync(join(cwd, "bot/src/tuned.json"));
  expect(await miracle(["tune", "bot"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("tuned.json"),
  });
});

test.each([
  ["imports no file", "defineParameters(declared, { version: 1, values: {} });"],
  [
    "cannot tell which to write",
    'import more from "./more.json"; for (const each of [tuned, more]) defineParameters(declared, each);',
  ],
])("tune stops before it plays if the bot %s", async (message, calls) => {
  const cwd = scratchFolder();
  writeBot(cwd, "bot", {
    top: `const declared = { x: { value: 0, min: 0, max: 1 } }; ${calls}`,
    turn: "this.resign()",
  });
  writeFileSync(join(cwd, "bot/src/more.json"), '{"version":1,"values":{}}');
  expect(await miracle(["tune", "bot"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test.skipIf(process.platform === "win32")(
  "tune --decks ranks every deck, and gives the same ranking from its file",
  async () => {
    const cwd = scratchFolder();
    expect((await miracle(["tune", "rush", "--decks"], { cwd })).stderr).toContain("rush cannot take a deck");
    // The cheapest bot that takes a deck: it answers once, and wrongly.
    const input =
      '#include <unistd.h>\nint main() { char c; read(0, &c, 1); write(1, "\\0\\0\\0\\2{}", 6); }';
    await run("cc", ["-x", "c", "-o", "bot", "-"], { cwd, input });
    const args = ["tune", "./bot {deck}", "--decks", "--games", "2", "--out", "results/decks.jsonl"];
    const ranking = await miracleJson(cwd, args);
    expect(new Set(ranking.decks.map(({ deck }) => deck)).size).toBe(80);
    expect(ranking.games).toBe(2 * (80 + 40 + 20 + 10 + 5));
    const { mtimeMs } = statSync(join(cwd, "results/decks.jsonl"));
    expect(await miracleJson(cwd, args)).toEqual(ranking);
    expect(statSync(join(cwd, "results/decks.jsonl")).mtimeMs).toBe(mtimeMs);
  },
);
