import { describe, expect, test } from "vitest";
import { HELD_OUT_GAMES } from "../../../../bench/games/held-out.ts";
import { TUNING_GAMES } from "../../../../bench/games/tuning.ts";
import { firstWeights, widen } from "../../../network/first-weights.ts";
import { tuplesOf } from "../../../network/grid.ts";
import { patternsIn } from "../../../network/layout.ts";
import { Learner } from "../../../network/learner.ts";
import { fittingWeights, parseModel, toModel, weightsOf } from "../../../network/model.ts";
import { Random } from "../../../search/random.ts";
import { GameNetwork, shapeOfGame } from "./game-network.ts";
import { createTrainee } from "./trainee.ts";

const { Breakthrough, Hex, Kalah, Othello, "Connect Four": ConnectFour } = TUNING_GAMES;

/** A feature that calls `mark(out, cell, owner, seat)` for each piece. */
const pieces = (sizes, mark) => ({
  sizes,
  see(out, { cells }, seat) {
    for (const [cell, owner] of cells.entries()) if (owner >= 0) mark(out, cell, owner, seat);
  },
});
const own = (sizes, caseOf = (cell, _seat) => [cell]) =>
  pieces(sizes, (out, cell, owner, seat) => owner === seat && out.mark(...caseOf(cell, seat)));

function profileOf(game) {
  const source = { default: game };
  return createTrainee({ source, opponentSource: source }).profile();
}

function statesOf(game, random) {
  const states = [];
  for (let state = game.start(random); game.winner(state) === undefined; ) {
    states.push(state);
    state = game.play(state, random.pick(game.moves(state)), random);
  }
  return states;
}

/** With random patterns and a network that adds nothing. */
function patternsOnly(shape, random) {
  const weights = firstWeights(shape, 8, { output: 0, manyCases: 0.2 }, random);
  const patterns = patternsIn(weights);
  patterns.set(patterns.map(() => (random.below(41) - 20) / 2048));
  return weights;
}

test.each([
  ["its own cells", Breakthrough, own([36]), 6],
  ["a board turned for seat 1", Breakthrough, own([36], (cell, seat) => [seat ? 35 - cell : cell]), 6],
  ["rows and columns", ConnectFour, own([6, 7], (cell) => [Math.floor(cell / 7), cell % 7]), 7],
  ["one number for an oblong board", ConnectFour, own([42]), 7],
  ["both sides", Othello, pieces([2, 36], (out, cell, owner, seat) => out.mark(owner ^ seat, cell)), 6],
  [
    "both in one number",
    Hex,
    pieces([98], (out, cell, owner, seat) => out.mark(2 * cell + (owner ^ seat))),
    7,
  ],
])("patterns see the true board when a feature marks %s", (_, rules, feature, width) => {
  const game = { ...rules, features: { piece: feature } };
  const { shape } = profileOf(game);
  expect(shape.grid).toMatchObject({ width, contents: 3 });
  const random = new Random(1);
  const weights = patternsOnly(shape, random);
  const [network, patterns] = [new GameNetwork(game, weights), patternsIn(weights)];
  const { tuples, size } = tuplesOf(shape.grid);
  const states = statesOf(game, random);
  const sumOf = ({ cells: board, player }, digits) =>
    tuples
      .map(({ cells, start }) =>
        cells.reduce((at, cell, place) => at + digits[board[cell] + 1] * 3 ** place, start),
      )
      .reduce((sum, at) => sum + patterns[player * size + at], 0);
  // Either seat's piece may be the digit 1.
  expect(
    [
      [0, 1, 2],
      [0, 2, 1],
    ].map((digits) => states.map((state) => Math.tanh(sumOf(state, digits)))),
  ).toContainEqual(states.map((state) => network.rate(state)));
});

test("counts, and pieces that all differ, give no board", () => {
  const stones = {
    sizes: [7, 25],
    see(out, { pits }, seat) {
      for (let pit = 0; pit < 7; pit++) out.mark(pit, pits[7 * seat + pit]);
    },
  };
  const store = { sizes: [49], see: (out, { pits }, seat) => out.mark(pits[7 * seat + 6]) };
  expect(profileOf({ ...Kalah, features: { stones, store } }).shape.grid).toBeUndefined();
  const cube = {
    sizes: [6, 25],
    see(out, { places }, seat) {
      for (const [index, cell] of places.slice(6 * seat, 6 * seat + 6).entries())
        if (cell >= 0) out.mark(index, cell);
    },
  };
  expect(profileOf({ ...HELD_OUT_GAMES.EinStein, features: { cube } }).shape.grid).toBeUndefined();
});

test.each([
  ["Connect Four", ConnectFour, 42, 1],
  ["Hex", Hex, 49, 1],
  ["Othello", Othello, 36, 3],
  ["Domineering", HELD_OUT_GAMES.Domineering, 49, 3],
])("%s has only the symmetries that its rules have", (_, rules, cells, count) => {
  const { symmetries } = profileOf({ ...rules, features: { piece: own([cells]) } }).schedule;
  expect(symmetries).toHaveLength(count);
});

describe("Connect Four", () => {
  const game = { ...ConnectFour, features: { disc: own([42]) } };
  const { shape, spreads, schedule } = profileOf(game);
  const after = (columns) => columns.reduce((state, column) => game.play(state, column), game.start());

  test("what is learnt of a state holds for its mirror image", () => {
    const random = new Random(1);
    const learner = new Learner(firstWeights(shape, 8, spreads, random), schedule, random);
    const network = new GameNetwork(game, learner.weights);
    const examples = [
      network.example(after([0, 1]), [0.8, -0.8]),
      network.example(after([1, 0]), [-0.8, 0.8]),
    ];
    for (let games = 1; games <= 100; games++) learner.learn(examples, games, games);
    network.setWeights(learner.weights);
    expect(network.rate(after([6, 5]))).toBeCloseTo(0.8, 1);
    expect(network.rate(after([5, 6]))).toBeCloseTo(-0.8, 1);
  });

  test("patterns are saved, made wider, and kept until their feature goes", () => {
    const random = new Random(1);
    const weights = patternsOnly(shape, random);
    const text = JSON.stringify(toModel(weights, 0));
    const rate = (each) => new GameNetwork(game, each).rate(after([3, 3, 2]));
    expect(rate(weights)).not.toBe(0);
    expect(rate(fittingWeights(shapeOfGame(game), JSON.parse(text)))).toBe(rate(weights));
    expect(rate(widen(weights, 16, spreads, random))).toBe(rate(weights));
    const countFor = (features) =>
      patternsIn(weightsOf(parseModel(JSON.parse(text)), shapeOfGame({ ...game, features }))).length;
    expect(countFor({ more: own([42]), ...game.features })).toBe(patternsIn(weights).length);
    expect(countFor({ disc: own([49]) })).toBe(0);
    expect(() => fittingWeights(shape, JSON.parse(text.replace('"width":7', '"width":6')))).toThrow(
      "grid has been changed",
    );
  });
});
