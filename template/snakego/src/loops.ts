// The loops that a snake could close from where it is.
import { BODY, isWall, ROW, STEPS, X, Y } from "./board.ts";
import { MAX_SNAKES, roundsLeft, type Snake, type State } from "./rules.ts";
import { NOBODY, owners, steps } from "./territory.ts";

/** The part of a loop that is lost for each step until it is closed. */
const DELAY = 0.02;

/** By slot, in walls: the best loop within the snake's own territory, and the best that no wall is in the way of. */
export const loops = Array.from({ length: 2 * MAX_SNAKES }, () => ({ sure: 0.5, hoped: 0.5, steps: 0 }));

/** How many steps a snake needs to meet a cell of its body, through its own territory. */
function stepsToMeet(board: Uint8Array, cell: number, slot: number): number {
  let least = NOBODY;
  for (let side = 0; side < 4; side++) {
    const next = cell + STEPS[side];
    if (owners[next] === slot && (board[next] < BODY || steps[next] === 0))
      least = Math.min(least, steps[next] + 1);
  }
  return least;
}

function isClear(board: Uint8Array, from: number, to: number): boolean {
  const step = Math.sign(to - from) * (Y[from] === Y[to] ? 1 : ROW);
  for (let cell = from; cell !== to; cell += step) if (isWall(board[cell + step])) return false;
  return true;
}

export function findLoops(state: State, { body, bank }: Snake, slot: number): void {
  const { board } = state;
  const best = loops[slot];
  const head = body[0];
  best.sure = best.hoped = best.steps = 0;
  for (let at = 2, doubleArea = 0; at < body.length; at++) {
    const cell = body[at];
    const dx = X[cell] - X[head];
    const dy = Y[cell] - Y[head];
    doubleArea += (X[body[at - 1]] - X[head]) * dy - dx * (Y[body[at - 1]] - Y[head]);
    // The cell must still be part of the snake when the head gets there.
    const most = Math.min(body.length - at + bank - 1, roundsLeft(state));
    const straight = Math.abs(dx) + Math.abs(dy);
    if (doubleArea === 0 || straight > most) continue;
    // By Pick's theorem, if the head goes round the outer corner.
    const walls = (Math.abs(doubleArea) + Math.abs(dx * dy) + at + straight) / 2 + 1;
    const value = walls * (1 - DELAY * straight);
    if (value <= best.sure) continue;
    const corner = doubleArea * dx * dy > 0 ? head + dy * ROW : head + dx;
    const isOpen = isClear(board, head, corner) && isClear(board, corner, cell);
    const needed = stepsToMeet(board, cell, slot);
    if (needed <= most)
      best.sure = Math.max(best.sure, (isOpen ? walls : walls - Math.abs(dx * dy)) * (1 - DELAY * needed));
    if (!isOpen || value <= best.hoped) continue;
    best.hoped = value;
    best.steps = straight;
  }
}
