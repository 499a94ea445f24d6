// The rules of SnakeGo. `npm run check` compares them with the official logic.
import type { Random } from "miracle-kit/game";
import {
  BODY,
  BORDER,
  CELLS,
  cellAt,
  EMPTY,
  emptyBoard,
  enclosedBy,
  isWall,
  SIZE,
  STEPS,
  WALL,
} from "./board.ts";

/** 0 to 3 is a step, as in STEPS. */
export type Move = number;
export const [FIRE, SPLIT] = [4, 5];

export const ROUNDS = 512;
export const MAX_SNAKES = 4;
/** How many rounds an item stays. */
export const ITEM_ROUNDS = 16;
/** The first snakes grow by themselves for so long. */
const GROWTH_ROUNDS = 8;

export interface Snake {
  id: number;
  /** The head first. */
  body: number[];
  /** How much it has yet to grow. */
  bank: number;
  hasGun: boolean;
  hasMoved: boolean;
}

/** All items of a game are known at its start. At most one comes in a round. */
export interface Schedule {
  /** By round: its item's cell or 0, and how much that makes a snake grow, or 0 for a gun. */
  cells: Int16Array;
  growth: Uint8Array;
}

export interface State {
  round: number;
  lastRound: number;
  player: number;
  board: Uint8Array;
  /** By cell, the round in which its latest item came, until that is taken. */
  items: Int16Array;
  schedule: Schedule;
  /** By seat, in the order in which they move. */
  snakes: Snake[][];
  walls: number[];
  nextId: number;
  /** Who took the first item wins a tie. Both are -1 until then. */
  firstTaker: number;
  firstTakenIn: number;
}

export const emptySchedule = (lastRound: number): Schedule => ({
  cells: new Int16Array(Math.max(lastRound, ROUNDS) + 2),
  growth: new Uint8Array(Math.max(lastRound, ROUNDS) + 2),
});

/** Items come in the middle first, and further out as the game goes on. */
export function randomSchedule(random: Random): Schedule {
  const schedule = emptySchedule(ROUNDS);
  for (let round = 1; round <= ROUNDS; round++) {
    if (random.next() > 0.25) continue;
    const margin = Math.max(0, 6 - Math.floor((round - 1) / 20));
    const place = (): number => margin + random.below(SIZE - 2 * margin);
    const recent = schedule.cells.slice(Math.max(0, round - ITEM_ROUNDS), round);
    do schedule.cells[round] = cellAt(place(), place());
    while (recent.includes(schedule.cells[round]));
    const gunShare = round <= 64 ? 1 / 6 : round <= 384 ? 2 / 7 : 3 / 7;
    schedule.growth[round] = random.next() < gunShare ? 0 : 1 + random.below(5);
  }
  return schedule;
}

export function start(schedule: Schedule, lastRound = ROUNDS): State {
  const heads = [cellAt(0, SIZE - 1), cellAt(SIZE - 1, 0)];
  const board = emptyBoard();
  for (const seat of [0, 1]) board[heads[seat]] = BODY + seat;
  const snakes = heads.map((head, id) => [{ id, body: [head], bank: 0, hasGun: false, hasMoved: false }]);
  const items = new Int16Array(CELLS);
  const firstItem = { firstTaker: -1, firstTakenIn: -1 };
  const state = {
    round: 1,
    lastRound,
    player: 0,
    board,
    items,
    schedule,
    snakes,
    walls: [0, 0],
    nextId: 2,
    ...firstItem,
  };
  placeItem(state);
  return state;
}

export const copy = (state: State): State => ({
  ...state,
  board: state.board.slice(),
  items: state.items.slice(),
  snakes: state.snakes.map((side) => side.map((snake) => ({ ...snake, body: snake.body.slice() }))),
  walls: state.walls.slice(),
});

export const roundsLeft = ({ round, lastRound }: State): number => lastRound + 1 - round;
const isWaiting = (snake: Snake): boolean => !snake.hasMoved;
export const snakeToMove = (state: State): Snake => state.snakes[state.player].find(isWaiting) as Snake;
export const hasItem = ({ items, round }: State, cell: number): boolean =>
  items[cell] > 0 && round - items[cell] < ITEM_ROUNDS;
const growsByItself = (state: State, snake: Snake): boolean => state.round <= GROWTH_ROUNDS && snake.id < 2;
export const willGrow = (state: State, snake: Snake): boolean =>
  snake.bank > 0 || growsByItself(state, snake);

export function moves(state: State): Move[] {
  const snake = snakeToMove(state);
  const { body } = snake;
  const mayTurnBack = body.length === 1 || (body.length === 2 && !willGrow(state, snake));
  const legal = [0, 1, 2, 3].filter((move) => mayTurnBack || body[0] + STEPS[move] !== body[1]);
  if (body.length > 1 && snake.hasGun) legal.push(FIRE);
  if (body.length > 1 && state.snakes[state.player].length < MAX_SNAKES) legal.push(SPLIT);
  return legal;
}

