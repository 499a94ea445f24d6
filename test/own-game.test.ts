import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { coinRow } from "../examples/coin-row.ts";
import { kuhnPoker } from "../examples/kuhn-poker.ts";
import { matchingPennies } from "../examples/matrix-games.ts";
import { pegSolitaire } from "../examples/peg-solitaire.ts";
import { pig } from "../examples/pig.ts";
import { readHistory } from "../src/games/defined/protocol/recorded-game.ts";
import { CheckedRules } from "../src/games/defined/rules/checked-rules.ts";
import { formatPosition } from "../src/games/defined/rules/position.ts";
import { gamesIn, miracleJson } from "./support/arena.ts";
import { miracle } from "./support/commands.ts";
import { edit, exampleGame, ownGame, templateProject } from "./support/defined.ts";
import { judge } from "./support/judge.ts";

const QUICK = ["--seed", "3", "--nodes", "30", "--turn-ms", "20000", "--replay", "game"];
const historyIn = (cwd, game) => readHistory(new CheckedRules(game), readFileSync(join(cwd, "game")), "game");

test.each([
  ["chance", "pig", "pig(30)", pig(30), [".", "random"]],
  ["moves made at once", "matrix-games", "matchingPennies", matchingPennies, ["random", "."]],
  ["hidden information", "kuhn-poker", "kuhnPoker", kuhnPoker, ["random", "."]],
  ["one seat", "peg-solitaire", "pegSolitaire", pegSolitaire, ["."]],
  ["eight seats", "coin-row", "coinRow(8)", coinRow(8), [".", ...Array(7).fill("random")]],
])("a game with %s is played from its definition alone", async (_, file, expression, game, bots) => {
  const cwd = ownGame(exampleGame(file, expression));
  const { winner, stderr } = await judge([...bots, ...QUICK], { cwd });
  expect(stderr).not.toContain("threw");
  const { states, rulesDifferAt, result } = historyIn(cwd, game);
  expect(rulesDifferAt).toBeUndefined();
  expect(result.reason).toBe("the rules ended the game");
  expect(game.winner(states.at(-1))).toBe(winner ?? "draw");
});

const COUNTING = `import { defineGame } from "miracle-kit/game";
export default defineGame({
  start: () => ({ count: 0, seen: [] }),
  player: (state) => state.count % 2,
  moves: (state) => [1, 3],
  play: (state, move) => ({ ...state, count: state.count + move }),
  winner: (state) => (state.count >= 20 ? 0 : undefined),
});`;

test.each([
  [
    "({ ...state, count: state.count + move })",
    "((state.count += move), state)",
    /play\(\).* changed the state/,
  ],
  [
    "count: state.count + move }",
    "count: state.count + move, n: state.seen.push(1) }",
    /play\(\).* changed the/,
  ],
  ["=> [1, 3]", "=> (state.seen.push(1), [1, 3])", /moves\(\).* changed the state/],
  ["=> [1, 3]", "=> (state.count > 9 ? [] : [1, 3])", /moves\(\).* gave no moves/],
  ["=> [1, 3]", "=> [1n]", /moves\(\).* no JSON value/],
  ["+ move }", "+ (Math.random() < 1e-9 ? 0 : move) }", /play\(\).* Math\.random/],
  ["+ move }", "+ move, at: performance.now() }", /play\(\).* two different states/],
  ["seen: []", "seen: [Math.random()]", /start\(\).* Math\.random/],
  ["state.count >= 20", "false", /winner\(\).* does not end the game/],
  ["? 0 : undefined", "? 0 : null", /winner\(\).* returned null/],
  ["state.count % 2", "state.count % 3", /player\(\).* returned 2/],
  ["state.count + move", "state.no.count", /play\(\).* threw at src\/game\.ts:6/],
  ["winner:", "undo() {}, winner:", /undo\(\).* did not take back/],
  ["winner:", "Winner:", /has no winner\(\)/],
  ["export default ", "", /export default defineGame/],
])("rules with %s as %s get a message that names the function", async (before, after, message) => {
  const cwd = ownGame(COUNTING);
  edit(cwd, "src/game.ts", before, after);
  const { code, stderr } = await miracle(["judge", "random", "random"], { cwd });
  expect(stderr).toMatch(message);
  expect(code).toBe(2);
});

test("a rule that hangs only in a later game ends the arena with its line, and the games so far are kept", async () => {
  const hang = "while (++calls > 2000) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);";
  const cwd = ownGame(`let calls = 0; ${COUNTING.replace("=> [1, 3]", `=> { ${hang} return [1, 3]; }`)}`);
  const args = ["random", "random", "--games=2000", "--out=run.jsonl"];
  const { code, stderr } = await miracle(["arena", ...args], { cwd });
  expect(stderr).toMatch(/error: The rules have not returned .* src\/game\.ts:5\. .*\n$/);
  expect(code).toBe(2);
  expect(gamesIn(join(cwd, "run.jsonl")).length).toBeGreaterThan(0);
  expect(existsSync(join(cwd, "run.jsonl.lock"))).toBe(false);
});

test("a bug in think costs one move, and is logged with its line", async () => {
  const think = `let calls = 0;
    export const think = () => [() => { throw new Error("oops"); }, async () => 1, () => 1, () => ({ move: 2 })][calls++ % 4]();`;
  const cwd = ownGame(COUNTING, { "src/bot.ts": think });
  expect(await judge([".", "random", ...QUICK], { cwd })).toMatchObject({ winner: 0 });
  const log = readFileSync(join(cwd, "game.bot0.log"), "utf8");
  expect(log).toMatch(/oops.*bot\.ts:2.*a promise.*no move.*chose 2, which moves\(\) does not list/s);
});

test("a bot with other rules gives no result, rather than a forfeit", async () => {
  const other = ownGame(COUNTING.replace("[1, 3]", "[5]"));
  const { code, stderr } = await miracle(["judge", ".", other, ...QUICK], { cwd: ownGame(COUNTING) });
  expect(stderr).toContain("Bot 1 plays by other rules");
  expect(code).toBe(2);
});

test("a game goes on from a position, and one of its turns can be run again", async () => {
  const cwd = ownGame(exampleGame("pig", "pig(30)"));
  const state = { banked: [0, 29], atStake: 0, player: 0 };
  writeFileSync(join(cwd, "saved.json"), `\uFEFF${formatPosition({ state, round: 40 })}`);
  await judge([".", ".", "--from", "saved.json", ...QUICK], { cwd });
  const { states, turns } = historyIn(cwd, pig(30));
  expect([states[0], turns[0].round]).toEqual([state, 40]);
  const rerun = await miracleJson(cwd, ["rerun", "game", "40", "--nodes", "10"]);
  expect([rerun.seat, rerun.recorded[0], rerun.now[0]]).toEqual([0, "roll", "roll"]);
  expect((await miracle(["rerun", "game", "3"], { cwd })).stderr).toContain("The nearest is in round 40");
});

test("a game.ts that is no definition is not run by the tools", async () => {
  const files = { "src/game.ts": "process.exit(7);", "src/main.ts": "" };
  const cwd = templateProject("saiblo", files, { logic: undefined });
  const { code, stderr } = await miracle(["judge", ".", "."], { cwd });
  expect(stderr).toContain("Name the game's logic");
  expect(code).toBe(2);
});
