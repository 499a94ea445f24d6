import { appendFileSync, cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseWireLog } from "../src/games/wire-log/wire-log.ts";
import { parseMind } from "../src/judger/mind.ts";
import { GAME_CHECKS } from "../src/smoke/game-checks.ts";
import { gamesIn, linesOf, miracleJson, startMiracle, until } from "./support/arena.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";
import { folderWith, judge, zip } from "./support/judge.ts";
import { hasRedis, startRedis } from "./support/redis.ts";

/** A bot that always says this number. */
const says = (number) => `node "${join(repository, "test/bots/lines.cjs")}" ${number}`;

function folderWithLogic(files = {}) {
  const cwd = folderWith(files);
  cpSync(join(repository, "test/logic"), join(cwd, "logic"), { recursive: true });
  return cwd;
}

const pythonThatSays = (number) =>
  `import sys\nfor line in sys.stdin:\n    sys.stdout.buffer.write(b"\\0\\0\\0\\x01${number}")\n    sys.stdout.flush()\n`;
/** A zip and a folder, which can both go to a worker. */
const BOTS = { "high.zip": zip({ "main.py": pythonThatSays(2) }), "low/main.py": pythonThatSays(1) };

test("judge plays three seats under the project's logic and config, and saves the replay and the wire log", async () => {
  const settings = { game: "saiblo", logic: "logic", config: { rounds: 2 } };
  const cwd = folderWithLogic({ "package.json": JSON.stringify({ miracle: settings }), "src/main.ts": "" });
  const flags = ["--seed", String(2 ** 40), "--replay", "game", "--wire-log", "wire"];
  const game = await judge([says(1), says(3), "sh -c false", ...flags], { cwd });
  expect(game).toMatchObject({ scores: [2, 6, -2], winner: 1, verdicts: ["OK", "OK", "RE"] });
  expect(game.end_info).toBe('{"0": 2, "1": 6, "2": -2}');
  expect(game.stderr).toMatch(/Bot 1 \(lines 3\): score 6, OK, 2 turns/);
  expect(JSON.parse(readFileSync(join(cwd, "game")))[0].config).toEqual({ random_seed: 2 ** 40, rounds: 2 });
  expect(
    linesOf(join(cwd, "wire"))
      .slice(0, 3)
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { format: "wire-log", version: 2 },
    { to: 0, raw: "number \n" },
    { from: 0, text: "1" },
  ]);

  const bytes = readFileSync(join(cwd, "game.wire.jsonl"));
  const log = parseWireLog(bytes, "it");
  expect(log).toMatchObject({
    seed: 2 ** 40,
    seats: 3,
    config: { rounds: 2 },
    result: { scores: [2, 6, -2] },
  });
  const textOf = (entry) =>
    `${entry.round} ${entry.kind} ${entry.text ?? entry.verdict ?? Buffer.from(entry.bytes)}`;
  const seatOf = (seat) => log.entries.filter((entry) => entry.seat === seat).map(textOf);
  expect(seatOf(1)).toEqual(["2 to number \n", "2 from 3", "5 to number \n", "5 from 3"]);
  expect(seatOf(2)).toContainEqual(expect.stringContaining("fault RE"));
  expect(parseMind(readFileSync(join(cwd, "game.mind.json")), "it", bytes).bots).toHaveLength(3);
});

test("a logic's bot does not get PYTHONUNBUFFERED either", async () => {
  const steps = [
    ["say", { state: 1, listen: [0], player: [0], content: ["env=PYTHONUNBUFFERED\n"] }],
    ["hear", 1],
    ["save"],
    ["say", { state: -1, end_info: '{"0":0}' }],
  ];
  const cwd = folderWithLogic({ "config.json": `\uFEFF${JSON.stringify({ steps })}` });
  const args = [says(1), "--logic", "node logic/main.mjs", "--config", "config.json"];
  const { replay } = await judge(args, { cwd, env: { PYTHONUNBUFFERED: "1" } });
  expect(JSON.parse(readFileSync(join(cwd, replay)))[1].content).toBe("unset");
});

