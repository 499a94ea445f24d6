/** Two games whose moves come best first by the evaluation. They have no hash and no undo. */
import type { Player, Rules } from "miracle-kit/search";

export interface Grid {
  /** Row by row; 1 where a cell is used up. */
  readonly used: Uint8Array;
  readonly ply: number;
  /** Each player's last move. */
  readonly places: readonly number[];
}

const SIDE = 7;
const CELLS = Array.from({ length: SIDE * SIDE }, (_, cell) => cell);
const player = ({ ply }: Grid): Player => (ply % 2) as Player;
const other = (who: Player): Player => (who === 0 ? 1 : 0);

/** A game in which a player who cannot move loses. `options` lists the moves, and `cellsOf` what one uses up. */
function lastMoveWins(
  options: (grid: Grid, who: Player) => number[],
  cellsOf: (move: number, who: Player) => number[],
): Rules<Grid, number> {
  const play = (grid: Grid, move: number): Grid => {
    const used = grid.used.slice();
    for (const cell of cellsOf(move, player(grid))) used[cell] = 1;
    return { used, ply: grid.ply + 1, places: grid.places.with(player(grid), move) };
  };
  const evaluate = (grid: Grid): number =>
    options(grid, player(grid)).length - options(grid, other(player(grid))).length;
  return {
    player,
    play,
    evaluate,
    winner: (grid) => (options(grid, player(grid)).length === 0 ? other(player(grid)) : undefined),
    moves: (grid) =>
      options(grid, player(grid))
        .map((move) => ({ move, left: evaluate(play(grid, move)) }))
        .sort((a, b) => a.left - b.left)
        .map(({ move }) => move),
  };
}

/** One player lays dominoes across, the other down. */
const dominoAt = (cell: number, who: Player): number[] => [cell, cell + (who === 0 ? 1 : SIDE)];
const DOMINO_STARTS = [CELLS.filter((cell) => cell % SIDE < SIDE - 1), CELLS.slice(0, -SIDE)];
export const domineering = lastMoveWins(
  ({ used }, who) => DOMINO_STARTS[who].filter((cell) => !used[cell] && !used[cell + (who === 0 ? 1 : SIDE)]),
  dominoAt,
);

/** Each player moves a chess knight, and no cell may be visited twice. */
const JUMPS = CELLS.map((from) =>
  CELLS.filter(
    (to) => Math.abs(((to % SIDE) - (from % SIDE)) * (Math.floor(to / SIDE) - Math.floor(from / SIDE))) === 2,
  ),
);
export const isolation = lastMoveWins(
  ({ used, places }, who) => JUMPS[places[who]].filter((cell) => !used[cell]),
  (cell) => [cell],
);

export function gridAfter(rules: Rules<Grid, number>, moves: readonly number[]): Grid {
  const empty: Grid = { used: new Uint8Array(CELLS.length), ply: 0, places: [0, 0] };
  return moves.reduce(rules.play, empty);
}
