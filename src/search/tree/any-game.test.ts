import fc from "fast-check";
import { expect, test } from "vitest";
import { mcts } from "../mcts.ts";
import { Random } from "../random.ts";

const END = 14;
const PARTS = [
  "evaluate",
  "forecast",
  "scores",
  "hash",
  "chance",
  "hidden",
  "simultaneous",
  "plans",
  "fillTurn",
  "horizon",
];

/** A random game on the numbers up to END. `play` throws on an illegal move. `past` lets `undo` go back. */
function gameOf(seed, seats, has, inPlace) {
  const roll = (at, salt, bound) => new Random(seed + 97 * at + salt).below(bound);
  const isJoint = ({ at }) => has.simultaneous && seats > 1 && at % 4 === 0;
  const player = (state) => (isJoint(state) ? +(state.held > 0) : roll(state.at, 1, seats));
  const moves = (state) =>
    [1, 2, 3, 5].slice(0, 1 + roll(state.at, 2, 4)).map((step) => ({ from: state.at, step }));
  const next = (state, { from, step }, random) => {
    if (!moves(state).some((move) => move.step === step && move.from === from)) throw new Error("illegal");
    if (isJoint(state) && state.held === 0) return { ...state, held: step };
    const to = state.at + step + state.held;
    return { at: to + (has.chance && to % 3 === 0 ? random.below(2) : 0), held: 0, secret: state.secret };
  };
  const past = [];
  const rules = {
    seats,
    player,
    moves,
    play(state, move, random) {
      if (inPlace === "undo") past.push({ ...state });
      return Object.assign(inPlace ? state : {}, next(state, move, random));
    },
    winner: ({ at, secret }) =>
      at < END ? undefined : roll(at, 3, 5) === 0 ? "draw" : roll(at, 4 + secret, seats),
    copy: inPlace === "copy" ? (state) => ({ ...state }) : undefined,
    undo: inPlace === "undo" ? (state) => Object.assign(state, past.pop()) : undefined,
  };
  const parts = {
    evaluate: ({ at }) => roll(at, 5, 1000),
    scores: ({ at }) => Array.from({ length: seats }, (_, seat) => roll(at, 6 + seat, 9)),
    hash: ({ at, held }) => 8 * at + held,
    hidden: {
      observe: (state) => ({ ...state, secret: -1 }),
      sample: (state, _, random) => ({ ...state, secret: random.below(2) }),
    },
    simultaneous: (state) => (isJoint(state) ? [0, 1] : undefined),
    plans: (state) =>
      moves(state)
        .slice(1)
        .map((move) => [move]),
    fillTurn(turn, _, random) {
      while (!turn.isOver) turn.play(random.pick(moves(turn.state)));
    },
    horizon: 2,
  };
  for (const part of Object.keys(parts)) if (has[part]) rules[part] = parts[part];
  if (has.forecast) Object.assign(rules, { evaluate: parts.evaluate, winValue: 1000 });
  return { rules, next };
}

const games = fc.record({
  seed: fc.nat(),
  seats: fc.integer({ min: 1, max: 4 }),
  has: fc
    .subarray(PARTS, { maxLength: 5 })
    .map((names) => Object.fromEntries(names.map((name) => [name, true]))),
  inPlace: fc.constantFrom(undefined, "copy", "undo"),
});
const limits = fc.record({
  nodes: fc.nat(120),
  wholeTurn: fc.boolean(),
  megabytes: fc.constantFrom(0.01, 1),
});

test("in any game the plan is legal, a proof is true, and no plan shows more than the chosen one", () => {
  const property = fc.property(games, limits, ({ seed, seats, has, inPlace }, options) => {
    const { rules, next } = gameOf(seed, seats, has, inPlace);
    const canForce = (state, seat) => {
      if (state.at >= END) return rules.winner(state) === seat;
      const isForced = (move) =>
        [0, 1].every((luck) => canForce(next(state, move, { below: () => luck }), seat));
      const moves = rules.moves(state);
      return rules.player(state) === seat ? moves.some(isForced) : moves.every(isForced);
    };
    const random = new Random(seed);
    for (let state = { at: 0, held: 0, secret: 0 }; state.at < END; ) {
      const before = { ...state };
      const movers = rules.simultaneous?.(state) ?? [rules.player(state)];
      const results = movers.map((seat) => mcts(rules, state, { ...options, random, seat }));
      expect(state).toEqual(before);
      for (const { plan, plans, winner, values, nodes } of results) {
        const isSound =
          values.filter(Number.isFinite).length === seats &&
          plans.every(({ value }) => value <= plans[0].value) &&
          nodes <= options.nodes &&
          (movers.length === 1 || plan.length === 1) &&
          (seats > 2 || typeof winner !== "number" || canForce(before, winner));
        expect(isSound).toBe(true);
        for (const move of plan) state = next(state, move, random);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});
