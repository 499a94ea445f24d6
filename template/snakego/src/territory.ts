// Which snake gets to each cell first: a breadth-first search from all heads at once.
import { CELLS, ROW } from "./board.ts";
import { MAX_SNAKES, type Snake, type State } from "./rules.ts";

export const NOBODY = 255;

/** A snake's slot is its place in its side, after MAX_SNAKES for seat 1. */
export const owners = new Uint8Array(CELLS);
/** How many steps the owner needs. */
export const steps = new Uint8Array(CELLS);
/** By slot, how many cells a snake owns. */
export const rooms = new Int32Array(2 * MAX_SNAKES);

const freeIn = new Uint8Array(CELLS);
const queue = new Int16Array(2 * CELLS);

function addHead({ body }: Snake, slot: number, count: number): number {
  owners[body[0]] = slot;
  steps[body[0]] = 0;
  queue[count] = body[0];
  return count + 1;
}

function reach(cell: number, slot: number, distance: number, count: number): number {
  if (freeIn[cell] > distance) return count;
  freeIn[cell] = NOBODY;
  owners[cell] = slot;
  steps[cell] = distance;
  queue[count] = cell;
  return count + 1;
}

/** Fills the three lists above. A body is in the way only until its tail has passed. */
export function findTerritory({ board, snakes, player }: State): void {
  freeIn.set(board);
  owners.fill(NOBODY);
  for (let slot = 0; slot < rooms.length; slot++) rooms[slot] = 0;
  // In the order in which they move next, since that wins a tie.
  let count = 0;
  for (let turn = 0; turn < 3; turn++) {
    const seat = (player + turn) % 2;
    for (let index = 0; index < snakes[seat].length; index++) {
      const snake = snakes[seat][index];
      if (snake.hasMoved !== (turn === 2)) continue;
      const { body, bank } = snake;
      for (let at = 1; at < body.length; at++) freeIn[body[at]] = body.length - at + bank;
      count = addHead(snake, seat * MAX_SNAKES + index, count);
    }
  }
  for (let at = 0; at < count; at++) {
    const cell = queue[at];
    const slot = owners[cell];
    const distance = steps[cell] + 1;
    const before = count;
    count = reach(cell + 1, slot, distance, count);
    count = reach(cell - 1, slot, distance, count);
    count = reach(cell + ROW, slot, distance, count);
    count = reach(cell - ROW, slot, distance, count);
    rooms[slot] += count - before;
  }
}
