/** Four more games that had no part in tuning. */
import { EMPTY, freeCells, type Game, range, raysOf, runOf } from "./game.ts";

interface Board {
  readonly cells: number[];
  readonly player: number;
}

const GOMOKU_RAYS = raysOf(9, 9);

/** Five in a row on 9 by 9. */
export const gomoku: Game<Board & { winner: number | "draw" | undefined }, number> = {
  start: () => ({ cells: new Array(81).fill(EMPTY), player: 0, winner: undefined }),
  player: ({ player }) => player,
  moves: ({ cells }) => freeCells(cells),
  play({ cells: before, player }, cell) {
    const cells = before.with(cell, player);
    let isWon = false;
    for (let line = 0; line < 4; line++)
      isWon ||=
        runOf(cells, GOMOKU_RAYS[cell][line], player) + runOf(cells, GOMOKU_RAYS[cell][line + 4], player) >=
        4;
    return { cells, player: 1 - player, winner: isWon ? player : cells.includes(EMPTY) ? undefined : "draw" };
  },
  winner: ({ winner }) => winner,
};

/** A game that is lost by the seat that cannot move. */
const lastMoveWins = <State extends Board, Move>(
  game: Omit<Game<State, Move>, "winner" | "player">,
): Game<State, Move> => ({
  ...game,
  player: ({ player }) => player,
  winner: (state) => (game.moves(state).length === 0 ? 1 - state.player : undefined),
});

/** On 7 by 7. Seat 0 lays dominoes across, and seat 1 down. */
export const domineering = lastMoveWins<Board, number>({
  start: () => ({ cells: new Array(49).fill(EMPTY), player: 0 }),
  moves: ({ cells, player }) =>
    freeCells(cells).filter((cell) =>
      player === 0 ? cell % 7 < 6 && cells[cell + 1] === EMPTY : cell < 42 && cells[cell + 7] === EMPTY,
    ),
  play: ({ cells, player }, cell) => ({
    cells: cells.with(cell, player).with(cell + (player === 0 ? 1 : 7), player),
    player: 1 - player,
  }),
});

const NEIGHBOURS = raysOf(6, 6).map((rays) => rays.flatMap((ray) => ray.slice(0, 1)));
const SIDES = NEIGHBOURS.map((cells, cell) => cells.filter((next) => [1, 6].includes(Math.abs(next - cell))));

/** On 6 by 6. A stone takes an enemy stone beside it. */
export const clobber = lastMoveWins<Board, { from: number; to: number }>({
  start: () => ({ cells: range(36).map((cell) => (cell + Math.floor(cell / 6)) % 2), player: 0 }),
  moves({ cells, player }) {
    const moves = [];
    for (let from = 0; from < 36; from++)
      if (cells[from] === player)
        for (const to of SIDES[from]) if (cells[to] === 1 - player) moves.push({ from, to });
    return moves;
  },
  play: ({ cells, player }, { from, to }) => ({
    cells: cells.with(from, EMPTY).with(to, player),
    player: 1 - player,
  }),
});

const HOLE = 2;

/** On 6 by 6. A turn is a king's step, and then the removal of any free cell. */
export const isola = lastMoveWins<Board & { hasStepped: boolean }, [verb: string, cell: number]>({
  start: () => ({ cells: new Array(36).fill(EMPTY).with(2, 0).with(33, 1), player: 0, hasStepped: false }),
  moves: ({ cells, player, hasStepped }) =>
    hasStepped
      ? freeCells(cells).map((cell) => ["remove", cell])
      : NEIGHBOURS[cells.indexOf(player)]
          .filter((cell) => cells[cell] === EMPTY)
          .map((cell) => ["step", cell]),
  play: ({ cells, player, hasStepped }, [, cell]) =>
    hasStepped
      ? { cells: cells.with(cell, HOLE), player: 1 - player, hasStepped: false }
      : { cells: cells.with(cells.indexOf(player), EMPTY).with(cell, player), player, hasStepped: true },
});
