import { expect, test } from "vitest";
import { firstWeights } from "../../../network/first-weights.ts";
import { Learner } from "../../../network/learner.ts";
import { Random } from "../../../search/random.ts";
import { GameNetwork } from "./game-network.ts";
import { createTrainee } from "./trainee.ts";

const GROWING_TURNS = 8;

/** A seat picks a point now, or with no tree plants one that gives 20 points later. Luck hides that in the result. */
const orchard = (length) => ({
  start: () => ({ ply: 0, points: [0, 0], trees: [0, 0] }),
  player: ({ ply }) => ply % 2,
  moves: ({ ply, trees }) => (trees[ply % 2] > 0 ? ["wait"] : ["pick", "plant"]),
  play({ ply, points, trees }, move, random) {
    const seat = ply % 2;
    const gain = Number(move === "pick") + (trees[seat] === 1 ? 20 : 0) + random.below(3);
    const tree = move === "plant" ? GROWING_TURNS : Math.max(0, trees[seat] - 1);
    return { ply: ply + 1, points: points.with(seat, points[seat] + gain), trees: trees.with(seat, tree) };
  },
  winner: ({ ply, points }) => (ply < length ? undefined : Number(points[1] > points[0])),
  scores: ({ points }) => points,
  evaluate: ({ points }) => points,
  features: { tree: { sizes: [GROWING_TURNS + 1], see: (out, { trees }, seat) => out.mark(trees[seat]) } },
});

const traineeOf = (game) => createTrainee({ source: { default: game }, opponentSource: { default: game } });

test("only a game of a thousand moves or more is learnt by the changes of evaluate", () => {
  expect(traineeOf(orchard(900)).profile().scales.usualChange).toBeUndefined();
  expect(traineeOf(orchard(1100)).profile().scales.usualChange).toBeGreaterThan(0);
});

test("in a long game, a move that pays only later is learnt within some games", () => {
  const game = orchard(2000);
  const trainee = traineeOf(game);
  const { shape, width, spreads, scales, schedule } = trainee.profile();
  const random = new Random(1);
  const learner = new Learner({ ...firstWeights(shape, width, spreads, random), scales }, schedule, random);
  for (let games = 1; games <= 30; games++) {
    const lesson = { weights: learner.weights, games: [{}], gamesInAll: games, seed: games, ms: Infinity };
    learner.learn(trainee.play(lesson).examples, games, games);
  }

  const network = new GameNetwork(game, learner.weights);
  const [picked, planted] = ["pick", "plant"].map((move) => game.play(game.start(), move, new Random(1)));
  expect(network.guess(picked)[0]).toBeGreaterThan(network.guess(planted)[0]);
  // It is now the other seat's move.
  expect(network.rate(picked)).toBeGreaterThan(network.rate(planted));
  expect(trainee.playPair({ weights: learner.weights, opponent: undefined, isQuick: true, seed: 1 })).toBe(2);
});
