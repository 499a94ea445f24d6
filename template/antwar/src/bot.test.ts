import { playGame, Random } from "miracle-kit/game";
import { expect, test } from "vitest";
import { cellAt, SITES } from "./board.ts";
import { think } from "./bot.ts";
import game from "./game.ts";
import { END, type Move, play, scores } from "./rules.ts";
import { obey, type Schedule } from "./schedule.ts";
import { BASE_HP, start } from "./state.ts";
import { typeOf } from "./units.ts";

test("the bot keeps its base whole, and a random player does not", () => {
  const [own, other] = scores(playGame(game, [think, "random"], { nodes: 100, maxRounds: 80 }).state);
  expect(own).toBe(BASE_HP);
  expect(other).toBeLessThan(BASE_HP);
});

test("an order sells a tower step by step to reach another type", () => {
  const state = start(1n);
  const [cell] = SITES[0];
  state.sides[0].coins = 500;
  let schedule: Schedule = [
    { round: 0, cell, type: typeOf(1) },
    { round: 3, cell, type: typeOf(21) },
  ];
  const played: Move[] = [];
  while (schedule.length > 0) {
    schedule = obey(state, schedule, played);
    play(play(state, END), END);
  }
  expect(played.map(({ kind }) => kind)).toEqual(["build", "upgrade", "downgrade", "upgrade", "upgrade"]);
  expect(state.sides[0].towers).toMatchObject([{ cell, type: typeOf(21) }]);
});

test("when it is behind and the enemy has no coins, it strikes at the enemy's one tower", () => {
  const state = start(1n);
  state.sides[1].coins = 75;
  const tower = cellAt(14, 9);
  for (const move of [END, { kind: "build", cell: tower }, END, END] as Move[]) play(state, move);
  play(state, { kind: "upgrade", cell: tower, type: typeOf(2) });
  while (state.round < 14) play(state, END);
  Object.assign(state.sides[0], { hp: 40, coins: 350 });
  state.sides[1].coins = 0;
  const random = new Random(1);
  const limits = () => ({ deadline: Infinity, nodes: 200, random, seat: 0, wholeTurn: true }) as const;
  const { move } = think(state, { seat: 0, round: state.round, random, limits });
  expect(move).toMatchObject({ kind: "weapon" });
});
