import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { isDecided, Random, search, WIN } from "./index.ts";

/** A random game whose states recur along different paths and at different plies, with repeated movers. */
function randomGame(seed, size) {
  const random = new Random(seed);
  const whole = random.below(2) === 0;
  const nodes = Array.from({ length: size }, (_, id) => ({
    player: random.below(2),
    value: whole ? random.below(7) - 3 : (random.next() - 0.5) * 10 ** (random.below(12) - 8),
    winner: id > 0 && random.below(12) === 0 ? random.pick([0, 1, "draw"]) : undefined,
    children: [...new Set(Array.from({ length: 1 + random.below(4) }, () => random.below(size)))],
  }));
  return {
    player: (id) => nodes[id].player,
    moves: (id) => nodes[id].children,
    play: (_, child) => child,
    winner: (id) => nodes[id].winner,
    evaluate: (id) => nodes[id].value,
  };
}

function minimax(rules, state, depth, player = rules.player(state), ply = 0) {
  const winner = rules.winner(state);
  if (winner !== undefined) return winner === "draw" ? 0 : winner === player ? WIN - ply : ply - WIN;
  const mine = rules.player(state) === player;
  if (depth === 0) return mine ? rules.evaluate(state) : 0 - rules.evaluate(state);
  const scores = rules
    .moves(state)
    .map((move) => minimax(rules, rules.play(state, move), depth - 1, player, ply + 1));
  return mine ? Math.max(...scores) : Math.min(...scores);
}

const lazily = (rules) => ({
  ...rules,
  *moves(state) {
    yield* rules.moves(state);
  },
});
const hashed = (rules) => ({ ...rules, hash: (id) => id });
const inPlace = (rules) => ({
  player: (stack) => rules.player(stack.at(-1)),
  moves: (stack) => rules.moves(stack.at(-1)),
  winner: (stack) => rules.winner(stack.at(-1)),
  evaluate: (stack) => rules.evaluate(stack.at(-1)),
  hash: (stack) => stack.at(-1) * 2 ** 40,
  play(stack, move) {
    stack.push(move);
    return stack;
  },
  undo: (stack) => stack.pop(),
});

const games = fc
  .tuple(fc.integer(), fc.integer({ min: 2, max: 2000 }))
  .map(([seed, size]) => randomGame(seed, size));
const depths = fc.integer({ min: 1, max: 8 });
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 500 });
/** A game that never ends, with `width` moves everywhere. */
const endless = (width) => ({
  player: (ply) => ply % 2,
  moves: () => Array.from({ length: width }, (_, move) => move),
  play: (ply) => ply + 1,
  winner: () => undefined,
  evaluate: () => 0,
});

describe("on random games", () => {
  test.each([
    ["plain", (rules, options) => search(rules, 0, options)],
    ["lazy", (rules, options) => search(lazily(rules), 0, options)],
    ["hashed", (rules, options) => search(hashed(rules), 0, options)],
    ["lazy and hashed", (rules, options) => search(hashed(lazily(rules)), 0, options)],
    ["a full table", (rules, options) => search(hashed(rules), 0, { ...options, tableMegabytes: 0 })],
    ["undo", (rules, options) => search(inPlace(rules), [0], options)],
  ])("%s: the score is minimax's, and the line leads to it", (_, run) => {
    holds(games, depths, (rules, depth) => {
      const result = run(rules, { depth });
      expect(result.score).toBe(minimax(rules, 0, depth));
      let state = 0;
      for (const move of result.line) {
        expect(rules.moves(state)).toContain(move);
        state = rules.play(state, move);
      }
      expect(minimax(rules, state, 0, rules.player(0), result.line.length)).toBe(result.score);
    });
  });

  test("root scores are exact for the best few, and upper bounds for the rest", () => {
    holds(games, depths, fc.integer({ min: 1, max: 4 }), (rules, depth, exactMoves) => {
      const { moves } = search(hashed(rules), 0, { depth, exactMoves });
      expect(moves).toHaveLength(rules.moves(0).length);
      moves.forEach((rated, place) => {
        const truth = minimax(rules, rated.move, rated.depth - 1, rules.player(0), 1);
        if (place < exactMoves) expect(rated.exact).toBe(true);
        if (rated.exact) expect(rated.score).toBe(truth);
        else expect(rated.score).toBeGreaterThanOrEqual(truth);
      });
    });
  });

  test("an interrupted search gives the best fully searched move, and restores the state", () => {
    holds(games, fc.integer({ min: 1, max: 300 }), (rules, nodes) => {
      const stack = [0];
      const result = search(inPlace(rules), stack, { nodes, depth: 8 });
      expect(stack).toEqual([0]);
      expect(result.nodes).toBeLessThanOrEqual(nodes);
      const searched = result.moves.filter(({ depth }) => depth === result.depth);
      const truths = searched.map(({ move }) => minimax(rules, move, result.depth - 1, rules.player(0), 1));
      expect(result.score).toBe(Math.max(...truths));
      expect(search(inPlace(rules), stack, { nodes, depth: 8 })).toEqual(result);
    });
  });
});

