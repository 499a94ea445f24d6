// Breakthrough on 6 by 6. A pawn steps forward, and takes diagonally. The first on the far row wins.
import { defineGame } from "miracle-kit/game";

/** A cell holds its pawn's seat, or -1. */
type State = { cells: Int8Array; player: number; winner?: number };
/** 36 times the cell that the pawn leaves, plus the one that it enters. */
type Move = number;

const SIZE = 6;
const CELLS = SIZE * SIZE;

export default defineGame<State, Move>({
  start: () => ({
    cells: Int8Array.from({ length: CELLS }, (_, cell) => (cell < 2 * SIZE ? 0 : cell < 4 * SIZE ? -1 : 1)),
    player: 0,
    winner: undefined,
  }),
  player: ({ player }) => player,
  moves({ cells, player }) {
    const moves: Move[] = [];
    for (let from = 0; from < CELLS; from++) {
      if (cells[from] !== player) continue;
      const ahead = from + (player === 0 ? SIZE : -SIZE);
      if (cells[ahead] < 0) moves.push(CELLS * from + ahead);
      if (from % SIZE > 0 && cells[ahead - 1] !== player) moves.push(CELLS * from + ahead - 1);
      if (from % SIZE < SIZE - 1 && cells[ahead + 1] !== player) moves.push(CELLS * from + ahead + 1);
    }
    return moves;
  },
  play({ cells: before, player }, move) {
    const cells = before.slice();
    const to = move % CELLS;
    cells[(move - to) / CELLS] = -1;
    cells[to] = player;
    const isWon = to < SIZE || to >= CELLS - SIZE ? (player === 0) === to >= SIZE : false;
    return { cells, player: 1 - player, winner: isWon || !cells.includes(1 - player) ? player : undefined };
  },
  winner: ({ winner }) => winner,
  features: {
    pawn: {
      sizes: [CELLS],
      see(out, { cells }, seat) {
        for (let cell = 0; cell < CELLS; cell++) if (cells[cell] === seat) out.mark(cell);
      },
    },
  },
});
