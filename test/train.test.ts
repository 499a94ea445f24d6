import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { isOver, leader, textBoard } from "../src/games/miracle/index.ts";
import { readReplay, selfPlay } from "../src/games/miracle/learn/index.ts";
import { createTrainee } from "../src/games/miracle/learn/trainee.ts";
import { describePlayer } from "../src/games/miracle/replay/position.ts";
import { parseModel, weightsOf } from "../src/network/model.ts";
import { Bot } from "../template/miracle/src/bot.ts";
import { miracle, miracleCommand, repository } from "./support/commands.ts";
import { projectWith } from "./support/projects.ts";

function template() {
  const cwd = projectWith({});
  for (const name of ["src", "package.json"])
    cpSync(join(repository, "template/miracle", name), join(cwd, name), { recursive: true });
  const [modelFile, features, saved] = ["src/model.json", "src/features.ts", "results/training.json"].map(
    (name) => join(cwd, name),
  );
  return { cwd, modelFile, features, saved };
}

async function train(cwd, ...args) {
  const { code, stdout, stderr } = await miracle(["train", "--concurrency=1", ...args], { cwd });
  expect(code, stderr).toBe(0);
  return { ...(args.includes("--json") && JSON.parse(stdout)), stdout, stderr };
}

const read = (file) => readFileSync(file, "utf8");
const edit = (file, from, to) => writeFileSync(file, read(file).replace(from, to));
const SHIPPED_GAMES = new Bot().model.games;
const SHORT = ["--games=2", "--check-games=2", "--json"];
/** It makes the check that `build` makes, in less time. */
const arena = (cwd) => miracle(["arena", ".", "pass", "--games=2", "--nodes=1", "--concurrency=1"], { cwd });

test("a project without a model gets one, and a better one replaces it and keeps a copy", async () => {
  const { cwd, modelFile, saved } = template();
  rmSync(modelFile);
  expect((await miracle(["build"], { cwd })).stderr).toContain("model.json. Run: npm run train");
  expect(await train(cwd, "--games=1", "--json")).toMatchObject({ gamesInAll: 1, written: true });
  const first = read(modelFile);
  const second = await train(cwd, "--games=60", "--check-games=12", "--json");
  expect(second).toMatchObject({ gamesInAll: 61, written: false });
  expect(second.check.elo).toBeGreaterThan(100);

  // The template's model stands in for a long training, and wins the test in few games.
  const { model } = new Bot();
  writeFileSync(saved, JSON.stringify({ ...JSON.parse(read(saved)), model }));
  const { stdout } = await train(cwd, "--games=1");
  const [, kept] =
    /The test passed.\nIt is now the project's model: .* To go back, copy (.*) over it.\n$/.exec(stdout);
  expect(read(kept)).toBe(first);
  expect(JSON.parse(read(modelFile))).toMatchObject({ version: 2, games: model.games + 1 });
});

test("after features are renamed the old model plays with its own, and undoing that loses nothing", async () => {
  const { cwd, modelFile, features, saved } = template();
  const [model, source] = [read(modelFile), read(features)];
  edit(features, /^ {4}(cell|stepsToSiege|blows|losses):/gm, "    $1Renamed:");
  const { stdout } = await train(cwd, "--games=2");
  expect(stdout).toMatch(
    /place.cell is gone.*\nAgainst the old model: -\d{3} Elo.* failed.\n.*left as it was.*--accept\n$/,
  );
  expect(read(modelFile)).toBe(model);

  writeFileSync(features, source);
  expect(await train(cwd, ...SHORT)).toMatchObject({
    gamesInAll: SHIPPED_GAMES + 4,
    written: false,
    changes: [],
  });
  const [before, after] = [JSON.parse(model), JSON.parse(read(saved)).model].map(
    (json) => weightsOf(parseModel(json)).table,
  );
  expect(after.reduce((most, weight, at) => Math.max(most, Math.abs(weight - before[at])), 0)).toBeLessThan(
    0.05,
  );
});

test("a feature that is deleted or added leaves a project that builds after an undecided test", async () => {
  const { cwd, features } = template();
  edit(features, /holyLight: .*/, "added: { sizes: [], see: (out) => out.mark() },");
  const build = await miracle(["build"], { cwd });
  expect([build.code, existsSync(join(cwd, "submissions"))]).toEqual([2, false]);
  expect(build.stderr).toContain("does not fit the features: unit.added is new; unit.holyLight is gone");
  expect(await train(cwd, ...SHORT)).toMatchObject({
    written: true,
    check: { sprt: { verdict: "undecided" } },
  });
  expect((await arena(cwd)).code).toBe(0);
});

