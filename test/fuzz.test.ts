/** Whatever is wrong with an input, the answer is a sound value or an InputError. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rateStored } from "../src/arena/arena.ts";
import { plotOf } from "../src/arena/report/plot.ts";
import { summarise } from "../src/arena/report/summary.ts";
import { tablesOf } from "../src/arena/report/text.ts";
import { readRun, storedGame } from "../src/arena/storage/stored-game.ts";
import { InputError } from "../src/game.ts";
import { compareWithLogic } from "../src/games/defined/check/difference.ts";
import { describeDifference } from "../src/games/defined/check/report.ts";
import { CheckedRules } from "../src/games/defined/rules/checked-rules.ts";
import { formatPosition, parsePosition } from "../src/games/defined/rules/position.ts";
import { viewOf } from "../src/games/defined/view/index.ts";
import { loadGame, loadViews } from "../src/games/index.ts";
import { readReplay } from "../src/games/miracle/learn/games.ts";
import { saiblo, underLogic } from "../src/games/saiblo/referee/index.ts";
import { isWireLog, parseWireLog } from "../src/games/wire-log/wire-log.ts";
import { playMatch } from "../src/judger/match.ts";
import { Layout } from "../src/network/layout.ts";
import { fittingWeights, toModel } from "../src/network/model.ts";
import { Random } from "../src/search/random.ts";
import { openGame } from "../src/studio/page/open-game.ts";
import kalah from "../template/saiblo/src/game.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";
import { templateProject } from "./support/defined.ts";
import { withOddBytes, withOddPart } from "./support/mutate.ts";

/** Some inputs must be taken and some refused, or the tries say nothing. */
async function fuzz(tries: number, attempt: (random: Random) => unknown) {
  let refused = 0;
  for (let seed = 0; seed < tries; seed++) {
    try {
      await attempt(new Random(seed));
    } catch (error) {
      if (!(error instanceof InputError)) throw new Error(`With seed ${seed}`, { cause: error });
      expect(error.message).not.toMatch(/undefined|NaN|\[object/);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(0);
  expect(refused).toBeLessThan(tries);
}

function frame(message) {
  const bytes = Buffer.from(`        ${JSON.stringify(message) ?? ""}`);
  bytes.writeInt32BE(bytes.length - 8);
  bytes.writeInt32BE(-1, 4);
  return bytes;
}

test("a logic's frames", async () => {
  const orders = [
    { state: 0, time: 1, length: 100 },
    { state: 1, listen: [0], player: [0, 1], content: ["a", "b"] },
    { watch: "x" },
    { state: 2, listen: [0, 1], player: [1], content: ["c"] },
    { state: -1, end_info: { 0: 1, 1: 2 }, end_state: ["OK", "IA"] },
  ];
  const bot = { launch: { start: () => ({ isTimed: false, send() {}, stop: async () => [] }) } };
  await fuzz(1000, async (random) => {
    const at = random.below(orders.length);
    const output = random.below(3)
      ? Buffer.concat(orders.with(at, withOddPart(orders[at], random)).map(frame))
      : withOddBytes(Buffer.concat(orders.map(frame)), random);
    const cut = random.below(output.length + 1);
    function start(events) {
      queueMicrotask(() => {
        events.output(output.subarray(0, cut));
        events.output(output.subarray(cut));
        events.ended("exited");
      });
      return { replayFile: "", log: "", write() {}, stop: async () => new Uint8Array() };
    }
    const game = underLogic(saiblo, { name: "fuzz", start });
    const { result } = await playMatch({ game, setup: { seed: 1 }, seatedBots: [bot, bot] });
    expect(result.scores.filter(Number.isFinite)).toHaveLength(2);
    expect(result.verdicts).toEqual([expect.any(String), expect.any(String)]);
  });
});

test("results and their kept games", async () => {
  const path = join(scratchFolder(), "run.jsonl");
  await miracle(["arena", "rush", "pass", "--games", "4", "--sprt", "--concurrency", "1", "--out", path]);
  const files = [path, `${path}.replays`].map((file) => ({
    file,
    lines: readFileSync(file, "utf8").trimEnd().split("\n").map(JSON.parse),
  }));
  await fuzz(600, (random) => {
    const damaged = random.pick(files);
    for (const { file, lines } of files) {
      const at = file === damaged.file ? random.below(3) : -1;
      const changed = lines.map((line, index) => (index === at ? withOddPart(line, random) : line));
      writeFileSync(file, changed.map((line) => JSON.stringify(line)).join("\n"));
    }
    const run = readRun(path);
    const result = rateStored(run, run.games);
    expect(
      JSON.stringify([tablesOf(summarise(result)), summarise(result).verdict, plotOf(result)]),
    ).not.toMatch(/NaN|undefined/);
    expect(storedGame(`${path}:1`, [], {}).bots).toEqual([expect.any(String), expect.any(String)]);
  });
});

test("replays to analyse or learn from", async () => {
  const sound = readFileSync(join(repository, "test/support/planted.replay")).subarray(0, 28 * 400);
  const [views, game] = [await loadViews(["miracle"]), await loadGame("miracle")];
  const file = join(scratchFolder(), "game.replay");
  await fuzz(100, (random) => {
    const bytes = withOddBytes(sound, random);
    writeFileSync(file, bytes);
    readReplay(file);
    const { stepCount, positions, review } = openGame(views, { replay: { name: "a", bytes } }).recording;
    expect(review.lineups.bySeat).toHaveLength(2);
    for (const turn of review.turns().slice(-2)) turn.outcomeOf(turn.played);
    const last = stepCount - 1;
    if (positions.isOpen(last)) game.checkPosition(positions.text(last), "a");
  });
});

test.each([
  ["a wire log", [], "game.wire.jsonl"],
  ["a replay", ["--no-logic"], "game"],
])("%s of a user's game, to check, view or analyse", async (_, flags, name) => {
  const cwd = templateProject("saiblo");
  await miracle(["judge", "random", "random", "--seed=1", "--replay=game", ...flags], { cwd });
  const lines = readFileSync(join(cwd, name), "utf8").trimEnd().split("\n").map(JSON.parse);
  const rules = new CheckedRules(kalah);
  await fuzz(500, (random) => {
    const at = random.pick([0, lines.length - 1, random.below(lines.length)]);
    const changed = lines.with(at, withOddPart(lines[at], random));
    const bytes = Buffer.from(changed.map((line) => JSON.stringify(line)).join("\n"));
    const { stepCount, positions, review } = openGame([viewOf(rules)], { replay: { name, bytes } }).recording;
    for (const { seat } of review?.turns() ?? []) expect([0, 1]).toContain(seat);
    if (positions?.isOpen(stepCount - 1)) parsePosition(positions.text(stepCount - 1), name);
    const { difference } = isWireLog(bytes) ? compareWithLogic(rules, parseWireLog(bytes, name)) : {};
    if (difference) expect(describeDifference(difference)).not.toContain("[object");
  });
});

test("a position of a user's game", async () => {
  const sound = JSON.parse(readFileSync(join(repository, "test/stored/own-game.position.json"), "utf8"));
  await fuzz(1000, (random) => {
    const { state, round } = parsePosition(JSON.stringify(withOddPart(sound, random)) ?? "", "it");
    expect(round).toBeGreaterThanOrEqual(0);
    expect(parsePosition(formatPosition({ state, round }), "it")).toEqual({ state, round });
  });
});

test("a model gives its own weights or none", async () => {
  const shape = { features: [{ name: "hp", sizes: [3] }], sides: 2, pools: 2, outputs: 1 };
  const table = Float32Array.from({ length: new Layout(shape, 24).weightCount }, (_, at) => (at % 64) / 32);
  const model = toModel({ shape, width: 24, table, scales: {} }, 10, "code");
  await fuzz(300, (random) => expect(fittingWeights(shape, withOddPart(model, random)).table).toEqual(table));
});
