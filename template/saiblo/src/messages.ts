// CHANGE: what your game's messages look like. README.md lists the reads.
import type { Player, Reader } from "miracle-kit/saiblo";
import type { Move, State } from "./rules.ts";

/** The first line is your seat. */
export function readSeat(game: Reader): number {
  return game.readNumbers()[0];
}

/** Before each move comes a line with the player to move, then the stones in each pit. */
export function readState(game: Reader): State {
  const [player, ...pits] = game.readNumbers();
  return { player: player as Player, pits };
}

/** After the opponent's move comes a line with the pit that it chose. */
export function readMove(game: Reader): Move {
  return game.readNumbers()[0];
}

export function writeMove(pit: Move): string {
  return String(pit);
}
