import { Random } from "../../src/search/random.ts";
import type { Game } from "../games/game.ts";
import type { Contestant } from "./player.ts";

/** So that the games differ, and a game that is won by the first move is not always so. */
const RANDOM_MOVES = 2;

export interface Side {
  readonly contestant: Contestant;
  readonly moveMs: number;
}

/** The first side's score in one game, from 0 to 1. Games 2n and 2n + 1 have the same start, with the seats swapped. */
export async function playGame(game: Game, sides: readonly Side[], number: number): Promise<number> {
  const random = new Random(number >> 1);
  const players = sides.map(({ contestant }, index) =>
    contestant(game, new Random(1e6 + 2 * number + index)),
  );
  let state = game.start(random);
  for (let played = 0; ; played++) {
    const winner = game.winner(state);
    if (winner !== undefined) return winner === "draw" ? 0.5 : winner === number % 2 ? 1 : 0;
    const moves = game.moves(state);
    const index = game.player(state) ^ (number % 2);
    let move: unknown;
    if (played < RANDOM_MOVES) move = random.pick(moves);
    else if (moves.length === 1) move = moves[0];
    else move = await players[index](state, performance.now() + sides[index].moveMs);
    state = game.play(state, move, random);
  }
}