/** The cells that become walls if a snake steps to `cell`. There are none unless it meets its own body there. */
export function claimedBy(state: State, snake: Snake, cell: number): number[] {
  const at = snake.body.indexOf(cell);
  const hasLeft = at === snake.body.length - 1 && !willGrow(state, snake);
  return at < 0 || hasLeft ? [] : enclosedBy(snake.body.slice(0, at + 1));
}

function takeItem(state: State, snake: Snake, seat: number, cell: number): void {
  const growth = state.schedule.growth[state.items[cell]];
  snake.bank += growth;
  snake.hasGun ||= growth === 0;
  state.items[cell] = 0;
  if (state.firstTaker < 0 || (state.firstTakenIn === state.round && state.firstTaker === 0))
    [state.firstTaker, state.firstTakenIn] = [seat, state.round];
}

const snakeOn = (state: State, cell: number): Snake =>
  state.snakes[state.board[cell] - BODY].find(({ body }) => body.includes(cell)) as Snake;

function placeItem(state: State): void {
  const cell = state.schedule.cells[state.round];
  if (cell === 0) return;
  state.items[cell] = state.round;
  if (state.board[cell] >= BODY) takeItem(state, snakeOn(state, cell), state.board[cell] - BODY, cell);
}

function remove(state: State, snake: Snake, seat: number): void {
  for (const cell of snake.body) state.board[cell] = EMPTY;
  state.snakes[seat].splice(state.snakes[seat].indexOf(snake), 1);
}

function setCell(state: State, cell: number, content: number): void {
  if (isWall(state.board[cell])) state.walls[state.board[cell] - WALL]--;
  if (isWall(content)) state.walls[content - WALL]++;
  state.board[cell] = content;
}

function step(state: State, snake: Snake, cell: number): void {
  const { board, player } = state;
  const { body } = snake;
  const grows = willGrow(state, snake);
  const isFree = board[cell] === EMPTY || (!grows && cell === body[body.length - 1]);
  if (!isFree) {
    const claimed = claimedBy(state, snake, cell);
    remove(state, snake, player);
    for (const inside of claimed) {
      if (board[inside] >= BODY) remove(state, snakeOn(state, inside), board[inside] - BODY);
      setCell(state, inside, WALL + player);
    }
    return;
  }
  if (!grows) board[body.pop() as number] = EMPTY;
  else if (!growsByItself(state, snake)) snake.bank--;
  body.unshift(cell);
  board[cell] = BODY + player;
  if (hasItem(state, cell)) takeItem(state, snake, player, cell);
}

/** How many of a seat's walls a shot would clear. */
export function wallsAhead({ board }: State, { body }: Snake, seat: number): number {
  if (body.length < 2) return 0;
  let count = 0;
  for (let cell = body[0]; board[cell] !== BORDER; cell += body[0] - body[1])
    if (board[cell] === WALL + seat) count++;
  return count;
}

/** Clears all walls in the line ahead of the snake. */
function fire(state: State, snake: Snake): void {
  const [head, neck] = snake.body;
  snake.hasGun = false;
  for (let cell = head; state.board[cell] !== BORDER; cell += head - neck)
    if (isWall(state.board[cell])) setCell(state, cell, EMPTY);
}

/** The back half becomes a snake that faces the other way, and takes the growth to come. */
function split(state: State, snake: Snake): void {
  const side = state.snakes[state.player];
  const body = snake.body.splice(Math.ceil(snake.body.length / 2)).reverse();
  side.splice(side.indexOf(snake) + 1, 0, {
    id: state.nextId++,
    body,
    bank: snake.bank,
    hasGun: false,
    hasMoved: true,
  });
  snake.bank = 0;
}

export const isOver = ({ round, lastRound, snakes }: State): boolean =>
  round > lastRound || snakes[0].length + snakes[1].length === 0;

export function play(state: State, move: Move): State {
  const snake = snakeToMove(state);
  if (move === FIRE) fire(state, snake);
  else if (move === SPLIT) split(state, snake);
  else step(state, snake, snake.body[0] + STEPS[move]);
  return endMove(state, snake);
}

export function endMove(state: State, snake: Snake): State {
  snake.hasMoved = true;
  // A side with no snakes is skipped.
  while (!isOver(state) && !state.snakes[state.player].some(isWaiting)) {
    for (const moved of state.snakes[state.player]) moved.hasMoved = false;
    state.player = 1 - state.player;
    if (state.player === 0 && ++state.round <= state.lastRound) placeItem(state);
  }
  return state;
}

/** Two points for each wall and each cell of a snake. */
export const scores = ({ walls, snakes, firstTaker }: State): number[] =>
  snakes.map(
    (side, seat) =>
      2 * side.reduce((sum, { body }) => sum + body.length, walls[seat]) + Number(firstTaker === seat),
  );

export function winner(state: State): number | undefined {
  if (!isOver(state)) return undefined;
  const [first, second] = scores(state);
  return first >= second ? 0 : 1;
}
