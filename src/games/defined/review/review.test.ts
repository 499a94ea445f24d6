import { describe, expect, it } from "vitest";
import { coinRow } from "../../../../examples/coin-row.ts";
import { kuhnPoker } from "../../../../examples/kuhn-poker.ts";
import { biasedRockPaperScissors, matchingPennies } from "../../../../examples/matrix-games.ts";
import { nim } from "../../../../examples/nim.ts";
import { pig } from "../../../../examples/pig.ts";
import { ticTacToe } from "../../../../examples/tic-tac-toe.ts";
import kalah from "../../../../template/saiblo/src/game.ts";
import { Random } from "../../../search/random.ts";
import { CheckedRules } from "../rules/checked-rules.ts";
import { addToTurns } from "../rules/history.ts";
import { Playthrough } from "../rules/playthrough.ts";
import { formatPosition } from "../rules/position.ts";
import { Forecaster } from "./forecast.ts";
import { reviewOf } from "./index.ts";
import { ratedRules } from "./rated-rules.ts";

function forecasterOf(game, nodes = 2000) {
  const rules = new CheckedRules(game);
  const forecaster = new Forecaster(rules, ratedRules(rules));
  return (state, after?, seat = rules.player(state)) => {
    const answer = forecaster.answer({ position: formatPosition({ state, round: 0 }), seat, after, nodes });
    return { ...answer, chance: answer.chances[seat] };
  };
}

/** A long game: each turn gains 0 to 2 points and up to 3 by luck. */
const race = (strategy) => ({
  start: () => ({ points: [0, 0], turn: 0 }),
  player: ({ turn }) => turn % 2,
  moves: () => [0, 1, 2],
  play: ({ points, turn }, move, random) => ({
    points: points.with(turn % 2, points[turn % 2] + move + random.below(4)),
    turn: turn + 1,
  }),
  winner: ({ points: [a, b], turn }) => (turn < 200 ? undefined : a === b ? "draw" : Number(b > a)),
  ...strategy,
});

