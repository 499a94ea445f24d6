import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pig } from "../examples/pig.ts";
import { GameNetwork, shapeOfGame } from "../src/games/defined/learn/game-network.ts";
import { createTrainee } from "../src/games/defined/learn/trainee.ts";
import { withModel } from "../src/games/defined/learn/with-model.ts";
import { firstWeights } from "../src/network/first-weights.ts";
import { layoutOf } from "../src/network/layout.ts";
import { Learner } from "../src/network/learner.ts";
import { toModel } from "../src/network/model.ts";
import { NeuralNetwork } from "../src/network/neural-network.ts";
import { mcts, Random } from "../src/search/index.ts";
import { miracleJson } from "./support/arena.ts";
import { miracle, repository, scratchFolder } from "./support/commands.ts";

/** A new project, with another src/game.ts and no logic if `game` is given. */
function project(game) {
  const cwd = scratchFolder();
  cpSync(join(repository, "template/saiblo"), cwd, { recursive: true });
  if (game === undefined) return cwd;
  writeFileSync(
    join(cwd, "src/game.ts"),
    `import { defineGame } from "miracle-kit/game";\nexport default defineGame({${game}});`,
  );
  edit(join(cwd, "package.json"), /"logic".*/, "");
  return cwd;
}

const edit = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
const train = (cwd, ...flags) => miracleJson(cwd, ["train", "--concurrency=1", ...flags]);

/** Take one to three of some 60 stones, and win with the last. It is far too long for a small search. */
const NIM = `
  start: (random) => ({ left: 57 + 4 * random.below(2) + random.below(3), player: 0 }),
  player: ({ player }) => player,
  moves: ({ left }) => [1, 2, 3].filter((take) => take <= left),
  play: ({ left, player }, take) => ({ left: left - take, player: 1 - player }),
  winner: ({ left, player }) => (left === 0 ? 1 - player : undefined),`;
const NIM_FEATURES = "features: { rest: { sizes: [4], see: (out, { left }) => out.mark(left % 4) } },";

test("a game with only rules and features is learnt, and the project's bot then plays with the model", async () => {
  const [cwd, untrained] = [project(NIM + NIM_FEATURES), project(NIM + NIM_FEATURES)];
  edit(join(cwd, "src/game.ts"), "\n", '\nnew URL("a map beside the rules", import.meta.url);\n');
  expect(await train(cwd, "--games=120", "--accept")).toMatchObject({
    written: true,
    hadModel: false,
  });
  const flags = ["--games=8", "--nodes=8", "--opening-turns=0", "--concurrency=1"];
  const { bots } = await miracleJson(cwd, ["arena", ".", untrained, ...flags]);
  expect(bots[0].wins).toBe(8);

  edit(join(cwd, "src/game.ts"), "rest:", "remainder:");
  const { code, stderr } = await miracle(["arena", ".", "random"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("features.rest is gone")]);
});

test("a first model that is behind the bot with no model is not taken", async () => {
  // Play-outs see at once that the fifth move of each seat decides, and the features see nothing.
  const cwd = project(`
    start: () => ({ plies: 0, picks: [0, 0], trail: 0 }),
    player: ({ plies }) => plies % 2,
    moves: () => [0, 1, 2, 3],
    play: ({ plies, picks, trail }, move) => ({ plies: plies + 1, trail: 4 * trail + move, picks: plies >> 1 === 4 ? picks.with(plies % 2, move) : picks }),
    winner: ({ plies, picks: [a, b] }) => (plies < 24 ? undefined : a === b ? "draw" : Number(b > a)),
    features: { nothing: { sizes: [], see() {} } },`);
  const { stdout } = await miracle(["train", "--games=1", "--check-games=6", "--concurrency=1"], { cwd });
  expect(stdout).toMatch(/with no model: -\d+ Elo.*has not decided.\nThe project still has no model/);
  expect(existsSync(join(cwd, "src/model.json"))).toBe(false);
});

