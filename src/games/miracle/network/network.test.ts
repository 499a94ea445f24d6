import { describe, expect, it } from "vitest";
import { Bot } from "../../../../template/miracle/src/bot.ts";
import { layoutOf } from "../../../network/layout.ts";
import { fittingWeights, parseModel, toModel, weightsOf } from "../../../network/model.ts";
import { NeuralNetwork } from "../../../network/neural-network.ts";
import { Random } from "../../../search/random.ts";
import { ALL_DECKS } from "../cards/deck.ts";
import { END_TURN, moveAction } from "../engine/action.ts";
import { apply } from "../engine/apply.ts";
import { legalActions, listMoves, MAX_ACTIONS } from "../engine/legal.ts";
import { isOver } from "../engine/outcome.ts";
import { newGame } from "../engine/turn.ts";
import { setUpBoard } from "../sdk/set-up.ts";
import { playTurn } from "../sdk/testing.ts";
import { chanceOf } from "./chance.ts";
import { hpRating, shapeOfFeatures } from "./feature-set.ts";
import { Network, networkOf } from "./network.ts";

const { features, model } = new Bot();
const shape = shapeOfFeatures(features);
const weights = fittingWeights(shape, model);
/** The template's model with other features. */
const networkWith = (changed) => new Network(changed, weightsOf(parseModel(model), shapeOfFeatures(changed)));
const board = setUpBoard({
  round: 30,
  units: [
    { camp: 0, type: "Archer", pos: [-4, 4, 0] },
    { camp: 1, type: "Swordsman", level: 2, pos: [-1, 3, -2] },
  ],
});

/** Every position of some random games. */
function* positions(games) {
  const random = new Random(5);
  for (let game = 0; game < games; game++) {
    const state = newGame([random.pick(ALL_DECKS), random.pick(ALL_DECKS)]);
    for (; !isOver(state); apply(state, random.next() < 0.1 ? END_TURN : random.pick(legalActions(state))))
      yield state;
  }
}

it("rates by differences and kept sums just as the learner does from scratch", () => {
  const network = new Network(features, weights);
  const whole = new NeuralNetwork(layoutOf(weights));
  whole.weights.set(weights.table);
  let worst = 0;
  for (const state of positions(4)) {
    whole.input.load(network.encode(state));
    worst = Math.max(
      worst,
      Math.abs(network.rate(state) - hpRating(state, state.mover) - whole.forward()[0]),
    );
  }
  expect(worst).toBeLessThan(1e-4);
});

it("compares cells exactly when the head, which it takes as straight, has no effect", () => {
  const network = new Network(features, {
    ...weights,
    table: weights.table.slice().fill(0, 0, weights.width),
  });
  const [moves, ratings] = [new Int32Array(MAX_ACTIONS), new Float64Array(MAX_ACTIONS)];
  const errors = [];
  for (const state of positions(4)) {
    // A step may end an enemy Priest's lingering aura, which the estimate does not see.
    if (state.armySize(state.mover) === 0 || state.priestCount > 0) continue;
    const unit = state.armyUnit(state.mover, 0);
    moves[0] = moveAction(unit, state.cell(unit));
    const count = listMoves(state, unit, moves, 1);
    network.rateCells(state, moves, count, ratings);
    for (let at = 1; at < count; at += 5)
      errors.push(
        Math.abs(network.rateAfter(state, moves[at]) - network.rate(state) - ratings[at] + ratings[0]),
      );
  }
  expect(errors.length).toBeGreaterThan(100);
  expect(Math.max(...errors)).toBeLessThan(1e-4);
});

it("compares cells by the gradient at the mover's finished turns, until a new game", () => {
  const [moves, ratings] = [new Int32Array(MAX_ACTIONS), new Float64Array(MAX_ACTIONS)];
  const count = listMoves(board, board.armyUnit(0, 0), moves);
  const network = new Network(features, weights);
  const cells = () => {
    network.rateCells(board, moves, count, ratings);
    return [...ratings.subarray(0, count)];
  };
  const alone = cells().map((rating) => expect.closeTo(rating, 4));
  network.rateTurn(setUpBoard({ round: 91, miracleHp: [3, 20] }));
  expect(cells()).toEqual(alone);
  network.rateTurn(board);
  expect(cells()).toEqual(alone);
  network.rateTurn(setUpBoard({ round: 90, miracleHp: [3, 20] }));
  expect(cells()).not.toEqual(alone);
  network.forgetTurns();
  expect(cells()).toEqual(alone);
});

it("gives the same plans for a position and a seed, whatever the bot played before", () => {
  const used = new Bot();
  playTurn(used, setUpBoard({ round: 21 }), { nodes: 30 });
  const { plans, operations } = playTurn(new Bot(), board, { nodes: 100 });
  expect(playTurn(used, board, { nodes: 100 }).plans).toEqual(plans);
  expect(plans[0].steps).toEqual(operations.slice(0, -1));
  expect(plans[0].reply.length).toBeGreaterThan(0);
  expect(plans.map(({ chance }) => chance)).toEqual(
    plans.map(({ score }) => chanceOf(score)).sort((a, b) => b - a),
  );
});

it("is sure of a win that it has found", () => {
  const units = [{ camp: 0, type: "Swordsman", pos: [6, -6, 0] }];
  const { plans } = playTurn(new Bot(), setUpBoard({ round: 40, miracleHp: [30, 1], units }), { nodes: 10 });
  expect(plans[0].chance).toBe(1);
});

describe("a model", () => {
  const hp = model.parts["unit.hp"];
  const withHp = (change) => ({ ...model, parts: { ...model.parts, "unit.hp": { ...hp, ...change } } });

  it("is written again as it was saved", () => {
    expect(toModel(weights, model.games, model.code)).toEqual(model);
  });

  it("rates as before when a feature is added in front of the others", () => {
    const more = {
      ...features,
      camp: { added: { sizes: [3], see: (out) => out.mark(1) }, ...features.camp },
    };
    expect(networkWith(more).rate(board)).toBe(networkOf(features, model).rate(board));
    expect(() => networkOf(more, model)).toThrow("camp.added is new");
  });

  it.each([
    ["a resized feature", withHp({ sizes: [7, 9] }), "unit.hp had the sizes [7,9] and now has [7,13]"],
    ["a removed feature", { ...model, parts: { ...model.parts, "unit.old": hp } }, "unit.old is gone"],
    ["cut weights", withHp({ weights: hp.weights.slice(8) }), "unit.hp have the wrong length"],
    ["changed weights", withHp({ weights: `Zzzz${hp.weights.slice(4)}` }), "unit.hp have been changed"],
    ["no core", { ...model, parts: { ...model.parts, core: hp } }, "its core is missing"],
    ["other content", [], "is damaged"],
    ["a newer version", { version: 3 }, "Upgrade the kit"],
  ])("with %s is refused", (_, json, message) => {
    expect(() => fittingWeights(shape, json)).toThrow(message);
  });
});

it.each([
  [(out) => out.mark(-1), "unit.faulty marked -1"],
  [(out) => out.mark(Number.NaN), "unit.faulty marked NaN"],
  [(out) => out.add(1 / 0), "unit.faulty added Infinity"],
  [(out) => out.mark(1, 1), "unit.faulty marked more numbers than it has sizes"],
])("names a feature that marks nonsense (%#)", (see, message) => {
  const faulty = { ...features, unit: { ...features.unit, faulty: { sizes: [2], see } } };
  expect(() => networkWith(faulty).rate(board)).toThrow(message);
});
