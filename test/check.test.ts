import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findDifference, rerunTurn } from "../src/games/defined/index.ts";
import { think } from "../template/saiblo/src/bot.ts";
import kalah from "../template/saiblo/src/game.ts";
import { miracleJson } from "./support/arena.ts";
import { miracle, repository, run } from "./support/commands.ts";
import { edit, templateProject } from "./support/defined.ts";
import { judge } from "./support/judge.ts";
import { linkPackages } from "./support/projects.ts";

const check = (cwd, ...args) => miracle(["check", "--concurrency", "1", ...args], { cwd });

const BIDDING = `import { defineGame } from "miracle-kit/game";
const read = (input) => {
  const { seat, ...state } = input.readJson();
  return { seat, state: { ...state, bids: [] } };
};
export default defineGame({
  start: () => ({ round: 0, coins: [12, 12], points: [0, 0], bids: [] }),
  simultaneous: () => [0, 1],
  player: (state) => state.bids.length,
  moves: (state) => [0, 1, 2, 3].filter((bid) => bid <= state.coins[state.bids.length]),
  play(state, bid, random) {
    const bids = [...state.bids, bid];
    if (bids.length < 2) return { ...state, bids };
    const points = state.points.map((own, seat) => own + (bids[seat] > bids[1 - seat] ? 1 + random.below(6) : 0));
    return { round: state.round + 1, coins: state.coins.map((own, seat) => own - bids[seat]), points, bids: [] };
  },
  winner: ({ round, points: [a, b] }) => (round < 6 ? undefined : a === b ? "draw" : Number(b > a)),
  scores: (state) => state.points,
  protocol: { readStart: read, readState: (input) => read(input).state, writeMove: (bid) => JSON.stringify({ bid }) },
});`;
const biddingProject = () =>
  templateProject("saiblo", { "src/game.ts": BIDDING }, { logic: join(repository, "test/dice-logic") });

test("the template's rules agree with its logic, and check says what it compared", async () => {
  const { code, stdout } = await check(templateProject("saiblo"), "--games", "3");
  expect(stdout).toMatch(
    /No difference in 3 games.*states that the logic sent.*refused \d moves.*slowest function/s,
  );
  expect(code).toBe(0);
});

test.each([
  [
    "pits[last] === 1)",
    "pits[last] === 1 && pits[12 - last] < 5)",
    /pits\[\d+\]: your rules give \d+, the logic \d+.*message to seat/s,
  ],
  ["Number(second > first)", "Number(second < first)", /winner: your rules give/],
  ["pits[pit] > 0)", "pits[pit] > 0 || pit === 3)", /verdict IA.*"3"/s],
  ["String(pit)", "String(pit + 1)", /verdict IA|another state/],
])("check finds %s written as %s", async (before, after, message) => {
  const cwd = templateProject("saiblo");
  edit(cwd, "src/game.ts", before, after);
  const { code, stdout } = await check(cwd);
  expect(stdout).toMatch(message);
  expect(code).toBe(1);
});

test("a move that only the logic allows is found, and its saved test fails until the rule is mended", async () => {
  const cwd = biddingProject();
  linkPackages(cwd);
  edit(cwd, "src/game.ts", "[0, 1, 2, 3]", "[0, 1, 2]");
  const { code, stdout } = await check(cwd);
  expect(stdout).toMatch(
    /The logic allows .* but moves\(\) does not list it.*bid\\":3.*Saved as test\/check-1\.test\.ts/s,
  );
  expect(code).toBe(1);
  const savedTest = () =>
    run(process.execPath, ["node_modules/vitest/vitest.mjs", "run", "check-1"], { cwd });
  expect((await savedTest()).code).toBe(1);
  edit(cwd, "src/game.ts", "[0, 1, 2]", "[0, 1, 2, 3]");
  expect((await savedTest()).code).toBe(0);
});

test("chance is no difference, but an outcome that the rules never give is", async () => {
  const cwd = biddingProject();
  expect(await check(cwd, "--games", "3")).toMatchObject({ code: 0 });
  const { record } = await judge([".", "random", "--nodes", "20", "--turn-ms", "20000"], { cwd });
  expect(new Set(record.flat(2).map(({ status }) => status))).toEqual(new Set(["OK"]));
  edit(cwd, "src/game.ts", "below(6)", "below(5)");
  expect(await check(cwd)).toMatchObject({
    code: 1,
    // The logic has its own luck. A 6 in the last round shows only in the result.
    stdout: expect.stringMatching(/(points|scores)\[\d\]: your rules give/),
  });
});

test("a recorded game is checked, and its turns are run again by a command and in a test", async () => {
  const cwd = templateProject("saiblo");
  await judge([".", "random", "--seed", "1", "--nodes", "50", "--turn-ms", "20000", "--replay", "game"], {
    cwd,
  });
  const log = join(cwd, "game.wire.jsonl");
  expect(findDifference(kalah, log)).toBeUndefined();
  expect(findDifference({ ...kalah, scores: () => [9, 9] }, log)).toContain("scores[0]: your rules give 9");
  expect((await miracleJson(cwd, ["check", "game"])).ok).toBe(true);

  const command = await miracleJson(cwd, ["rerun", "game", "1", "--nodes", "50"]);
  const { recorded, moves, state } = rerunTurn(kalah, think, log, { round: 1, nodes: 50 });
  expect([command.recorded, command.now, moves]).toEqual([recorded, recorded, recorded]);
  expect(readFileSync(log, "utf8")).toContain(`0 ${state.pits.join(" ")}`);
});

test("a bot that reads the messages by itself is sent them again", async () => {
  const main = `import { runBot } from "miracle-kit/saiblo";
    runBot((game) => {
      const [seat] = game.readNumbers();
      for (;;) {
        const [player, ...pits] = game.readNumbers();
        if (player !== seat) game.readLine();
        else game.send(String(pits.findIndex((stones, pit) => stones > 0 && pit >= 7 * seat)));
      }
    });`;
  const cwd = templateProject("saiblo", { "src/main.ts": main, "src/game.ts": "" });
  await judge([".", ".", "--seed", "1", "--turn-ms", "20000", "--replay", "game"], { cwd });
  const { recorded, now, strayedAt } = await miracleJson(cwd, ["rerun", "game", "9"]);
  expect([now, now.length, strayedAt]).toEqual([recorded, 1, undefined]);
  edit(cwd, "src/main.ts", "game.readLine()", "process.exit(3)");
  const crashed = await miracle(["rerun", "game", "9"], { cwd });
  expect(crashed).toMatchObject({ code: 1, stderr: expect.stringContaining("exited with code 3") });
});
