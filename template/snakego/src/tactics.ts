// Which moves the search tries, and how it plays on from where its tree ends.
import type { Random } from "miracle-kit/game";
import { BODY, BORDER, distance, EMPTY, isWall, STEPS, WALL } from "./board.ts";
import { bestLoop, itemCell, itemValue, lengthValue, promise } from "./evaluate.ts";
import { weights } from "./parameters.ts";
import {
  claimedBy,
  FIRE,
  ITEM_ROUNDS,
  MAX_SNAKES,
  type Move,
  moves,
  type Snake,
  SPLIT,
  type State,
  snakeToMove,
  willGrow,
} from "./rules.ts";

/** How many moves a play-out makes, of all snakes together. */
export const HORIZON = 20;
const TARGET_ROUNDS = 16;

const isFree = (state: State, snake: Snake, cell: number): boolean =>
  state.board[cell] === EMPTY || (cell === snake.body[snake.body.length - 1] && !willGrow(state, snake));

/** How much a step to `cell` changes the lead in cells, if it closes a loop. */
function loopGain(state: State, snake: Snake, cell: number): number {
  const { board, player } = state;
  if (board[cell] !== BODY + player || cell === snake.body[1]) return 0;
  let gain = 0;
  for (const inside of claimedBy(state, snake, cell)) {
    if (board[inside] === WALL + 1 - player) gain += 2;
    else if (board[inside] === BODY + 1 - player) gain += 4;
    else if (board[inside] !== WALL + player) gain += 1;
  }
  return gain;
}

function fireGain({ board, player }: State, { body: [head, neck] }: Snake): number {
  let gain = 0;
  for (let cell = head; board[cell] !== BORDER; cell += head - neck)
    if (isWall(board[cell])) gain += board[cell] === WALL + player ? -1 : 1;
  return gain;
}

/** The moves that are worth a thought. A snake that is shut in gets all. */
export function plans(state: State): Move[][] {
  const snake = snakeToMove(state);
  const { body, bank } = snake;
  const legal = moves(state);
  const isShutIn = !legal.some((move) => move < FIRE && isFree(state, snake, body[0] + STEPS[move]));
  const sensible = legal.filter((move) => {
    if (move === SPLIT) return 2 * (body.length + bank) >= weights.splitLength * promise(state);
    if (move === FIRE) return fireGain(state, snake) > 0;
    const cell = body[0] + STEPS[move];
    return isFree(state, snake, cell) || loopGain(state, snake, cell) > body.length;
  });
  return (isShutIn ? legal : sensible).map((move) => [move]);
}

/** The item that pays this snake best for its steps, of those that no other snake of its side is nearer to. Otherwise 0. */
function targetOf(state: State, snake: Snake): number {
  const { round, board } = state;
  let [target, best] = [0, 0];
  for (let comesIn = round - ITEM_ROUNDS + 1; comesIn <= round + TARGET_ROUNDS; comesIn++) {
    const cell = itemCell(state, comesIn);
    if (cell === 0 || isWall(board[cell])) continue;
    const steps = distance(snake.body[0], cell);
    const value = itemValue(state, comesIn) / (2 + Math.max(steps, comesIn - round));
    if (value <= best || round + steps > comesIn + ITEM_ROUNDS) continue;
    if (state.snakes[state.player].every(({ body }) => distance(body[0], cell) >= steps))
      [target, best] = [cell, value];
  }
  return target;
}

export function playout(state: State, random: Random): Move {
  const { board, player } = state;
  const snake = snakeToMove(state);
  const { body } = snake;
  const count = state.snakes[player].length;
  const mayShoot = snake.hasGun && body.length > 1;
  const maySplit = count < MAX_SNAKES && body.length > 1;
  if (
    maySplit &&
    body.length + snake.bank >= weights.splitLength &&
    promise(state) === 1 &&
    random.below(3) === 0
  )
    return SPLIT;
  if (mayShoot && fireGain(state, snake) >= weights.fireGain * promise(state) + 0.5) return FIRE;

  const asSnake =
    (body.length + snake.bank * promise(state)) * lengthValue(state) +
    (count > 1 ? 2 : 100) * (promise(state) - 0.03);
  const loop = bestLoop(snake, state.lastRound + 1 - state.round);
  const target = loop.walls > asSnake ? loop.cell : targetOf(state, snake);
  let [choice, best] = [-1, -Infinity];
  for (let move = 0; move < FIRE; move++) {
    const cell = body[0] + STEPS[move];
    let value: number;
    if (isFree(state, snake, cell)) {
      let exits = 0;
      for (const step of STEPS) if (board[cell + step] === EMPTY) exits++;
      const isNearer = target > 0 && distance(cell, target) < distance(body[0], target);
      value = 1.5 * random.next() + (isNearer ? 1.2 : 0) + (exits === 0 ? -3 : 0.2 * exits);
    } else if (cell === body[1]) continue;
    else {
      const gain = loopGain(state, snake, cell);
      value = gain > asSnake ? 10 + gain : gain - 100;
    }
    if (value > best) [choice, best] = [move, value];
  }
  // A snake that is shut in saves what it can.
  if (best < -10 && maySplit) return SPLIT;
  if (best < -10 && mayShoot && isWall(board[2 * body[0] - body[1]])) return FIRE;
  return choice;
}
