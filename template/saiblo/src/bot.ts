import { type Connection, search } from "miracle-kit/saiblo";
import { readMove, readSeat, readState, writeMove } from "./messages.ts";
import { legalMoves, rules } from "./rules.ts";

/** Longer is stronger. The kit always stops before the time limit. */
const THINK_MS = 50;

/** Plays one game. Each read waits for the logic, and the program ends when the game does. */
export function play(game: Connection): void {
  // CHANGE: read and send in the order that your game's manual gives.
  const seat = readSeat(game);
  for (;;) {
    const state = readState(game);
    if (state.player === seat) {
      // CHANGE: how to choose a move, and a safe move to play if that throws.
      const think = () => search(rules, state, game.limits(THINK_MS)).move;
      const safeMove = legalMoves(state)[0];
      game.send(writeMove(game.decide(think, safeMove)));
    } else {
      readMove(game);
    }
  }
}
