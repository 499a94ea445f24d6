// How good a state is, in walls.
import { distance, X, Y } from "./board.ts";
import { weights } from "./parameters.ts";
import { ITEM_ROUNDS, type Snake, type State } from "./rules.ts";

/** Items that come later than this are not yet raced for. */
const LOOKAHEAD_ROUNDS = 20;
/** In the last rounds, what a snake might still do is worth less and less. */
const ENDGAME_ROUNDS = 30;

/** From 1 for most of the game down to 0 at its end. */
export const promise = ({ round, lastRound }: State): number =>
  Math.min(1, (lastRound + 1 - round) / ENDGAME_ROUNDS);
export const lengthValue = (state: State): number => 1 + (weights.length - 1) * promise(state);

/** The most walls that a snake makes by going straight for a cell of its own body, less a part for each step. */
export function bestLoop({ body, bank }: Snake, roundsLeft: number): { walls: number; cell: number } {
  const head = body[0];
  const best = { walls: 0, cell: 0 };
  let doubleArea = 0;
  for (let at = 1; at < body.length; at++) {
    const [last, cell] = [body[at - 1], body[at]];
    const [dx, dy] = [X[cell] - X[head], Y[cell] - Y[head]];
    doubleArea += (X[last] - X[head]) * dy - dx * (Y[last] - Y[head]);
    const steps = Math.abs(dx) + Math.abs(dy);
    // The cell must still be part of the snake when the head gets there.
    if (steps >= body.length - at + bank || steps > roundsLeft || doubleArea === 0) continue;
    const walls = (Math.abs(doubleArea) + Math.abs(dx * dy) + at + steps) / 2 + 1;
    const value = walls * (1 - weights.loopDelay * (steps - 1));
    if (value <= best.walls) continue;
    best.walls = value;
    best.cell = cell;
  }
  return best;
}

/** The cell of the item of a round, if that is still to be had. Otherwise 0. */
export function itemCell({ schedule, round, items, lastRound }: State, comesIn: number): number {
  const cell = comesIn > 0 && comesIn <= lastRound ? schedule.cells[comesIn] : 0;
  return comesIn > round || items[cell] === comesIn ? cell : 0;
}

export const itemValue = (state: State, comesIn: number): number =>
  state.schedule.growth[comesIn] * lengthValue(state) || weights.gun;

function nearest(snakes: readonly Snake[], cell: number): number {
  let least = Infinity;
  for (const { body } of snakes) least = Math.min(least, distance(body[0], cell));
  return least;
}

/** How much more of the items seat 0 is first to reach. */
function raceLead(state: State): number {
  const { round, snakes, board } = state;
  let lead = 0;
  for (let comesIn = round - ITEM_ROUNDS + 1; comesIn <= round + LOOKAHEAD_ROUNDS; comesIn++) {
    const cell = itemCell(state, comesIn);
    if (cell === 0 || (board[cell] > 0 && board[cell] < 4)) continue;
    const [first, second] = [nearest(snakes[0], cell), nearest(snakes[1], cell)];
    const steps = Math.min(first, second);
    if (round + steps >= comesIn + ITEM_ROUNDS) continue;
    const edge = Math.max(-1, Math.min(1, (second - first) / 3));
    lead += (edge * itemValue(state, comesIn)) / (1 + 0.04 * Math.max(steps, comesIn - round));
  }
  return lead;
}

function worth(state: State, seat: number): number {
  const side = state.snakes[seat];
  const roundsLeft = state.lastRound + 1 - state.round;
  if (side.length === 0) return state.walls[seat];
  let sum =
    state.walls[seat] +
    weights.alive * (roundsLeft - 1) +
    weights.snakes * promise(state) * Math.log2(side.length);
  for (const snake of side) {
    const asSnake = (snake.body.length + Math.min(snake.bank, roundsLeft)) * lengthValue(state);
    // The last snake is not free to become a wall.
    const asLoop = side.length > 1 || promise(state) < 1 ? bestLoop(snake, roundsLeft).walls : 0;
    sum += Math.max(asSnake, (asSnake + asLoop) / 2) + (snake.hasGun ? weights.gun * promise(state) : 0);
  }
  return sum;
}

export function evaluate(state: State): number[] {
  const lead = worth(state, 0) - worth(state, 1) + weights.race * raceLead(state);
  return [lead, -lead];
}
