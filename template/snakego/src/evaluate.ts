// How good a state is, in walls.
import { BODY, STEPS, X, Y } from "./board.ts";
import { weights } from "./parameters.ts";
import { ITEM_ROUNDS, MAX_SNAKES, type Snake, type State } from "./rules.ts";
import { findTerritory, NOBODY, owners, rooms, steps } from "./territory.ts";

/** Items that come later than this are not yet raced for. */
const LOOKAHEAD_ROUNDS = 30;

const roundsLeft = ({ round, lastRound }: State): number => lastRound + 1 - round;
/** What a snake might still do: 1 for most of the game, and down to 0 at its end. */
const promise = (state: State): number => Math.min(1, roundsLeft(state) / weights.endgame);
const lengthValue = (state: State): number => 1 + (weights.length - 1) * promise(state);
const gunValue = (state: State, seat: number): number =>
  (weights.gun + weights.gunPerWall * state.walls[1 - seat]) * promise(state);

/** How many steps a snake needs to meet a cell of its body, through its own territory. */
function stepsToMeet(state: State, cell: number, slot: number): number {
  let least = NOBODY;
  for (let side = 0; side < 4; side++) {
    const next = cell + STEPS[side];
    if (owners[next] === slot && (state.board[next] < BODY || steps[next] === 0))
      least = Math.min(least, steps[next] + 1);
  }
  return least;
}

/** The most walls that a snake can make by closing a loop, less a part for each step. */
function bestLoop(state: State, { body, bank }: Snake, slot: number): number {
  const headX = X[body[0]];
  const headY = Y[body[0]];
  let best = 0;
  let doubleArea = 0;
  for (let at = 2; at < body.length; at++) {
    const dx = X[body[at]] - headX;
    const dy = Y[body[at]] - headY;
    doubleArea += (X[body[at - 1]] - headX) * dy - dx * (Y[body[at - 1]] - headY);
    // The cell must still be part of the snake when the head gets there.
    const most = Math.min(body.length - at + bank - 1, roundsLeft(state));
    if (doubleArea === 0 || Math.abs(dx) + Math.abs(dy) > most) continue;
    const needed = stepsToMeet(state, body[at], slot);
    if (needed > most) continue;
    // By Pick's theorem.
    const walls = (Math.abs(doubleArea) + Math.abs(dx * dy) + at + needed) / 2 + 1;
    best = Math.max(best, walls * (1 - weights.loopDelay * needed));
  }
  return best;
}

function snakeValue(state: State, snake: Snake, seat: number, slot: number): number {
  const count = state.snakes[seat].length;
  const whole = (snake.body.length + Math.min(snake.bank, roundsLeft(state))) * lengthValue(state);
  const loop = bestLoop(state, snake, slot);
  const danger = (weights.room / (weights.room + rooms[slot])) * Math.min(1, (roundsLeft(state) - 1) / 6);
  // A snake that is shut in can still close its loop, or save its back half if the side has a place for it.
  const saved = Math.max(loop, count < MAX_SNAKES ? whole * weights.rescue : 0);
  const gun = snake.hasGun ? gunValue(state, seat) : 0;
  const loss = Math.max(0, whole - saved) + weights.trapped * promise(state) + gun / 2;
  return whole + gun + weights.loop * Math.max(0, loop - whole) + weights.shape * loop * promise(state) - danger * loss +
    weights.territory * promise(state) * rooms[slot];
}

function sideValue(state: State, seat: number): number {
  const side = state.snakes[seat];
  if (side.length === 0) return state.walls[seat] - weights.alive * roundsLeft(state);
  let sum = state.walls[seat];
  let length = 0;
  for (let index = 0; index < side.length; index++) {
    sum += snakeValue(state, side[index], seat, seat * MAX_SNAKES + index);
    length += side[index].body.length + side[index].bank;
  }
  const future = Math.min(1, roundsLeft(state) / 100);
  return sum - future * (weights.snakes / side.length + weights.reserve / (length + 2));
}

/** How much more of the items seat 0 is first to reach. */
function raceLead(state: State, untilRound: number): number {
  const { round, schedule, items, snakes } = state;
  let lead = 0;
  for (let comesIn = Math.max(1, round - ITEM_ROUNDS + 1); comesIn <= untilRound; comesIn++) {
    const cell = schedule.cells[comesIn];
    if (cell === 0 || owners[cell] === NOBODY || (comesIn <= round && items[cell] !== comesIn)) continue;
    const slot = owners[cell];
    const arrival = round + steps[cell];
    if (arrival >= comesIn + ITEM_ROUNDS || arrival > state.lastRound) continue;
    const seat = slot < MAX_SNAKES ? 0 : 1;
    const gun = gunValue(state, seat) * (snakes[seat][slot % MAX_SNAKES].hasGun ? weights.secondGun : 1);
    const value = schedule.growth[comesIn] * lengthValue(state) || gun;
    const delay = weights.stepDelay * steps[cell] + weights.waitDelay * Math.max(0, comesIn - arrival);
    lead += ((seat === 0 ? 1 : -1) * value) / (1 + delay);
  }
  return weights.race * lead;
}

/** For the player to move. A search gives the round in which it began, so that all its lines count the same items. */
export function evaluate(state: State, fromRound = state.round): number {
  findTerritory(state);
  const race = raceLead(state, Math.min(state.lastRound, fromRound + LOOKAHEAD_ROUNDS));
  const lead = sideValue(state, 0) - sideValue(state, 1) + race;
  return state.player === 0 ? lead : -lead;
}
