/** Both searches: a LearningBot's with the template, and a SearchBot's with the strategy that 0.1.0 came with. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { extract } from "tar";
import { afterAll, describe, expect, it } from "vitest";
import { STOCK_CARDS } from "../src/games/miracle/cards/cards.ts";
import { ALL_DECKS, formatDeck } from "../src/games/miracle/cards/deck.ts";
import { ARTIFACT_NAMES } from "../src/games/miracle/cards/names.ts";
import { apply } from "../src/games/miracle/engine/apply.ts";
import { isOver, leader } from "../src/games/miracle/engine/outcome.ts";
import { refusalOf } from "../src/games/miracle/engine/refusal.ts";
import { newGame } from "../src/games/miracle/engine/turn.ts";
import { networkOf } from "../src/games/miracle/network/network.ts";
import { planTurns } from "../src/games/miracle/network/plan-turns.ts";
import { setUpBoard } from "../src/games/miracle/sdk/set-up.ts";
import { searchTurns } from "../src/games/miracle/search/search-turns.ts";
import { Random } from "../src/search/random.ts";
import { Bot } from "../template/miracle/src/bot.ts";

const cwd = mkdtempSync(join(tmpdir(), "released-"));
afterAll(() => rmSync(cwd, { recursive: true }));
extract({ file: join(import.meta.dirname, "release/0.1.0.tgz"), cwd, sync: true }, ["projects/miracle/src"]);
const { createStrategy } = await import(join(cwd, "projects/miracle/src/strategy.ts"));
const { weights } = await import(join(cwd, "projects/miracle/src/weights.ts"));

function planner(seed) {
  const [bot, random] = [new Bot(), new Random(seed)];
  const network = networkOf(bot.features, bot.model);
  const player = { network, random, maker: bot.createTurnMaker(network, random) };
  return (state, limits) => planTurns(player, state, limits);
}

const SEARCHES = [
  ["SearchBot", searcher],
  ["LearningBot", planner],
];

function searcher(seed, ownWeights) {
  const random = new Random(seed);
  const strategy = createStrategy(STOCK_CARDS, random, ownWeights);
  return (state, limits) => searchTurns(strategy, state, { ...limits, random });
}

function play(state, { plans: [{ actions }] }) {
  const { round } = state;
  for (const action of actions) {
    const refusal = refusalOf(state, action);
    if (refusal) throw new Error(refusal);
    apply(state, action);
  }
  if (!isOver(state) && state.round !== round + 1) throw new Error("The plan did not end its turn.");
}

it.each(SEARCHES)("%s plays every deck legally, and uses each artifact and creature", (_, create) => {
  const search = create(1);
  const usedArtifacts = new Set();
  for (const deck of ALL_DECKS) {
    const state = newGame([deck, deck]);
    const types = new Set();
    while (!isOver(state) && state.round < 44) {
      play(state, search(state, { nodes: 1 }));
      for (const unit of state.units()) types.add(state.kind(unit) >> 2);
      if (state.artifactState(0) !== 0) usedArtifacts.add(deck.artifact);
    }
    expect(types.size, formatDeck(deck)).toBeGreaterThanOrEqual(2);
  }
  expect([...usedArtifacts]).toEqual(ARTIFACT_NAMES);
});

it.each(SEARCHES)("%s repeats itself under a node budget, and stays within it", (_, create) => {
  const board = setUpBoard({ round: 30, units: [{ camp: 0, type: "Archer", pos: [-4, 4, 0] }] });
  const result = create(7)(board, { nodes: 300 });
  expect(result).toEqual(create(7)(board, { nodes: 300 }));
  expect(result.nodes).toBeLessThanOrEqual(300);
  expect(result.depth).toBeGreaterThanOrEqual(2);
});

it("searches the same with an unused weight, wherever it is added", () => {
  const board = setUpBoard({ round: 30, units: [{ camp: 0, type: "Archer", pos: [-4, 4, 0] }] });
  const searchWith = (own) => searcher(7, own)(board, { nodes: 100 });
  const plain = searchWith(weights);
  expect(searchWith({ unused: 1, ...weights })).toEqual(plain);
  expect(searchWith({ ...weights, unused: 1 })).toEqual(plain);
});

it.each([
  ["SearchBot", searcher, 0],
  ["LearningBot", planner, 1],
])("%s has a legal turn even when the deadline has passed", (_, create, depth) => {
  const board = setUpBoard({ round: 30 });
  const result = create(1)(board, { deadline: 0 });
  play(board, result);
  expect([result.depth, board.armySize(0) > 0]).toEqual([depth, true]);
});

describe.each(SEARCHES)("%s at the end of the game", (_, create) => {
  // Camp 0 can hit the miracle or kill the Swordsman. Camp 1 then has one turn, in which it can do neither harm.
  const units = [
    { camp: 0, type: "Archer", level: 2, pos: [4, -4, 0] },
    { camp: 1, type: "Swordsman", pos: [4, -1, -3] },
  ];

  it("hits the miracle when a kill would not win", () => {
    const board = setUpBoard({ round: 98, units, mana: 0, miracleHp: [29, 30] });
    play(board, create(1)(board, { nodes: 500 }));
    expect([board.miracleHp(1), leader(board)]).toEqual([28, 0]);
  });

  it("stops the one blow that would cost its lead", () => {
    const raider = { camp: 1, type: "Swordsman", level: 3, hp: 2, pos: [-6, 6, 0] };
    const guard = { camp: 0, type: "Archer", level: 2, pos: [-3, 3, 0] };
    const board = setUpBoard({ round: 98, units: [guard, raider], miracleHp: [30, 29] });
    play(board, create(1)(board, { nodes: 500 }));
    expect(board.kills(0)).toBe(3);
  });
});
