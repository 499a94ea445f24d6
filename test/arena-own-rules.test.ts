/** The arena and the tuner on a project's own rules, and the same project under its logic. */
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRun } from "../src/arena/storage/stored-game.ts";
import { isWireLog } from "../src/games/wire-log/wire-log.ts";
import { writeFiles } from "../src/system/files.ts";
import { unpack } from "../src/system/packed.ts";
import { gamesIn, miracleJson, raceProject } from "./support/arena.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";
import { folderWith } from "./support/judge.ts";

const arena = (cwd, ...args) => miracleJson(cwd, ["arena", "--concurrency", "1", ...args]);

test("three seats are shared fairly on one seed, and edited rules start a new run", async () => {
  const cwd = folderWith(raceProject({ turns: 20 }));
  const result = await arena(cwd, "best=.", "random", "--games", "12");
  expect(result).toMatchObject({
    rules: "project",
    seats: 3,
    verdict: expect.stringMatching(/^best is stronger/),
  });
  const games = gamesIn(join(cwd, result.file));
  for (let pair = 0; pair < 6; pair++) {
    const [first, second] = games.slice(2 * pair);
    expect(first.seed).toBe(second.seed);
    expect(first.bots.map((name, seat) => [name, second.bots[seat]].sort().join())).toEqual(
      Array(3).fill("best,random"),
    );
  }

  const args = ["a=random", "b=random", "--games", "2", "--out", "r"];
  await arena(cwd, ...args);
  writeFiles(cwd, raceProject({ turns: 7 }));
  expect((await miracle(["arena", ...args], { cwd })).stderr).toContain("the project's rules have changed");
});

test("the margin tells bots apart where one seat always wins, also in games that are cut short", async () => {
  const cwd = folderWith(raceProject({ seats: 2, turns: 1000, die: 1e6 }));
  const args = ["best=.", "random", "--games", "12", "--max-rounds", "12", "--opening-turns", "0"];
  const byWins = await arena(cwd, ...args);
  expect(byWins).toMatchObject({ maxRounds: 12, pentanomial: [0, 0, 6, 0, 0] });
  const byMargin = await arena(cwd, ...args, "--margin");
  expect(byMargin).toMatchObject({ file: byWins.file, margin: true, pentanomial: [0, 0, 0, 0, 6] });
  expect(gamesIn(join(cwd, byWins.file))[0].reason).toBe("cut short after 12 rounds");
});

test("judge takes --no-logic and --max-rounds too", async () => {
  const cwd = folderWith({
    ...raceProject({ seats: 2, die: 1 }),
    "package.json": '{"type":"module","miracle":{"game":"saiblo","logic":"gone/main.py"}}',
  });
  const flags = ["--no-logic", "--max-rounds", "3"];
  expect(await miracleJson(cwd, ["judge", ".", ".", ...flags])).toMatchObject({ scores: [6, 3], winner: 0 });
});

test("one game that is played over and over gets no rating, though its seeds differ", async () => {
  const cwd = folderWith({
    ...raceProject({ seats: 2, turns: 2, die: 1 }),
    "src/low.ts": raceProject({ think: "({ move: 1 })" })["src/main.ts"],
  });
  expect((await arena(cwd, ".", "src/low.ts", "--games", "6")).verdict).toMatch(/^No rating/);
});

test("tune follows the margin in a game of four seats", async () => {
  const top = `import { defineParameters } from "miracle-kit/game";
    import tuned from "./tuned.json" with { type: "json" };
    const weights = defineParameters({ greed: { value: 0.4, min: 0, max: 1 } }, tuned);`;
  const think = "({ move: (turn.round % 10) / 10 < weights.greed ? 3 : 1 })";
  const cwd = folderWith(raceProject({ seats: 4, turns: 10, die: 1e6, top, think }));
  const flags = ["--margin", "--games", "24", "--check-games", "4", "--concurrency", "1"];
  const { values, check } = await miracleJson(cwd, ["tune", ...flags]);
  expect(values.greed).toBeGreaterThan(0.5);
  expect(check).toMatchObject({ rules: "project", seats: 4, pentanomial: [0, 0, 0, 0, 2] });
});

test("a named logic referees unless told not to, each game is kept, and the report says which rules were used", async () => {
  const cwd = scratchFolder();
  cpSync(join(repository, "template/saiblo"), cwd, { recursive: true });
  const play = (...flags) =>
    miracle(["arena", ".", "random", "--games", "2", "--nodes", "5", ...flags], { cwd });
  expect((await play("--out", "official")).stdout).toMatch(
    /Played by the official rules.*\n2 games are saved/,
  );
  const { games, find, call } = readRun(join(cwd, "official"));
  expect(games.map((game) => isWireLog(unpack(find(game).replay)))).toEqual([true, true]);
  expect(call.definition.code).toContain("defineGame");
  expect((await play("--max-rounds", "9")).stderr).toContain("Add --no-logic");

  // Each start gives this logic one more stone, whatever the seed.
  const count = JSON.stringify(join(cwd, "starts"));
  const logic = readFileSync(join(cwd, "example/logic/main.mjs"), "utf8").replace(
    "const pits =",
    `writeFileSync(${count}, "x", { flag: "a" }); side[0] += (await import("node:fs")).statSync(${count}).size; $&`,
  );
  writeFiles(cwd, { "example/logic/main.mjs": logic });
  expect((await play("--concurrency", "1")).stdout).toContain(
    "In 1 of the 1 pairs the logic gave one seed two starts",
  );

  writeFiles(cwd, { "example/logic/main.mjs": "process.exit(1)" });
  expect((await play("--no-logic", "--html", "own.html")).stdout).toContain("by the project's own rules");
  expect(readFileSync(join(cwd, "own.html"), "utf8")).toContain("by the project's own rules");
});
