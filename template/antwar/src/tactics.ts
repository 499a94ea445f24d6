// Simple play for the kit's own tools. The bot does not use it.
import type { Random } from "miracle-kit/game";
import { BASES, distance } from "./board.ts";
import { END, type Move, moves } from "./rules.ts";
import type { State } from "./state.ts";

/** For `analyse`: turns of one operation or none. Super weapons have too many places to try them all. */
export const plans = (state: State): Move[][] =>
  moves(state).flatMap((move) => (move.kind === "weapon" ? [] : [move === END ? [END] : [move, END]]));

/** For `check`, whose random moves would never pay for the best towers: build one near the base, then upgrade. */
export function playout(state: State, random: Random): Move {
  const { towers } = state.sides[state.player];
  const isNear = (cell: number): boolean => distance(cell, BASES[state.player]) <= 2;
  const wanted = moves(state).filter(
    (move) =>
      move.kind === "upgrade" ||
      move.kind === "armour" ||
      (move.kind === "build" && towers.length === 0 && isNear(move.cell)),
  );
  return wanted.length > 0 ? random.pick(wanted) : END;
}
