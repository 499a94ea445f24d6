import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadGame } from "../src/games/index.ts";
import { playMatch } from "../src/judger/match.ts";
import { paceOf } from "../src/smoke/plans.ts";
import { formatVerdict } from "../src/smoke/report.ts";
import { checkRounds } from "../src/smoke/trial-checks.ts";
import { writeFiles } from "../src/system/files.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";
import { projectWith } from "./support/projects.ts";
import { pythonBot, smoke, smokeFiles } from "./support/smoke.ts";

test("the default bot, which wins early, is not fit if it hangs from round 35 on", async () => {
  const cwd = projectWith({});
  cpSync(join(repository, "template/miracle/src"), join(cwd, "src"), { recursive: true });
  const file = join(cwd, "src/bot.ts");
  // It is quick at the real clock too, which saves the test 8 s.
  const play = "override play() { while (this.round >= 35); this.settings.thinkMs = 5; super.play(); }";
  writeFileSync(file, readFileSync(file, "utf8").replace(/\}\s*$/, `${play} }`));
  const { failed, detail } = await smoke(cwd, ["--seat", "1"]);
  expect(detail["quick game, seat 1"]).toMatch(/^beat rush/);
  expect(failed).toEqual(["long game, seat 1", "slowest turn"]);
  expect(detail["long game, seat 1"]).toMatch(/^in round 35 the bot /);
});

test("so is a bot that loses early, and fails only in the very last round", async () => {
  const { failed, detail } = await smokeFiles(pythonBot("", "assert round != 99"), []);
  expect([failed, detail["long game, seat 0"]]).toEqual([
    ["long game, seat 1"],
    "no fault up to round 98, the bot's last",
  ]);
});

test("a Tetris bot that tops out at once is still asked in late rounds, where a bad move fails it", async () => {
  const cwd = projectWith({
    "package.json": JSON.stringify({ type: "module", miracle: { game: "tetris" } }),
    "src/main.js": `import { addStepMethod, runBot } from "miracle-kit/tetris";
      runBot(({ round }) => addStepMethod(0, round < 500 ? 0 : 10));`,
  });
  const { failed, detail } = await smoke(cwd);
  expect(failed).toEqual(["long game, seat 0"]);
  expect(detail["long game, seat 0"]).toMatch(/^in round [5-9]\d\d, bot 0 /);
});

/** Asks each seat by turns, up to round 20. A seat that answers "resign" or "cheat" ends the game. */
const LOGIC = `import json, sys
def read(): return json.loads(sys.stdin.buffer.read(int.from_bytes(sys.stdin.buffer.read(4), "big")))
def send(message):
    text = json.dumps(message).encode()
    sys.stdout.buffer.write(len(text).to_bytes(4, "big") + (-1).to_bytes(4, "big", signed=True) + text)
    sys.stdout.flush()
read()
for state in range(1, 21):
    send({"state": state, "listen": [state % 2], "player": [state % 2], "content": [f"{state}\\n"]})
    answer = read()
    if answer["player"] < 0 or answer["content"] in ("resign", "cheat"): break
verdicts = ["IA" if answer["content"] == "cheat" and seat == state % 2 else "OK" for seat in (0, 1)]
send({"state": -1, "end_info": json.dumps({"0": 1, "1": 0}), "end_state": json.dumps(verdicts)})
`;
const answering = (word) =>
  `import os, sys\nfor line in sys.stdin:\n    word = ${word}\n    os.write(1, len(word).to_bytes(4, "big") + word)\n`;

test("under a logic a bot plays itself to the end, and the verdict names the rounds that were not seen", async () => {
  const cwd = scratchFolder();
  writeFiles(cwd, {
    "logic/main.py": LOGIC,
    "weak/main.py": answering('b"resign"'),
    "sound/main.py": answering('b"go"'),
    "late/main.py": answering('b"go" if int(line) != 15 else None'),
  });
  const flags = ["--logic", "logic", "--opponent", "weak"];
  expect((await smoke(cwd, ["late", ...flags])).failed).toEqual(["long game, seat 1"]);
  const { stdout } = await miracle(["smoke", "sound", ...flags], { cwd });
  expect(stdout).toMatch(/Not checked: rounds after 20, if this game can last longer\.\nFit to upload/);
});

test("a message that the logic calls illegal is shown", async () => {
  const cwd = scratchFolder();
  writeFiles(cwd, { "logic/main.py": LOGIC, "bot/main.py": answering('b"cheat"') });
  const { failed, detail } = await smoke(cwd, ["bot", "--logic", "logic", "--seat", "1"]);
  expect([failed, detail["illegal actions"]]).toEqual([
    ["quick game, seat 1", "illegal actions"],
    expect.stringContaining("cheat"),
  ]);
});

test("a long game that had to be stopped gives no 'Fit to upload'", () => {
  const trials = [{ isLong: true, isFinished: false, round: 12, report: {} }];
  const verdict = formatVerdict("a.zip", [{ name: "rounds", ...checkRounds(trials, { game: {} }) }]);
  expect(verdict).toBe("Warnings: rounds.\nNo fault so far, but the late rounds were not played: a.zip");
});

/** The rounds in which seat 1 of a long game of Miracle is asked, if each of its turns takes `turnMs`. */
async function roundsOfLongGame(bots, seed, turnMs) {
  const game = await loadGame("miracle");
  const rounds = [];
  const pace = paceOf({ seat: 1, seconds: 8 }, 99, () => rounds.length * turnMs);
  await playMatch({
    game: { ...game, createReferee: (setup, table) => game.longGame.createReferee(setup, table, pace) },
    setup: { seed },
    seatedBots: bots.map((builtIn) => ({ launch: { builtIn } })),
    onTurn: (seat, round) => seat === 1 && round >= 0 && rounds.push(round),
  });
  return rounds;
}

test("a long game of Miracle reaches its last round in good time, whoever plays and however slowly", async () => {
  const bot = fc.constantFrom("rush", "random", "pass");
  const check = async (bots, seed, turnMs) => {
    const rounds = await roundsOfLongGame(bots, seed, turnMs);
    expect(rounds.at(-1)).toBe(99);
    if (turnMs <= 150) expect(rounds).toHaveLength(50);
    expect(rounds.length * turnMs).toBeLessThanOrEqual(Math.max(8000 + turnMs, 5 * turnMs));
    expect(rounds.some((round) => round > 30 && round < 80)).toBe(true);
  };
  const turnMs = fc.constantFrom(30, 150, 400, 1000, 2900);
  await fc.assert(fc.asyncProperty(fc.tuple(bot, bot), fc.nat(1000), turnMs, check), {
    seed: 1,
    numRuns: 15,
  });
});

test("a game of the user's own is played by its rules, but is not fit without its logic", async () => {
  const cwd = projectWith({
    "package.json": JSON.stringify({ type: "module", miracle: { game: "saiblo" } }),
  });
  writeFiles(cwd, {
    "src/game.ts": `import { defineGame } from "miracle-kit/game";
      export default defineGame({ seats: 3, start: () => 0, player: (n) => n % 3, moves: () => [1],
        play: (n) => n + 1, winner: (n) => (n === 9 ? 0 : undefined) });`,
    "src/main.ts":
      'import { runBot } from "miracle-kit/game"; import game from "./game.ts"; runBot(game, () => ({ move: 1 }));',
  });
  const { failed, passed } = await smoke(cwd);
  expect([failed, passed]).toEqual([["logic"], expect.arrayContaining(["quick game, seat 1", "rounds"])]);
});
