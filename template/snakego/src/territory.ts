// Which snake gets to each cell first: a breadth-first search from all heads at once.
import { CELLS, STEPS } from "./board.ts";
import { MAX_SNAKES, type State } from "./rules.ts";

export const NOBODY = 255;

/** A number for each snake of both sides. */
export const slotOf = (seat: number, index: number): number => seat * MAX_SNAKES + index;

/** For each cell, the slot of the snake that gets there first. */
export const owners = new Uint8Array(CELLS);
/** How many steps the owner needs. */
export const steps = new Uint8Array(CELLS);
/** By slot, how many cells a snake owns. */
export const rooms = new Int32Array(2 * MAX_SNAKES);

/** For a cell of a body: whose it is, and in how many steps the tail has passed. */
export const coveredBy = new Uint8Array(CELLS);
export const coveredFor = new Uint8Array(CELLS);

const freeIn = new Uint8Array(CELLS);
const queue = new Int16Array(CELLS);

/** Fills the lists above. A body is in the way only until its tail has passed. */
export function findTerritory({ board, snakes, player }: State): void {
  freeIn.set(board);
  owners.fill(NOBODY);
  rooms.fill(0);
  // In the order in which they move next, since that wins a tie.
  let count = 0;
  for (let turn = 0; turn < 3; turn++) {
    const seat = (player + turn) % 2;
    for (let index = 0; index < snakes[seat].length; index++) {
      const snake = snakes[seat][index];
      if (snake.hasMoved !== (turn === 2)) continue;
      const { body, bank } = snake;
      const slot = slotOf(seat, index);
      for (let at = 0; at < body.length; at++) {
        coveredBy[body[at]] = slot;
        coveredFor[body[at]] = body.length - at + bank;
        if (at > 0) freeIn[body[at]] = coveredFor[body[at]];
      }
      owners[body[0]] = slot;
      steps[body[0]] = 0;
      queue[count++] = body[0];
    }
  }
  for (let at = 0; at < count; at++) {
    const cell = queue[at];
    const slot = owners[cell];
    const distance = steps[cell] + 1;
    for (let side = 0; side < 4; side++) {
      const next = cell + STEPS[side];
      if (freeIn[next] > distance) continue;
      freeIn[next] = NOBODY;
      owners[next] = slot;
      steps[next] = distance;
      queue[count++] = next;
      rooms[slot]++;
    }
  }
}
