import { describe, expect, it } from "vitest";
import { Bot } from "../../../../template/miracle/src/bot.ts";
import { Random } from "../../../search/random.ts";
import { ALL_DECKS } from "../cards/deck.ts";
import { END_TURN, moveAction } from "../engine/action.ts";
import { apply } from "../engine/apply.ts";
import { legalActions, listMoves, MAX_ACTIONS } from "../engine/legal.ts";
import { isOver } from "../engine/outcome.ts";
import { newGame } from "../engine/turn.ts";
import { Learner, shareWeights } from "../learn/learner.ts";
import { setUpBoard } from "../sdk/set-up.ts";
import { playTurn } from "../sdk/testing.ts";
import { chanceOf } from "./chance.ts";
import { Layout, OUTPUT_ROW, WIDTH } from "./layout.ts";
import { fittingWeights, parseModel, toModel, weightsOf } from "./model.ts";
import { Network } from "./network.ts";

const { features, model } = new Bot();
const layout = new Layout(features);
const weights = fittingWeights(layout, model);
const withUnit = (added) => new Layout({ ...features, unit: { ...features.unit, ...added } });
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
  const network = new Network(layout, weights);
  const learner = new Learner(layout, shareWeights(layout, weights, 1), 0);
  let worst = 0;
  for (const state of positions(4))
    worst = Math.max(worst, Math.abs(network.rate(state) - learner.learn(state, 0.5, 0)));
  expect(worst).toBeLessThan(1e-9);
});

it("compares cells exactly when the head, which it takes as straight, has no effect", () => {
  const network = new Network(layout, weights.slice().fill(0, OUTPUT_ROW * WIDTH, (OUTPUT_ROW + 1) * WIDTH));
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
  expect(Math.max(...errors)).toBeLessThan(1e-9);
});

it.each([-2, 0.5])("learns to give a position the rating %d", (rating) => {
  const learner = new Learner(layout, shareWeights(layout, weights, 2), 1);
  for (let step = 0; step < 1000; step++) learner.learn(board, rating, 0.03);
  expect(new Network(layout, learner.weights).rate(board)).toBeCloseTo(rating, 2);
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
    expect(toModel(layout, weights, model.games)).toEqual(model);
  });

  it("rates as before when a feature is added in front of the others", () => {
    const wider = new Layout({
      ...features,
      camp: { added: { sizes: [3], see: (out) => out.mark(1) }, ...features.camp },
    });
    expect(new Network(wider, weightsOf(wider, parseModel(model))).rate(board)).toBe(
      new Network(layout, weights).rate(board),
    );
    expect(() => fittingWeights(wider, model)).toThrow("camp.added is new");
  });

  it.each([
    ["a resized feature", withHp({ sizes: [7, 9] }), "unit.hp had the sizes [7,9] and now has [7,13]"],
    ["a removed feature", { ...model, parts: { ...model.parts, "unit.old": hp } }, "unit.old is gone"],
    ["cut weights", withHp({ weights: hp.weights.slice(8) }), "unit.hp have the wrong length"],
    ["changed weights", withHp({ weights: `Zzzz${hp.weights.slice(4)}` }), "unit.hp have been changed"],
    ["no core", { ...model, parts: {} }, "its core is missing"],
    ["other content", [], "is damaged"],
    ["a newer version", { version: 2 }, "Upgrade the kit"],
  ])("with %s is refused", (_, json, message) => {
    expect(() => fittingWeights(layout, json)).toThrow(message);
  });

  it("stays under 2 MB with as many cases as are allowed", () => {
    const sized = (size) => withUnit({ large: { sizes: [size], see() {} } });
    const most = (30_000 - layout.rowCount) / 2;
    const largest = toModel(sized(most), new Float64Array(30_000 * WIDTH), 0);
    expect(JSON.stringify(largest, null, 2).length).toBeLessThan(2e6);
    expect(() => sized(most + 1)).toThrow("Give smaller sizes to unit.large");
  });
});

it.each([
  [(out) => out.mark(-1), "unit.faulty marked -1"],
  [(out) => out.mark(Number.NaN), "unit.faulty marked NaN"],
  [(out) => out.add(1 / 0), "unit.faulty added Infinity"],
  [(out) => out.mark(1, 1), "unit.faulty marked more numbers than it has sizes"],
])("names a feature that marks nonsense (%#)", (see, message) => {
  const faulty = withUnit({ faulty: { sizes: [2], see } });
  expect(() => new Network(faulty, weightsOf(faulty, parseModel(model))).rate(board)).toThrow(message);
});