test("the quicker win and the slower loss are preferred", () => {
  const countdown = (winner) => ({
    ...endless(0),
    player: () => 0,
    moves: (left) => (left === "start" ? [5, 2, 3] : [left - 1]),
    play: (_, left) => left,
    winner: (left) => (left === 0 ? winner : undefined),
  });
  expect(search(countdown(0), "start", { depth: 9 })).toMatchObject({ move: 2, score: WIN - 3 });
  expect(search(countdown(1), "start", { depth: 9 })).toMatchObject({ move: 5, score: 6 - WIN });
});

test("a drawn game is solved without using up the budget", () => {
  const rules = { ...endless(2), winner: (ply) => (ply === 4 ? "draw" : undefined), hash: (ply) => ply };
  expect(search(rules, 0, { nodes: 1e9 })).toMatchObject({ score: 0, depth: 4 });
});

test("the deadline is kept to within one node, however uneven their cost", ({ onTestFinished }) => {
  let now = 0;
  let evaluations = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const evaluate = () => {
    now += ++evaluations > 5000 ? 10 : 0;
    return 0;
  };
  search({ ...endless(5), evaluate }, 0, { deadline: 95 });
  expect(now).toBe(100);
});

test("a move is ready even if the deadline has passed", () => {
  expect(search(endless(3), 0, { deadline: -1 })).toMatchObject({ move: 0, depth: 0 });
});

test("a generator is told depth and ply, read only until a cut-off, and closed", () => {
  const calls = [];
  function* moves(_, depth, ply) {
    let made = 0;
    try {
      while (made < 3) yield made++;
    } finally {
      calls.push({ depth, ply, made });
    }
  }
  search({ ...endless(0), moves }, 0, { depth: 2 });
  expect(calls).toEqual([
    { depth: 2, ply: 0, made: 3 },
    { depth: 1, ply: 1, made: 3 },
    { depth: 1, ply: 1, made: 1 },
    { depth: 1, ply: 1, made: 1 },
  ]);
});

test("a finished game and one without moves have a score but no move", () => {
  expect(search({ ...endless(2), winner: () => 1 }, 0, { depth: 3 })).toMatchObject({
    move: undefined,
    score: -WIN,
  });
  expect(search({ ...endless(0), evaluate: () => 7 }, 0, { depth: 3 })).toMatchObject({
    move: undefined,
    score: 7,
  });
});

test("an infinite evaluation is not taken for a win", () => {
  const { score } = search({ ...endless(2), evaluate: () => Infinity }, 0, { depth: 2 });
  expect(score).toBeGreaterThan(1e8);
  expect(isDecided(score)).toBe(false);
});

test("mistakes are named", () => {
  expect(() => search(endless(2), 0, {})).toThrow("needs a limit");
  expect(() => search(endless(2), 0, { nodes: NaN })).toThrow("nodes is NaN");
  expect(() => search(endless(2), 0, { deadline: Date.now() + 5 })).toThrow("performance.now()");
  expect(() => search({ ...endless(2), evaluate: () => NaN }, 0, { depth: 1 })).toThrow("returned NaN");
  expect(() => search({ ...endless(2), hash: () => 2 ** 64 }, 0, { depth: 2 })).toThrow("safe integer");
});
