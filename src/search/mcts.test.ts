import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { coinRow } from "../../examples/coin-row.ts";
import { boardAfter, connectFour } from "../../examples/connect-four.ts";
import { kuhnPoker } from "../../examples/kuhn-poker.ts";
import { biasedRockPaperScissors, matchingPennies } from "../../examples/matrix-games.ts";
import { nim } from "../../examples/nim.ts";
import { pegSolitaire } from "../../examples/peg-solitaire.ts";
import { pig } from "../../examples/pig.ts";
import { ticTacToe } from "../../examples/tic-tac-toe.ts";
import { mcts } from "./mcts.ts";
import { Random } from "./random.ts";

const startOf = (rules, seed = 1) => rules.start(new Random(seed));
const seeds = (count) => Array.from({ length: count }, (_, seed) => new Random(seed));

/** Each of the two seats sets eight dials to a digit, which makes 10^8 turns. The one nearer to a code wins. */
const CODE = [3, 1, 4, 1, 5, 9, 2, 6];
const hits = (set, seat) => CODE.filter((digit, dial) => set[8 * seat + dial] === digit).length;
const dials = {
  player: (set) => (set.length >> 3) % 2,
  moves: (set) => Array.from({ length: 10 }, (_, digit) => ({ dial: set.length % 8, digit })),
  play: (set, { digit }) => [...set, digit],
  winner: (set) =>
    set.length < 16 ? undefined : hits(set, 0) === hits(set, 1) ? "draw" : +(hits(set, 1) > hits(set, 0)),
};
const ratedDials = {
  ...dials,
  evaluate: (set) => [0, 1].map((seat) => hits(set, seat) - hits(set, 1 - seat)),
};
const endless = { player: (n) => n % 2, moves: () => [1, 3], play: (n, step) => n + step, winner() {} };