test("games under a logic are learnt from, and one by other rules is named", async () => {
  const cwd = project();
  await miracleJson(cwd, ["judge", "random", "random", "--replay=games/logic.replay"]);
  const other = project(NIM);
  await miracleJson(other, ["judge", "random", "random", `--replay=${join(cwd, "games/nim.replay")}`]);
  const { code, stderr } = await miracle(["train", "games", "--games=1", "--accept", "--concurrency=1"], {
    cwd,
  });
  expect([code, stderr.match(/warning.*/g)]).toEqual([
    0,
    [expect.stringMatching(/nim.replay was played by other rules/)],
  ]);
  expect(existsSync(join(cwd, "src/model.json"))).toBe(true);
});

test.each([
  ["no features", NIM, "has no features"],
  ["a feature without sizes", `${NIM} features: { rest: { see() {} } }`, 'features.rest must have "sizes"'],
  [
    "a mark below 0",
    `${NIM} features: { rest: { sizes: [4], see: (out) => out.mark(-1) } }`,
    "features.rest marked -1",
  ],
])("train names the fault of a game with %s", async (_, game, message) => {
  const { code, stderr } = await miracle(["train", "--games=1", "--concurrency=1"], { cwd: project(game) });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.each([
  ["a rule", "play: (state) => state.no.such,", /src.game.ts:(\d+): play\(\) .*threw.*'such'/],
  [
    "a feature",
    "features: { rest: { sizes: [4], see: (_, state) => state.no.such } },",
    /at src.game.ts:(\d+)\. TypeError/,
  ],
])("train gives the line of %s that throws", async (_, fault, message) => {
  const cwd = project(`${NIM} features: { rest: { sizes: [4], see() {} } }, ...{\n\n${fault}\n}`);
  const { code, stderr } = await miracle(["train", "--games=1", "--concurrency=1"], { cwd });
  const line = readFileSync(join(cwd, "src/game.ts"), "utf8").split("\n").indexOf(fault) + 1;
  expect([code, message.exec(stderr)?.[1]], stderr).toEqual([2, `${line}`]);
});

test("train refuses a share of decks for a game that has none", async () => {
  const { code, stderr } = await miracle(["train", "--own-deck=0"], { cwd: project() });
  expect([code, stderr]).toEqual([2, expect.stringContaining("--own-deck is for Miracle")]);
});

/** Learns in this process, and gives the rules that a bot would search with. */
function learnt(game, lessons, games) {
  const source = { default: game };
  const trainee = createTrainee({ source, opponentSource: source });
  const { shape, spreads, scales, schedule } = trainee.profile();
  const random = new Random(1);
  const learner = new Learner({ ...firstWeights(shape, 16, spreads, random), scales }, schedule, random);
  for (let seed = 1; seed <= lessons; seed++) {
    const lesson = { weights: learner.weights, games: new Array(games).fill({}), seed, ms: Infinity };
    learner.learn(trainee.play(lesson).examples, seed * games, seed * games);
  }
  const file = join(scratchFolder(), "model.json");
  writeFileSync(file, JSON.stringify(toModel(learner.weights, 0)));
  return withModel(game, file);
}

/** Three seats throw a die in turn, and walk that far or one less. */
const race = {
  seats: 3,
  start: () => ({ places: [0, 0, 0], player: 0 }),
  player: ({ player }) => player,
  moves: () => [0, 1],
  play: ({ places, player }, move, random) => ({
    places: places.with(player, places[player] + move + random.below(6)),
    player: (player + 1) % 3,
  }),
  winner: ({ places }) => (Math.max(...places) < 20 ? undefined : places.indexOf(Math.max(...places))),
};

test.each([
  [
    "features of the state",
    { features: { place: { sizes: [], see: (out, { places }, seat) => out.add(places[seat] / 10) } } },
  ],
  [
    "features of pieces",
    {
      pieces: {
        count: ({ places }, seat) => places[seat] >> 1,
        features: { step: { sizes: [], see: (out) => out.mark() } },
      },
    },
  ],
])("with three seats, chance and %s, the seat that leads is rated highest", (_, features) => {
  const rules = learnt({ ...race, ...features }, 20, 10);
  for (const leader of [0, 1, 2]) {
    for (const player of [0, 1, 2]) {
      const values = rules.evaluate({ places: [8, 8, 8].with(leader, 16), player });
      expect(values.indexOf(Math.max(...values))).toBe(leader);
    }
  }
});

test("a bot rates a state just as the learner does", () => {
  const see = (out, { banked }, seat, index = 0) => out.mark(banked[seat] + index);
  const game = {
    ...pig(),
    evaluate: ({ banked }) => banked,
    scores: ({ banked }) => banked,
    features: { banked: { sizes: [50], see } },
    pieces: { count: () => 2, features: { chip: { sizes: [50], see } } },
  };
  const weights = firstWeights(shapeOfGame(game), 16, { output: 0.5, manyCases: 0.3 }, new Random(1));
  const [network, plain] = [new GameNetwork(game, weights), new NeuralNetwork(layoutOf(weights))];
  plain.weights.set(weights.table);
  for (const player of [0, 1]) {
    const state = { banked: [7, 9], atStake: 0, player };
    const { input, bases } = network.example(state, [0, 0]);
    plain.input.load(input);
    expect(network.rate(state)).toBeCloseTo(Math.tanh(bases[0] + plain.forward()[0]), 5);
  }
});

test("a game for one is played for its score, and not to end it", () => {
  const rules = learnt(
    {
      seats: 1,
      start: () => ({ points: 0, isOver: false }),
      player: () => 0,
      moves: () => ["stop", "go"],
      play: ({ points }, move) => ({
        points: points + Number(move === "go"),
        isOver: move === "stop" || points === 11,
      }),
      winner: ({ isOver }) => (isOver ? 0 : undefined),
      scores: ({ points }) => [points],
      features: { points: { sizes: [13], see: (out, { points }) => out.mark(points) } },
    },
    10,
    20,
  );
  for (const points of [0, 3, 6])
    expect(mcts(rules, { points, isOver: false }, { nodes: 4 }).move).toBe("go");
});

test("a new model rates as the game's own evaluate does", () => {
  const evaluate = ({ banked }) => banked.map((points) => 1000 * points);
  const rules = learnt({ ...pig(), evaluate, features: { none: { sizes: [2], see() {} } } }, 0, 0);
  const values = [0, 5, 10, 20, 40].map((points) =>
    rules.evaluate({ banked: [points, 10], atStake: 0, player: 0 }),
  );
  expect(values).toEqual(values.toSorted((a, b) => a - b));
  expect([values[0] < -0.05, values[4] > 0.2]).toEqual([true, true]);
});

test("moves made at once, and secrets, are learnt", () => {
  // Each seat hides a coin for five rounds, and a head is always worth a point.
  const game = {
    start: () => ({ coins: [] }),
    player: ({ coins }) => coins.length % 2,
    simultaneous: ({ coins }) => (coins.length % 2 === 0 ? [0, 1] : undefined),
    hidden: {
      observe: (state) => ({ coins: [...state.coins] }),
      sample: (seen) => ({ coins: [...seen.coins] }),
    },
    moves: () => [0, 1],
    play: ({ coins }, coin) => ({ coins: [...coins, coin] }),
    winner({ coins }) {
      const lead = coins.reduce((sum, coin, at) => sum + (at % 2 ? -coin : coin), 0);
      return coins.length < 10 ? undefined : lead === 0 ? "draw" : Number(lead < 0);
    },
    features: {
      heads: {
        sizes: [],
        see: (out, { coins }, seat) =>
          out.add(coins.filter((coin, at) => coin && at % 2 === seat).length / 2),
      },
    },
  };
  const rules = learnt(game, 10, 10);
  expect(rules.evaluate({ coins: [1, 0, 1, 0] })).toBeGreaterThan(
    rules.evaluate({ coins: [0, 1, 0, 1] }) + 0.5,
  );
});