describe("the search that rates a user's game", () => {
  it("counts a draw as half a win", () => {
    const forecast = forecasterOf(ticTacToe, 20_000);
    const start = ticTacToe.play(ticTacToe.start(), 0);
    expect(forecast(start, [4]).chance).toBe(0.5);
    expect(forecast(start, [1])).toMatchObject({ chance: 0, steps: [expect.any(Number)] });
  });

  it("is not misled by the user's evaluation, play-outs or plans", () => {
    const worst = (state) => [nim.moves(state)[0]];
    const spoilt = {
      ...nim,
      evaluate: () => 7,
      playout: (state) => worst(state)[0],
      plans: (state) => [worst(state)],
    };
    expect(forecasterOf(spoilt)({ heaps: [1, 3, 1], player: 0 })).toMatchObject({
      steps: [{ heap: 1, sticks: 3 }],
      chance: 1,
    });
    expect(forecasterOf(spoilt)({ heaps: [3, 1], player: 0 })).toMatchObject({
      steps: [{ heap: 0, sticks: 2 }],
      chance: 1,
    });
  });

  it("rates a long game alike when the evaluation has the wrong sign", () => {
    const state = { points: [110, 100], turn: 60 };
    const [right, wrong] = [1, -1].map((sign) => {
      const forecast = forecasterOf(
        race({ evaluate: ({ points }) => points.map((each) => sign * each) }),
        300,
      );
      return [0, 2].map((move) => forecast(state, [move]).chance);
    });
    expect(wrong).toEqual(right.map((chance) => expect.closeTo(chance, 6)));
    expect(right[0]).toBeGreaterThan(0.6);
    expect(right[1]).toBeGreaterThan(right[0] + 0.01);
  });

  it("goes on when the user's strategy throws", () => {
    const fail = () => {
      throw new Error("a bug");
    };
    const game = race({
      scores: ({ points }) => points,
      evaluate: fail,
      playout: fail,
      plans: fail,
      horizon: 2,
    });
    expect(forecasterOf(game, 30)({ points: [130, 100], turn: 60 }).chance).toBeGreaterThan(0.6);
  });

  it("rates a roll by all that the die may show", () => {
    const forecast = forecasterOf(pig());
    // Anything but a 1 wins, and after a 1 the other seat is as close.
    const state = { banked: [0, 49], atStake: 48, player: 0 };
    expect(forecast(state, ["roll"])).toMatchObject({ chance: expect.closeTo(5 / 6, 1), steps: [] });
    expect(forecast(state, ["hold"]).chance).toBeCloseTo(1 / 7, 1);
  });

  it("does not look at a secret", () => {
    const forecast = forecasterOf(kuhnPoker);
    const calls = [0, 2].map((card) => forecast({ cards: [card, 1], bets: "b" }, ["b"]).chance);
    expect(calls).toEqual([expect.closeTo(0.5, 1), calls[0]]);
    expect(forecast({ cards: [0, 2], bets: "b" }, ["p"]).chance).toBe(0);
  });

  it("lets no seat answer a move that is made at the same time", () => {
    for (const game of [matchingPennies, biasedRockPaperScissors]) {
      const forecast = forecasterOf(game, 10_000);
      for (const seat of [0, 1])
        for (const move of game.moves())
          expect(Math.abs(forecast(game.start(), [move], seat).chance - 0.5)).toBeLessThan(0.08);
    }
  });

  it("gives about the same chance whatever its luck", () => {
    const rules = new CheckedRules(kalah);
    const forecaster = new Forecaster(rules, ratedRules(rules));
    const state = { player: 1, pits: [5, 0, 8, 6, 1, 7, 4, 5, 0, 7, 5, 0, 7, 1] };
    const chances = [0, 1, 2, 3, 4, 5].map(
      (round) => forecaster.answer({ position: formatPosition({ state, round }), nodes: 2000 }).chances[1],
    );
    expect(Math.max(...chances) - Math.min(...chances)).toBeLessThan(0.15);
  });

  it("shares the chances among three seats", () => {
    const game = coinRow(3);
    const { chances } = forecasterOf(game)(game.start(new Random(1)), ["left"]);
    expect(chances).toHaveLength(3);
    expect(chances.reduce((sum, chance) => sum + chance)).toBeCloseTo(1);
  });
});

describe("the turns of a user's game", () => {
  function turnsOf(definition, seed) {
    const rules = new CheckedRules(definition);
    const game = new Playthrough(rules, seed);
    const random = new Random(seed);
    const history = { states: [game.state], moves: [], turns: [] };
    for (let chosenAt = 0; game.winner === undefined; ) {
      const { round, ply, movers } = game;
      if (round !== history.turns.at(-1)?.round) chosenAt = ply;
      addToTurns(history.turns, {
        seat: movers[0],
        from: ply,
        chosenAt,
        round,
        botRound: round,
        isOpening: false,
      });
      history.moves.push(random.pick(rules.moves(game.state)));
      game.play(history.moves.at(-1));
      history.states.push(game.state);
    }
    const wording = { rules, moveText: (move) => JSON.stringify(move), stateText: () => "" };
    return { history, turns: reviewOf(wording, history).turns() };
  }

  it("hold every move once, and each can be read", () => {
    for (const game of [nim, pig(20), kuhnPoker, matchingPennies, coinRow(3)]) {
      for (let seed = 0; seed < 10; seed++) {
        const { history, turns } = turnsOf(game, seed);
        expect(turns.flatMap((turn) => turn.read(turn.played, "en"))).toEqual(
          history.moves.map((move) => JSON.stringify(move)),
        );
      }
    }
  });

  it("end at each roll, and begin before any move that is made at the same time", () => {
    expect(turnsOf(pig(), 1).turns.every(({ played }) => played.length === 1)).toBe(true);
    const [first, second] = turnsOf(matchingPennies, 1).turns;
    expect(second).toMatchObject({ seat: 1, step: 1 });
    expect(second.position()).toBe(first.position());
  });
});
