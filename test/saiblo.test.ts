import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { miracleJson } from "./support/arena.ts";
import { repository, run, scratchFolder } from "./support/commands.ts";
import { edit, templateProject } from "./support/defined.ts";
import { judge } from "./support/judge.ts";
import { linkPackages } from "./support/projects.ts";
import { ONE_SEAT, smoke } from "./support/smoke.ts";
import { follow, stepsOf } from "./support/tutorial.ts";

const TUTORIAL = stepsOf("docs/tutorial-saiblo.md");
/** A busy machine can take more than the game's one second. */
const PATIENT = ["--turn-ms", "20000"];

test("the tutorial leads from a logic to rules that agree with it, and to a zip that is fit to upload", async () => {
  const shorten = (command) =>
    command
      .replace(/--games 20/, "--games 2")
      .replace(/^npm run check$/, "$& -- --games 2")
      .replace(/^npm run view( -- .*)?$/, (_, flags = " --") => `npm run view${flags} --out page.html`)
      .replace(/^npm run train$/, "$& -- --games 20 --check-games 2")
      .replace(/^npm run (judge|arena) .*/, `$& --nodes 100 ${PATIENT.join(" ")}`);
  const results = await follow(TUTORIAL, scratchFolder(), {
    shorten,
    mayFail: (command) => command === "npm run check",
  });
  const of = (script) => results.filter(({ command }) => command.startsWith(`npm run ${script}`));
  expect(of("check").map(({ code }) => code)).toEqual([1, 0]);
  expect(of("judge").at(-1).stdout).toContain("(my-bot) wins");
  expect(of("smoke")[0].stdout).toContain("Fit to upload");
});

test("the untouched template can be tuned, and plays with alpha-beta too", async () => {
  const cwd = templateProject("saiblo");
  const flags = ["--no-logic", "--nodes", "20"];
  const tuning = await miracleJson(cwd, ["tune", "--games", "2", "--check-games", "2", ...flags]);
  expect(Object.keys(tuning.values)).toEqual(["stoneInPit"]);
  edit(cwd, "src/bot.ts", "= searches.mcts", "= searches.search");
  const game = await judge([".", "random", "--seed", "1", "--nodes", "1000", ...PATIENT], { cwd });
  expect([game.winner, game.stderr]).toEqual([0, expect.not.stringContaining("threw")]);
});

test("the untouched template, which has no model yet, passes the smoke test with no warning", async () => {
  const cwd = templateProject("saiblo");
  linkPackages(cwd);
  expect(await smoke(cwd, [...ONE_SEAT, "--opponent", "random"])).toMatchObject({ ok: true, warned: [] });
});

test("prints, throws and promises cost a bot no game, and are logged with their line", async () => {
  const source = `import { runBot } from "miracle-kit/saiblo";
    const faults = [() => { throw new Error("oops"); }, async () => 99, () => undefined];
    const flood = () => console.log("x".repeat(1e5));
    console.log("early");
    runBot((game) => {
      const [seat] = game.readNumbers();
      for (;;) {
        const [player, ...pits] = game.readNumbers();
        const safe = pits.findIndex((stones, pit) => stones > 0 && pit >= 7 * seat);
        if (player === seat) game.send(String(game.decide(faults.shift() ?? flood, safe)));
        else game.readLine();
      }
    });`;
  const cwd = templateProject("saiblo", { "example/random.ts": source });
  const flags = ["--replay", "game", "--seed", "1", "--nodes", "20", ...PATIENT];
  const { record } = await judge(["example/random.ts", ".", ...flags], { cwd });
  expect(new Set(record.flat(2).map(({ status }) => status))).toEqual(new Set(["OK"]));
  const log = readFileSync(join(cwd, "game.bot0.log"), "utf8").replace(/x{9,}/g, "");
  expect(log).toMatch(/early.*oops.*random.ts:2:.*a promise.*no move.*log is full/s);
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
  expect(miracle).toEqual({ game: "saiblo", logic: saved, files: ["!src/*.position.json"] });
});
