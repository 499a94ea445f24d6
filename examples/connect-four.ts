import type { Player, Rules } from "miracle-kit/search";
import type { Display } from "./terminal.ts";

const COLUMNS = 7;
const ROWS = 6;
const EMPTY = 0;
const CENTRE_FIRST = [3, 2, 4, 1, 5, 0, 6];

export interface Board {
  /** Row by row from the bottom: EMPTY, or a player's disc. */
  readonly cells: number[];
  discs: number;
  winner: Player | undefined;
  /** Different for every position: each column takes 7 bits. */
  key: number;
}

const toMove = (board: Board): Player => (board.discs % 2) as Player;
/** Chosen so that the sum of four cells tells how many discs each player has there. */
const discOf = (player: Player): number => (player === 0 ? 1 : 5);
const cellAt = (column: number, row: number): number => row * COLUMNS + column;
const CELLS = Array.from({ length: COLUMNS * ROWS }, (_, cell) => cell);
const KEY_BITS = CELLS.map((cell) => 2 ** ((cell % COLUMNS) * 7 + Math.floor(cell / COLUMNS)));

/** The 69 ways to get four in a row. */
const FOURS = CELLS.flatMap((cell) => {
  const [column, row] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
  return [
    [1, 0],
    [0, 1],
    [1, 1],
    [-1, 1],
  ]
    .filter(([right, up]) => column + 3 * right >= 0 && column + 3 * right < COLUMNS && row + 3 * up < ROWS)
    .map(([right, up]) => [0, 1, 2, 3].map((step) => cellAt(column + step * right, row + step * up)));
});
const FOURS_THROUGH = CELLS.map((cell) => FOURS.filter((four) => four.includes(cell)));
const sumOf = (cells: number[], four: number[]): number =>
  cells[four[0]] + cells[four[1]] + cells[four[2]] + cells[four[3]];

/** What four cells are worth to player 0, by their sum. Cells that both players share are worth nothing. */
const WORTH = new Int32Array(4 * discOf(1) + 1);
[0, 1, 5, 25].forEach((worth, discs) => {
  WORTH[discs * discOf(0)] = worth;
  WORTH[discs * discOf(1)] = -worth;
});

function height(board: Board, column: number): number {
  let row = 0;
  while (row < ROWS && board.cells[cellAt(column, row)] !== EMPTY) row++;
  return row;
}

/** Changes the board in place and takes moves back, which saves a copy for each move. */
export const connectFour = {
  player: toMove,
  moves: ({ cells }: Board) => CENTRE_FIRST.filter((column) => cells[cellAt(column, ROWS - 1)] === EMPTY),
  winner: (board) => board.winner ?? (board.discs === CELLS.length ? "draw" : undefined),
  hash: (board) => board.key,

  play(board, column) {
    const player = toMove(board);
    const cell = cellAt(column, height(board, column));
    board.cells[cell] = discOf(player);
    board.discs++;
    board.key += (player + 1) * KEY_BITS[cell];
    for (const four of FOURS_THROUGH[cell]) {
      if (sumOf(board.cells, four) === 4 * discOf(player)) board.winner = player;
    }
    return board;
  },

  undo(board, column) {
    const cell = cellAt(column, height(board, column) - 1);
    board.cells[cell] = EMPTY;
    board.discs--;
    board.key -= (toMove(board) + 1) * KEY_BITS[cell];
    board.winner = undefined;
  },

  evaluate(board) {
    let score = 0;
    for (const four of FOURS) score += WORTH[sumOf(board.cells, four)];
    return toMove(board) === 0 ? score : 0 - score;
  },
} satisfies Rules<Board, number>;

/** The board after these columns have been played, such as "3324". */
export function boardAfter(columns: string): Board {
  const board: Board = { cells: CELLS.map(() => EMPTY), discs: 0, winner: undefined, key: 0 };
  for (const column of columns) connectFour.play(board, Number(column));
  return board;
}

export const connectFourDisplay: Display<Board, number> = {
  help: "Type a column to drop an X into it. Four in a row wins.",
  showState({ cells }) {
    const marks = cells.map((disc) => (disc === EMPTY ? "." : disc === discOf(0) ? "X" : "O"));
    const rows = Array.from({ length: ROWS }, (_, row) => marks.slice(cellAt(0, row), cellAt(0, row + 1)));
    return [...rows.reverse(), CENTRE_FIRST.toSorted()].map((row) => row.join(" ")).join("\n");
  },
  showMove: String,
};
