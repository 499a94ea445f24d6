import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { miracleJson } from "./support/arena.ts";
import { repository, run, scratchFolder } from "./support/commands.ts";
import { judge } from "./support/judge.ts";
import { follow, stepsOf, withoutComments } from "./support/tutorial.ts";

const TUTORIAL = stepsOf("docs/tutorial-saiblo.md");
/** A busy machine can take more than the game's one second. */
const PATIENT = ["--turn-ms", "20000"];

async function createdProject() {
  const folder = scratchFolder();
  await follow(TUTORIAL.slice(0, 1), folder);
  return join(folder, "my-bot");
}

test("the tutorial leads to a bot that wins, and a zip that is fit to upload", async () => {
  const shorten = (command) => command.replace(/--games \d+/, "--games 2");
  const [, , game, arena, smoke] = await follow(TUTORIAL, scratchFolder(), { shorten });
  expect(game.stdout).toContain("(my-bot) wins");
  expect(arena.stdout).toContain("2 games");
  expect(smoke.stdout).toContain("Fit to upload");
});

test("the Chinese tutorial has the same steps", () => {
  expect(withoutComments(stepsOf("docs/tutorial-saiblo.zh-CN.md"))).toEqual(withoutComments(TUTORIAL));
});

test("the untouched template plays the game that its test replays, and can be tuned", async () => {
  const cwd = await createdProject();
  const flags = ["--seed", "1", "--nodes", "100", ...PATIENT];
  const game = await judge([".", "example/random.ts", "--wire-log", "new.jsonl", ...flags], { cwd });
  expect(game.winner).toBe(0);
  const messagesOf = (file) => readFileSync(join(cwd, file), "utf8").replace(/"ms":[\d.]+,/g, "");
  expect(messagesOf("new.jsonl")).toBe(messagesOf("src/game.jsonl"));

  const tuning = await miracleJson(cwd, ["tune", "--games", "2", "--check-games", "2", "--nodes", "20"]);
  expect(Object.keys(tuning.values)).toEqual(["stoneInPit", "emptyPit"]);
});

test("prints, throws and promises cost a bot no game, and are logged with their line", async () => {
  const cwd = await createdProject();
  const file = join(cwd, "example/random.ts");
  const faults = `[() => { throw new Error("oops"); }, async () => 99, () => undefined][turn++]`;
  const source = readFileSync(file, "utf8")
    .replace("runBot((", 'console.log("early"); let turn = 0; runBot((')
    .replace("game.random.pick(moves)", `game.decide(${faults} ?? flood, moves[0])`);
  const line = source.split("\n").findIndex((text) => text.includes("oops")) + 1;
  writeFileSync(file, `${source}function flood() { console.log("x".repeat(1e5)); }`);
  const flags = ["--replay", "game", "--seed", "1", "--nodes", "20", ...PATIENT];
  const { record } = await judge(["example/random.ts", ".", ...flags], { cwd });
  expect(new Set(record.flat(2).map(({ status }) => status))).toEqual(new Set(["OK"]));
  const log = readFileSync(join(cwd, "game.bot0.log"), "utf8").replace(/x{9,}/g, "");
  expect(log).toMatch(new RegExp(`early.*oops.*random.ts:${line}:.*a promise.*no move.*log is full`, "s"));
});

test.each([
  ["my game", "../my game"],
  ["my game/main.py", "../my game/main.py"],
  ['python3 "my game/main.py" --fast', 'python3 "../my game/main.py" --fast'],
])("--logic %s is saved as a path from the project", async (typed, saved) => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "my game"));
  writeFileSync(join(cwd, "my game/main.py"), "");
  const create = [join(repository, "dist/cli/create-miracle-bot.js"), "bot", "--no-install"];
  expect(await run(process.execPath, [...create, "--logic", typed], { cwd })).toMatchObject({ code: 0 });
  const { miracle } = JSON.parse(readFileSync(join(cwd, "bot/package.json"), "utf8"));
  expect(miracle).toEqual({ game: "saiblo", logic: saved, files: ["!src/game.jsonl"] });
});