describe("right play", () => {
  test("Nim is proved, with and without an evaluation", () => {
    const isWon = (heaps) => heaps.reduce((sum, size) => sum ^ size) !== 0;
    const sizes = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 });
    const extras = fc.constantFrom({}, { evaluate: () => 0 }, { evaluate: () => 0, winValue: 1 });
    const property = fc.property(sizes, extras, (heaps, extra) => {
      const state = { heaps, player: 0 };
      const { move, winner } = mcts({ ...nim, ...extra }, state, { nodes: 20_000 });
      expect(winner).toBe(isWon(heaps) ? 0 : 1);
      if (winner === 0) expect(isWon(nim.play(state, move).heaps)).toBe(false);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test("tic-tac-toe is proved a draw, and the search stops there", () => {
    const result = mcts(ticTacToe, startOf(ticTacToe), { nodes: 1e6 });
    expect(result).toMatchObject({ winner: "draw", values: [0, 0], chances: [0.5, 0.5] });
    expect(result.nodes).toBeLessThan(20_000);
  });

  test("with a winValue, a wide game is searched deeper, and a move whose one answer is missed is still refuted", () => {
    // Of 60 moves the higher gain more. 59 gains the most, but only until it is answered by 0.
    const gain = (line, at) => (line[at] === 59 && line[at + 1] === 0 ? -0.5 : line[at] / 600);
    const wide = {
      player: (line) => line.length % 2,
      moves: () => [...new Array(60).keys()],
      play: (line, move) => [...line, move],
      winner() {},
      evaluate: (line) =>
        line.reduce((sum, _, at) => sum + gain(line, at) * (-1) ** (line.length - at), 0.05),
    };
    const [plain, trusted] = [wide, { ...wide, winValue: 1 }].map((rules) =>
      mcts(rules, [], { nodes: 3000 }),
    );
    expect(trusted.depth).toBeGreaterThan(plain.depth);
    expect(trusted.plans.find(({ moves }) => moves[0] === 59).reply).toEqual([0]);
    expect(trusted.move).not.toBe(59);
  });

  test("with a winValue, a gamble that is worth it is not given up after one unlucky draw", () => {
    const gamble = {
      player: ({ plies }) => plies % 2,
      moves: ({ plies }) => (plies === 0 ? ["keep", "bet"] : ["left", "right"]),
      play: ({ plies, lead }, move, random) => ({
        plies: plies + 1,
        lead: move === "bet" ? (random.below(3) > 0 ? 0.6 : -0.6) : lead,
      }),
      winner() {},
      evaluate: ({ lead }) => [lead, -lead],
      winValue: 1,
    };
    for (const random of seeds(12))
      expect(mcts(gamble, { plies: 0, lead: 0 }, { nodes: 100, random }).move).toBe("bet");
  });

  const { evaluate, undo, ...plain } = connectFour;
  test.each([
    ["undo and evaluate", connectFour],
    ["undo", { ...plain, undo }],
    ["copy", { ...plain, copy: (board) => ({ ...board, cells: [...board.cells] }) }],
  ])("Connect Four with %s: it wins, blocks and sets a trap, and leaves the state as it was", (_, rules) => {
    expect(mcts(rules, boardAfter("010101"), { nodes: 10 })).toMatchObject({ move: 0, winner: 0 });
    expect(mcts(rules, boardAfter("01010"), { nodes: 300 }).move).toBe(0);
    const board = boardAfter("3322");
    expect(mcts(rules, board, { nodes: 5000 }).winner).toBe(0);
    expect(board).toEqual(boardAfter("3322"));
  });

  test("one seat solves a puzzle", () => {
    const { plan, winner } = mcts(pegSolitaire, startOf(pegSolitaire), { nodes: 20_000 });
    const end = plan.reduce((pegs, jump) => pegSolitaire.play(pegs, jump), startOf(pegSolitaire));
    expect([winner, pegSolitaire.winner(end)]).toEqual([0, 0]);
  });

  test("two seats get the best margin, and up to eight seats a value each", () => {
    const rules = coinRow(2, 8);
    const margin = (state) => {
      if (state.coins.length === 0) return state.purses[0] - state.purses[1];
      const margins = rules.moves(state).map((move) => margin(rules.play(state, move)));
      return state.player === 0 ? Math.max(...margins) : Math.min(...margins);
    };
    for (let seed = 0; seed < 20; seed++) {
      const state = startOf(rules, seed);
      expect(margin(rules.play(state, mcts(rules, state, { nodes: 5000 }).move))).toBe(margin(state));
    }
    for (const seats of [3, 8]) {
      const { chances } = mcts(coinRow(seats), startOf(coinRow(seats)), { nodes: 300 });
      expect(chances).toHaveLength(seats);
      expect(chances.reduce((sum, chance) => sum + chance)).toBeCloseTo(1);
    }
  });

  test("Pig: it rolls on when the opponent is about to win, holds a large lead, and knows its chance", () => {
    const at = (atStake, banked = [0, 0]) => ({ banked, atStake, player: 0 });
    expect(mcts(pig(100), at(5, [85, 98]), { nodes: 3000 }).move).toBe("roll");
    expect(mcts(pig(100), at(60), { nodes: 3000 }).move).toBe("hold");
    // Any roll but a 1 wins, for either seat: p = 5/6 + (1 - p)/6.
    expect(mcts(pig(2), at(0), { nodes: 2000 }).chances[0]).toBeCloseTo(6 / 7, 1);
  });

  test("it looks past chance whose outcomes never repeat", () => {
    // "safe" is a draw. After "risk" and a noise, one of ten doors wins.
    const rules = {
      player: () => 0,
      moves: ({ noise }) => (noise ? [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] : ["safe", "risk"]),
      play: (_, move, random) => (move === "risk" ? { noise: random.next() } : { end: move }),
      winner: ({ end }) => (end === undefined ? undefined : end === "safe" ? "draw" : +(end !== 7)),
    };
    expect(mcts(rules, {}, { nodes: 2000 }).move).toBe("risk");
  });

  test.each([
    ["matching pennies", matchingPennies, [0.5, 0.5]],
    ["a biased rock-paper-scissors", biasedRockPaperScissors, [0.25, 0.5, 0.25]],
  ])("%s: each seat mixes its moves, and neither peeks", (_, rules, shares) => {
    for (const seat of [0, 1]) {
      const results = seeds(150).map((random) => mcts(rules, startOf(rules), { nodes: 400, random, seat }));
      shares.forEach((share, choice) => {
        expect(Math.abs(results.filter(({ move }) => move === choice).length / 150 - share)).toBeLessThan(
          0.12,
        );
      });
      expect(results.reduce((sum, { chances }) => sum + chances[seat], 0) / 150).toBeCloseTo(0.5, 1);
    }
  });

  test("Kuhn poker: it folds the jack, calls with the king, and cannot see the other card", () => {
    const facingBet = (cards) => mcts(kuhnPoker, { cards, bets: "b" }, { nodes: 500 });
    expect([facingBet([1, 0]).move, facingBet([1, 2]).move]).toEqual(["p", "b"]);
    const opening = (cards) => mcts(kuhnPoker, { cards, bets: "" }, { nodes: 500 });
    expect(opening([1, 0])).toEqual(opening([1, 2]));
  });
});

describe("whole turns", () => {
  const digits = ({ plan }) => plan.map(({ digit }) => digit);

  test("are built from single moves", () => {
    expect(digits(mcts(ratedDials, [], { nodes: 2000, wholeTurn: true }))).toEqual(CODE);
    const played = mcts(dials, [], { nodes: 4000, wholeTurn: true });
    expect(played.plan).toHaveLength(8);
    expect(hits(digits(played), 0)).toBeGreaterThanOrEqual(5);
    expect(played.nodes).toBeLessThanOrEqual(4000);
  });

  test("are made by the evaluation where they are too many, so that the reply is seen", () => {
    const [{ moves, reply }] = mcts(ratedDials, [], { nodes: 2000 }).plans;
    expect([moves, reply].map((plan) => digits({ plan }))).toEqual([CODE, CODE]);
  });

  test("end where the round changes", () => {
    const alone = { ...dials, player: () => 0, round: (set) => set.length >> 2 };
    expect(mcts(alone, [], { nodes: 200, wholeTurn: true }).plan).toHaveLength(4);
  });

  test("come from fillTurn, and are varied beyond what it would play", () => {
    const fillTurn = (turn) => {
      while (!turn.isOver) turn.play({ dial: turn.state.length % 8, digit: 1 });
    };
    const { plan } = mcts({ ...ratedDials, fillTurn }, [], { nodes: 500 });
    expect(plan.map(({ dial }) => dial)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    expect(plan[0].digit).toBe(3);
  });

  test("come from plans, which prove no loss", () => {
    const plans = (set) =>
      [2, 1].map((digit) => CODE.map((_, dial) => ({ digit: digit + set.length, dial })));
    const result = mcts({ ...dials, plans }, [], { nodes: 100 });
    expect([digits(result), result.plans.length, result.winner]).toEqual([Array(8).fill(1), 2, undefined]);
  });

  test("stop at chance", () => {
    const rules = { ...pig(), plans: () => [["roll", "roll", "hold"]] };
    expect(mcts(rules, startOf(rules), { nodes: 200, wholeTurn: true }).plan).toEqual(["roll"]);
    expect(mcts(pig(), startOf(rules), { nodes: 200, wholeTurn: true }).plan).toEqual(["roll"]);
  });
});

test("a play-out follows the game's policy up to its horizon, and is then evaluated", () => {
  const seen = new Set();
  const evaluate = (n) => +!seen.add(n);
  mcts({ ...endless, moves: () => [1], playout: () => 100, horizon: 3, evaluate }, 0, { nodes: 2 });
  expect([...seen]).toEqual([301, 302]);
});

describe("limits", () => {
  test("the same seed and nodes give the same result, and the same generator goes on from its tree", () => {
    const search = (random, state = startOf(pig())) => mcts(pig100, state, { nodes: 300, random });
    const pig100 = pig(100);
    const random = new Random(5);
    expect(search(random)).toEqual(search(new Random(5)));
    const { plans } = search(random, { banked: [0, 0], atStake: 4, player: 0 });
    expect(plans[0].visits + plans[1].visits).toBeGreaterThan(320);
  });

  test("a tree that outgrows its memory still proves the truth", () => {
    for (const random of seeds(4))
      expect(
        mcts(nim, { heaps: [1, 4, 5], player: 0 }, { nodes: 20_000, megabytes: 0.1, random }).winner,
      ).toBe(1);
  });

  test("the deadline holds with slow rules and play-outs that never end", () => {
    let now = 0;
    vi.spyOn(performance, "now").mockImplementation(() => now);
    const play = (n, step) => {
      now += 5;
      return n + step;
    };
    expect([1, 3]).toContain(mcts({ ...endless, play }, 0, { deadline: 98 }).move);
    expect(now).toBe(100);
  });

  test("there is a move when the deadline has passed, and in a game without end", () => {
    expect(mcts(dials, [], { deadline: -1, wholeTurn: true }).plan).toHaveLength(8);
    expect(mcts(endless, 0, { nodes: 20 }).chances).toEqual([0.5, 0.5]);
  });

  test("a state may refer to itself, and a hash that is always the same gives no illegal move", () => {
    const circular = (left) => {
      const state = { left, seen: new Map([[left, new Set([1n])]]) };
      return Object.assign(state, { self: state });
    };
    const rules = {
      player: ({ left }) => left % 2,
      moves: ({ left }) => [`to ${left - 1}`],
      play: ({ left }) => circular(left - 1),
      winner: ({ left }) => (left === 0 ? 1 : undefined),
    };
    expect(mcts(rules, circular(5), { nodes: 50 }).winner).toBe(1);
    const [blind, random] = [{ ...rules, hash: () => 0 }, new Random(1)];
    expect([5, 3].map((left) => mcts(blind, circular(left), { nodes: 50, random }).move)).toEqual([
      "to 4",
      "to 2",
    ]);
  });

  test("mistakes are named", () => {
    const failure =
      (changes, options = { nodes: 9 }) =>
      () =>
        mcts({ ...endless, ...changes }, 0, options);
    expect(failure({}, {})).toThrow("needs a limit");
    expect(failure({}, { deadline: Date.now() })).toThrow("performance.now()");
    expect(failure({ winner: () => 0 })).toThrow("The game is over");
    expect(failure({ moves: () => [] })).toThrow("moves() gave no moves");
    expect(failure({ player: (n) => n % 3 })).toThrow("Set `seats`");
    expect(failure({ evaluate: () => NaN })).toThrow("evaluate() returned NaN");
    expect(failure({ hash: () => 0.5 })).toThrow("safe integer");
    expect(failure({ seats: 9 })).toThrow("from 1 to 8");
  });
});