test("a model whose own features are unknown is never tested without them, and gives way to --accept", async () => {
  const { cwd, modelFile, features } = template();
  const { games, parts } = JSON.parse(read(modelFile));
  writeFileSync(modelFile, JSON.stringify({ version: 1, games, parts }));
  edit(features, "blows:", "hits:");
  expect((await train(cwd, "--games=1")).stdout).toMatch(/There was no test.*\n.*left as it was/);
  expect(await train(cwd, "--accept", "--width=72", "--json")).toMatchObject({
    gamesInAll: games + 1,
    written: true,
  });
  expect(JSON.parse(read(modelFile)).parts.core.sizes).toEqual([72]);
  expect((await arena(cwd)).code).toBe(0);
});

test("a training that --fresh passes over is kept, and a damaged one is named", async () => {
  const { cwd, modelFile, saved } = template();
  const before = read(modelFile);
  await train(cwd, ...SHORT);
  expect(await train(cwd, "--fresh", ...SHORT, "--concurrency=2")).toMatchObject({
    gamesInAll: 2,
    written: false,
  });
  expect(JSON.parse(read(join(cwd, "results/training.old-1.json"))).model.games).toBe(SHIPPED_GAMES + 2);
  edit(saved, '"weights": "', '"weights": "AAAA');
  expect((await miracle(["train", ...SHORT], { cwd })).stderr).toContain("training.json is not a training");
  expect(read(modelFile)).toBe(before);
});

test("replays that are cut off, garbled or played with other cards are named and left out", async () => {
  const { cwd } = template();
  const judge = (name, ...more) =>
    miracle(["judge", "rush", "random", `--replay=games/${name}.replay`, ...more], { cwd });
  const cards = JSON.parse(read(join(repository, "Data.json")));
  for (const unit of Object.values(cards.UnitData)) unit.hp = unit.hp.map((hp) => hp + 1);
  writeFileSync(join(cwd, "other.json"), JSON.stringify(cards));
  await Promise.all([judge("whole"), judge("other", "--data=other.json")]);
  const bytes = (name) => readFileSync(join(cwd, `games/${name}.replay`));
  const more = { cut: bytes("whole").subarray(0, 28 * 100), empty: "", downloaded: bytes("other") };
  for (const [name, content] of Object.entries(more))
    writeFileSync(join(cwd, `games/${name}.replay`), content);
  const { stderr } = await train(cwd, "games", ...SHORT);
  expect(stderr.match(/(?<=warning: games.)\w+.replay (\w+ \w+ \w+)/g).sort()).toEqual([
    "cut.replay is cut off",
    "downloaded.replay was played with",
    "empty.replay cannot be read",
    "other.replay was played with",
  ]);
});

test.skipIf(process.platform === "win32")(
  "a training that was stopped and has lost its lock saves nothing",
  async () => {
    const { cwd, saved } = template();
    const first = spawn(process.execPath, [miracleCommand, "train", "--games=12", "--concurrency=1"], {
      cwd,
    });
    const [stderr, exit] = [text(first.stderr), once(first, "exit")];
    await once(first.stderr, "data");
    first.kill("SIGSTOP");
    await train(cwd, ...SHORT).finally(() => first.kill("SIGCONT"));
    expect([(await exit)[0], await stderr]).toEqual([2, expect.stringContaining("has lost its lock")]);
    expect(JSON.parse(read(saved)).model.games).toBe(SHIPPED_GAMES + 2);
  },
);

test.each([
  ["a cut model", ({ modelFile }) => edit(modelFile, /}\s*$/, ""), [], "model.json is damaged"],
  ["a file that is no replay", () => {}, ["package.json"], "package.json cannot be read"],
  ["a folder without replays", () => {}, ["src"], "There is no replay in src"],
  [
    "a project that does not say that it learns",
    ({ cwd }) => edit(join(cwd, "package.json"), '"learns": true,', ""),
    [],
    'add "learns": true',
  ],
  [
    "a bot that does not learn",
    ({ cwd }) => writeFileSync(join(cwd, "src/bot.ts"), "export class Bot {}"),
    [],
    "extends LearningBot",
  ],
  ["a narrower network", () => {}, ["--width=8"], "Add --fresh"],
  ["a share in percent", () => {}, ["--own-deck=25"], "from 0 to 1"],
])("train refuses %s", async (_, spoil, args, message) => {
  const project = template();
  spoil(project);
  const { code, stderr } = await miracle(["train", "--concurrency=1", ...args], project);
  expect(stderr).toContain(message);
  expect(code).toBe(2);
});