test("the arena swaps or keeps the seats, and reuses games only while the logic's files are the same", async () => {
  const cwd = folderWithLogic(BOTS);
  const arena = (...flags) =>
    miracleJson(cwd, ["arena", "high.zip", "low", "--logic", "logic", "--games", "2", ...flags]);
  const seatsIn = ({ file }) => gamesIn(join(cwd, file)).map(({ bots }) => bots.join());
  const swapped = await arena();
  expect(seatsIn(swapped)).toEqual(["high,low", "low,high"]);
  expect(swapped.bots).toMatchObject([
    { wins: 2, meanScore: 2 },
    { losses: 2, meanScore: 1 },
  ]);
  expect((await arena()).file).toBe(swapped.file);

  const kept = await arena("--keep-seats");
  expect(seatsIn(kept)).toEqual(["high,low", "high,low"]);
  expect(kept.pentanomial).toEqual([0, 0, 0, 0, 1]);
  expect((await arena("--keep-seats")).games).toBe(2);

  appendFileSync(join(cwd, "logic/main.mjs"), "\n");
  await expect(arena("--out", swapped.file)).rejects.toThrow("the logic or its config has changed");
});

test("the arena rates nobody for a logic's failure, and says what it can do for other seat counts", async () => {
  const cwd = folderWithLogic(BOTS);
  const config = JSON.stringify({ steps: [["say", { state: 1, listen: [3] }]] });
  const args = ["arena", "high.zip", "low", "--logic", "logic", "--config", config, "--out", "out.jsonl"];
  const { code, stderr } = await miracle(args, { cwd });
  expect(code).toBe(2);
  expect(stderr).toMatch(/The logic \(logic\) named seat 3.*name 1 to 8 bots in judge/s);
  expect(existsSync(join(cwd, "out.jsonl"))).toBe(false);
});

test("smoke plays a zip against itself, by the logic's limits", async () => {
  const args = ["smoke", "high.zip", "--logic", "logic", "--seats", "3", "--seat", "2"];
  const { checks } = await miracleJson(folderWithLogic(BOTS), args);
  const detailOf = (name) => checks.find((check) => check.name === name).detail;
  expect(detailOf("real clock, seat 2")).toBe("drew with itself in round 3");
  expect(detailOf("start-up")).toMatch(/^[1-9]\d* ms to the first message; .* \d+ ms of 3000/);
});

test("a slow start is not hidden by a seat that the logic asks late", () => {
  const trial = (seat, ms) => ({
    seat,
    startUpMs: 900,
    report: { turns: [{ round: 1, ms, limitMs: 1000 }] },
  });
  const trials = [trial(0, 850), trial(1, 0), trial(1, 990)];
  expect(GAME_CHECKS["start-up"](trials, { game: { logic: {} }, advice: {} }).detail).toBe(
    "900 ms to the first message; the logic's clock counted 850 ms of 1000; a slower server may take too long",
  );
});

test.skipIf(!hasRedis && !process.env.CI)("a worker gets the logic with the bots", async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const worker = startMiracle(["worker", redis.url, "--concurrency", "1"], { cwd: scratchFolder() });
  await until(() => worker.stderr.includes("Ready"));
  const flags = [
    "--logic",
    "logic",
    "--config",
    '{"rounds":3}',
    "--games",
    "2",
    "--keep-seats",
    "--queue",
    redis.url,
  ];
  const { bots } = await miracleJson(folderWithLogic(BOTS), ["arena", "high.zip", "low", ...flags]);
  expect(bots).toMatchObject([{ wins: 2, meanScore: 6 }, { meanScore: 3 }]);
  expect(worker.stderr).toContain("Fetched logic");
});

test.each([
  ["true true --game saiblo", "Name the game's logic with --logic"],
  ["true true --logic .", "Name the logic's own folder"],
  ["true true --logic gone.py", "gone.py does not exist"],
  ["logic/main.mjs logic/main.mjs --logic no-such-program", "The logic (no-such-program) could not start"],
  ["true true --logic logic --config [1]", "--config takes a JSON object"],
  ["true true --logic logic --config {map:2}", "If your shell drops the quotes"],
  ["true true --logic logic --config logic/main.mjs", "main.mjs is neither (Unexpected token"],
  [`${"logic/main.mjs ".repeat(9)}--logic logic`, "8 seats at most"],
  ["pass pass pass", "miracle has two seats"],
])("judge %s is refused", async (words, message) => {
  const { code, stderr } = await miracle(["judge", ...words.split(" ")], { cwd: folderWithLogic() });
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(message) });
});
