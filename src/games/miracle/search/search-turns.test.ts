import { describe, expect, it } from "vitest";
import { createStrategy } from "../../../../template/miracle/src/strategy.ts";
import { weights } from "../../../../template/miracle/src/weights.ts";
import { Random } from "../../../search/random.ts";
import { STOCK_CARDS } from "../cards/cards.ts";
import { ALL_DECKS, formatDeck } from "../cards/deck.ts";
import { ARTIFACT_NAMES } from "../cards/names.ts";
import { apply } from "../engine/apply.ts";
import { isOver, leader } from "../engine/outcome.ts";
import { refusalOf } from "../engine/refusal.ts";
import { newGame } from "../engine/turn.ts";
import { setUpBoard } from "../sdk/set-up.ts";
import { searchTurns } from "./search-turns.ts";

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

it("plays every deck legally, and uses each artifact and creature", () => {
  const search = searcher(1);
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

it("repeats itself under a node budget, and stays within it", () => {
  const board = setUpBoard({ round: 30, units: [{ camp: 0, type: "Archer", pos: [-4, 4, 0] }] });
  const result = searcher(7)(board, { nodes: 800 });
  expect(result).toEqual(searcher(7)(board, { nodes: 800 }));
  expect(result.nodes).toBeLessThanOrEqual(800);
  expect(result.depth).toBeGreaterThanOrEqual(2);
});

it("searches the same with an unused weight, wherever it is added", () => {
  const board = setUpBoard({ round: 30, units: [{ camp: 0, type: "Archer", pos: [-4, 4, 0] }] });
  const searchWith = (own) => searcher(7, own)(board, { nodes: 100 });
  const plain = searchWith(weights);
  expect(searchWith({ unused: 1, ...weights })).toEqual(plain);
  expect(searchWith({ ...weights, unused: 1 })).toEqual(plain);
});

it("has a legal turn even when the deadline has passed", () => {
  const board = setUpBoard({ round: 30 });
  const result = searcher(1)(board, { deadline: 0 });
  play(board, result);
  expect([result.depth, board.armySize(0) > 0]).toEqual([0, true]);
});

describe("at the end of the game", () => {
  // Camp 0 can hit the miracle or kill the Swordsman. Camp 1 then has one turn, in which it can do neither harm.
  const units = [
    { camp: 0, type: "Archer", level: 2, pos: [4, -4, 0] },
    { camp: 1, type: "Swordsman", pos: [4, -1, -3] },
  ];

  it("hits the miracle when a kill would not win", () => {
    const board = setUpBoard({ round: 98, units, miracleHp: [29, 30] });
    play(board, searcher(1)(board, { nodes: 500 }));
    expect([board.miracleHp(1), leader(board)]).toEqual([28, 0]);
  });

  it("stops the one blow that would cost its lead", () => {
    const raider = { camp: 1, type: "Swordsman", level: 3, hp: 2, pos: [-6, 6, 0] };
    const guard = { camp: 0, type: "Archer", level: 2, pos: [-3, 3, 0] };
    const board = setUpBoard({ round: 98, units: [guard, raider], miracleHp: [30, 29] });
    play(board, searcher(1)(board, { nodes: 500 }));
    expect(board.kills(0)).toBe(3);
  });
});
