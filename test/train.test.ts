import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { isOver, leader, textBoard } from "../src/games/miracle/index.ts";
import { readReplay, selfPlay, Trainee } from "../src/games/miracle/learn/index.ts";
import { describePlayer } from "../src/games/miracle/replay/position.ts";
import { Bot } from "../template/miracle/src/bot.ts";
import { miracle, miracleCommand, repository } from "./support/commands.ts";
import { projectWith } from "./support/projects.ts";

function template() {
  const cwd = projectWith({});
  cpSync(join(repository, "template/miracle/src"), join(cwd, "src"), { recursive: true });
  return { cwd, modelFile: join(cwd, "src/model.json") };
}

async function train(cwd, ...args) {
  const { code, stdout, stderr } = await miracle(["train", "--json", ...args], { cwd });
  expect(code, stderr).toBe(0);
  return { ...JSON.parse(stdout), stderr };
}

const edit = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));

test("a project without a model gets one, and a better one replaces it after winning the test", async () => {
  const { cwd, modelFile } = template();
  rmSync(modelFile);
  expect((await miracle(["build"], { cwd })).stderr).toContain("model.json. Run: npm run train");
  expect(await train(cwd, "--games=1", "--concurrency=1")).toMatchObject({ gamesInAll: 1, written: true });
  const second = await train(cwd, "--games=60", "--check-games=16", "--concurrency=1");
  expect(second).toMatchObject({ gamesInAll: 61, written: false });
  expect(second.check.elo).toBeGreaterThan(100);

  // The template's model stands in for a long training, and wins the test in few games.
  const { model } = new Bot();
  writeFileSync(second.file, JSON.stringify({ ...JSON.parse(readFileSync(second.file, "utf8")), model }));
  const third = await train(cwd, "--games=1", "--concurrency=1");
  expect(third).toMatchObject({ written: true, check: { sprt: { verdict: "accepted" } } });
  expect(JSON.parse(readFileSync(modelFile, "utf8"))).toMatchObject({ version: 1, games: model.games + 1 });
});

test("a model that has not won is kept aside, and the next run goes on with it and a new feature", async () => {
  const { cwd, modelFile } = template();
  const before = readFileSync(modelFile, "utf8");
  const short = ["--games=2", "--check-games=2", "--concurrency=2"];
  expect(await train(cwd, "--fresh", ...short)).toMatchObject({ gamesInAll: 2, written: false });

  edit(
    join(cwd, "src/features.ts"),
    "  unit: {",
    "  unit: { added: { sizes: [], see: (out) => out.mark() },",
  );
  const build = await miracle(["build"], { cwd });
  expect([build.code, existsSync(join(cwd, "submissions"))]).toEqual([2, false]);
  expect(build.stderr).toContain("does not fit the features: unit.added is new");

  await miracle(["judge", "rush", "random", "--replay=games/one.replay"], { cwd });
  writeFileSync(join(cwd, "games/cut.replay"), readFileSync(join(cwd, "games/one.replay")).subarray(0, 56));
  const warning = expect.stringMatching(/warning: .*cut.replay/);
  expect(await train(cwd, "games", ...short)).toMatchObject({
    gamesInAll: 4,
    written: false,
    stderr: warning,
  });

  await train(cwd, "--fresh", ...short);
  expect(JSON.parse(readFileSync(join(cwd, "results/training.old-1.json"), "utf8")).model.games).toBe(4);
  edit(join(cwd, "results/training.json"), '"weights": "', '"weights": "AAAA');
  expect((await miracle(["train", ...short], { cwd })).stderr).toContain("training.json is not a training");
  expect(readFileSync(modelFile, "utf8")).toBe(before);
});

test.each([
  ["a cut model", ({ modelFile }) => edit(modelFile, /}\s*$/, ""), [], "model.json is damaged"],
  ["a file that is no replay", () => {}, ["package.json"], "package.json cannot be read"],
  ["a folder without replays", () => {}, ["src"], "There is no replay in src"],
  ["a bot that does not learn", ({ cwd }) => rmSync(join(cwd, "src/bot.ts")), [], "has nothing to train"],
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

test("a model learns all decks first, and then always has the bot's own on one side", () => {
  const withOwnDeck = new Set();
  class Watching extends Bot {
    myArtifacts = ["WindBlessing"];
    myCreatures = ["BlackBat", "FrostDragon", "VolcanoDragon"];
    createTurnMaker(network, random) {
      const maker = super.createTurnMaker(network, random);
      const isOwn = ({ artifact, slots }) =>
        artifact.name === "WindBlessing" && slots.every(({ type }) => this.myCreatures.includes(type));
      const fillTurn = (turn, variety) => {
        if (turn.state.round === 0)
          withOwnDeck.add([0, 1].some((camp) => isOwn(describePlayer(turn.state, camp))));
        maker.fillTurn(turn, variety);
      };
      return { fillTurn };
    }
  }
  const bot = new Watching();
  const trainee = new Trainee(bot, { thread: 0, seed: 1 });
  const { weights, games } = trainee.readModel(bot.model);
  trainee.join(trainee.share(weights, 1));
  trainee.learn({ games: 3, gamesInAll: games, gamesInRun: 0 });
  expect([...withOwnDeck]).toEqual([true]);
  trainee.learn({ games: 3, gamesInAll: 0, gamesInRun: 0 });
  expect([...withOwnDeck]).toEqual([true, false]);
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
