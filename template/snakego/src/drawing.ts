import type { Canvas, Cell } from "miracle-kit/game";
import { CELLS, isWall, SIZE, STEPS, WALL, X, Y } from "./board.ts";
import { FIRE, hasItem, isOver, type Move, type State, scores, snakeToMove } from "./rules.ts";

/** Items are shown so many rounds before they come. */
const PREVIEW_ROUNDS = 8;
const MOVES = [
  { en: "right", zh: "向右" },
  { en: "up", zh: "向上" },
  { en: "left", zh: "向左" },
  { en: "down", zh: "向下" },
  { en: "fire", zh: "发射" },
  { en: "split", zh: "分裂" },
];

const place = (cell: number): Cell => [X[cell], Y[cell]];

export const describe = (move: Move): { en: string; zh: string } => MOVES[move];

/** A step is made by a click on the next cell. The other moves are buttons. */
export const cells = (move: Move, state: State): Cell[] =>
  move < FIRE ? [place(snakeToMove(state).body[0] + STEPS[move])] : [];

export function draw(canvas: Canvas, state: State): void {
  const { board, schedule, round } = state;
  const drawItem = (comesIn: number, faint: boolean): void => {
    const growth = schedule.growth[comesIn];
    const style = { color: growth ? "#3a9d5d" : "#c98a1b", size: 0.8, text: growth || "!", faint };
    if (schedule.cells[comesIn]) canvas.diamond(place(schedule.cells[comesIn]), style);
  };
  canvas.squares(SIZE, SIZE, { yUp: true });
  for (let cell = 0; cell < CELLS; cell++) {
    if (isWall(board[cell])) canvas.fill(place(cell), { seat: board[cell] - WALL });
    if (hasItem(state, cell)) drawItem(state.items[cell], false);
  }
  for (let ahead = 1; ahead <= PREVIEW_ROUNDS; ahead++) drawItem(round + ahead, true);
  const next = isOver(state) ? undefined : snakeToMove(state);
  for (const [seat, side] of state.snakes.entries()) {
    for (const snake of side) {
      const text = (snake.hasGun ? "!" : "") + (snake.bank || "");
      canvas.line(snake.body.map(place), { seat, size: 0.45 });
      canvas.disc(place(snake.body[0]), { seat, text, size: snake === next ? 1 : 0.75 });
    }
    canvas.stat(seat, { en: "score", zh: "得分" }, scores(state)[seat]);
    canvas.stat(seat, { en: "walls", zh: "墙" }, state.walls[seat]);
  }
}