test("judge says how to get a model in place of one that is cut", async () => {
  const { cwd, modelFile } = template();
  edit(modelFile, /}\s*$/, "");
  const { code, stderr } = await miracle(["judge", ".", "pass"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/model.json is damaged.*npm run train/)]);
});

test("another bot in the project plays while there is no model", async () => {
  const { cwd, modelFile } = template();
  rmSync(modelFile);
  const source = `import { AiClient, runBot } from "miracle-kit";
    runBot(new (class extends AiClient { play() { this.endRound(); } })());`;
  writeFileSync(join(cwd, "src/idle.ts"), source);
  expect((await miracle(["judge", "src/idle.ts", "rush"], { cwd })).stdout).toContain("(rush) wins");
});

test("a model.json that is changed during a training is left alone", async () => {
  const { cwd, modelFile } = template();
  rmSync(modelFile);
  const training = spawn(process.execPath, [miracleCommand, "train", "--games=20", "--concurrency=1"], {
    cwd,
  });
  const stderr = text(training.stderr);
  await once(training.stderr, "data");
  writeFileSync(modelFile, "{}");
  expect(await stderr).toContain("was changed during the training");
  expect(readFileSync(modelFile, "utf8")).toBe("{}");
  expect(JSON.parse(readFileSync(join(cwd, "results/training.json"), "utf8")).model.games).toBe(20);
});

test("a model learns all decks first, and then often has the bot's own on one side", () => {
  class Watching extends Bot {
    myArtifacts = ["WindBlessing"];
    myCreatures = ["BlackBat", "FrostDragon", "VolcanoDragon"];
    createTurnMaker() {
      const isOwn = ({ artifact, slots }) =>
        artifact.name === "WindBlessing" && slots.every(({ type }) => this.myCreatures.includes(type));
      // Only the decks matter, so the game ends here.
      const fillTurn = ({ state }) => {
        throw { hasOwnDeck: [0, 1].some((camp) => isOwn(describePlayer(state, camp))) };
      };
      return { fillTurn };
    }
  }
  const source = { Bot: Watching };
  const trainee = createTrainee({ source, opponentSource: source });
  const weights = weightsOf(parseModel(new Bot().model));
  const shareIn = (lesson) =>
    Array.from({ length: 200 }).filter((_, seed) => {
      try {
        return trainee.play({ weights, games: [{}], seed, ...lesson });
      } catch (thrown) {
        if (thrown instanceof Error) throw thrown;
        return thrown.hasOwnDeck;
      }
    }).length / 200;
  // Any side may also draw that deck by chance.
  expect(shareIn({ gamesInAll: 0 })).toBeLessThan(0.25);
  expect(Math.abs(shareIn({ gamesInAll: SHIPPED_GAMES }) - 0.53)).toBeLessThan(0.1);
  expect(shareIn({ gamesInAll: SHIPPED_GAMES, ownDeck: 0 })).toBeLessThan(0.15);
  expect(shareIn({ gamesInAll: 0, ownDeck: 1 })).toBe(1);
});

test("readReplay gives the game that the judger saw", async () => {
  const cwd = projectWith({});
  const { stdout } = await miracle(["judge", "random", "rush", "--replay=game.replay", "--json"], { cwd });
  const { positions, operations, winner } = readReplay(join(cwd, "game.replay"));
  expect([winner, isOver(positions.at(-1))]).toEqual([JSON.parse(stdout).winner, true]);
  const endsTurn = operations.map(({ operation_type }) => operation_type === "endround");
  expect(endsTurn).toEqual(positions.slice(1).map((state, at) => state.round > positions[at].round));
});

test("selfPlay plays a whole game, which its seed decides", () => {
  const [game, same, other] = [1, 1, 2].map((seed) => selfPlay(() => new Bot(), { seed, nodes: 2 }));
  const end = game.positions.at(-1);
  expect([isOver(end), leader(end)], textBoard(end)).toEqual([true, game.winner]);
  expect(same.operations).toEqual(game.operations);
  expect(other.operations).not.toEqual(game.operations);
});
