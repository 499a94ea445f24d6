import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gamesIn, miracleJson, writeBot } from "./support/arena.ts";
import { miracle, scratchFolder } from "./support/commands.ts";

/** The more patient of two such bots wins, since the other resigns first. */
const PATIENT = {
  top: "const { patience } = defineParameters({ patience: { value: 2, min: 0, max: 60 }, other: { value: 0, min: 0, max: 1 } }, tuned);",
  turn: "if (this.round > 6 + patience) this.resign()",
};

test("tune goes on where it stopped, and writes values only once they have beaten the old", async () => {
  const cwd = scratchFolder();
  writeBot(cwd, "bot", PATIENT);
  const tunedText = () => readFileSync(join(cwd, "bot/src/tuned.json"), "utf8");
  const before = tunedText();

  const unproven = await miracleJson(cwd, [
    "tune",
    "bot",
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

  const proven = await miracleJson(cwd, ["tune", "bot", "--only", "PAT", "--games", "16"]);
  expect(gamesIn(join(cwd, proven.file)).slice(0, 6)).toEqual(firstGames);
  expect(proven).toMatchObject({ games: 16, written: true, check: { sprt: { verdict: "accepted" } } });
  expect(proven.values.patience).toBeGreaterThan(6);
  expect(JSON.parse(tunedText())).toEqual({ version: 1, values: { patience: proven.values.patience } });

  writeBot(cwd, "old", PATIENT);
  expect((await miracleJson(cwd, ["arena", "bot", "old", "--games", "2"])).bots[0].wins).toBe(2);
});

test("tune says what a bot lacks", async () => {
  const cwd = scratchFolder();
  writeBot(cwd, "plain");
  expect((await miracle(["tune", "plain"], { cwd })).stderr).toContain("plain has nothing to tune");
  writeBot(cwd, "bot", PATIENT);
  expect((await miracle(["tune", "bot", "--only", "x"], { cwd })).stderr).toContain(
    "They are: patience, other",
  );
  rmSync(join(cwd, "bot/src/tuned.json"));
  expect(await miracle(["tune", "bot"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("tuned.json"),
  });
});

test("tune --decks ranks every deck, and gives the same ranking from its file", async () => {
  const cwd = scratchFolder();
  const args = ["tune", "rush", "--decks", "--games", "2"];
  const ranking = await miracleJson(cwd, args);
  expect(new Set(ranking.decks.map(({ deck }) => deck)).size).toBe(80);
  expect(ranking.games).toBe(2 * (80 + 40 + 20 + 10 + 5));
  expect(await miracleJson(cwd, args)).toEqual(ranking);
});
