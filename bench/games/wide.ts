/** Two more tuning games, with dozens of moves to choose from. */
import { EMPTY, freeCells, type Game, range, raysOf } from "./game.ts";

const HEX_NEIGHBOURS = raysOf(7, 7, [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, -1],
  [-1, 1],
]).map((rays) => rays.flatMap((ray) => ray.slice(0, 1)));

/** On 7 by 7. */
export const hex: Game<{ cells: number[]; player: number; winner: number | undefined }, number> = {
  start: () => ({ cells: new Array(49).fill(EMPTY), player: 0, winner: undefined }),
  player: ({ player }) => player,
  moves: ({ cells }) => freeCells(cells),
  play({ cells: before, player }, cell) {
    const cells = before.slice();
    cells[cell] = player;
    const group = [cell];
    let lines = 0;
    for (const member of group) {
      lines |= 1 << (player === 0 ? member % 7 : Math.floor(member / 7));
      for (const next of HEX_NEIGHBOURS[member])
        if (cells[next] === player && !group.includes(next)) group.push(next);
    }
    return { cells, player: 1 - player, winner: lines === 127 ? player : undefined };
  },
  winner: ({ winner }) => winner,
};

const AMAZON_RAYS = raysOf(6, 6);
const ARROW = 2;
const AMAZON_START: Record<number, number> = { 2: 0, 33: 0, 12: 1, 23: 1 };

/** On 6 by 6 with two amazons each. A turn is a move and a shot. */
export const amazons: Game<{ cells: number[]; player: number; archer: number }, [from: number, to: number]> =
  {
    start: () => ({ cells: range(36).map((cell) => AMAZON_START[cell] ?? EMPTY), player: 0, archer: EMPTY }),
    player: ({ player }) => player,
    moves({ cells, player, archer }) {
      const moves: [number, number][] = [];
      for (const from of archer === EMPTY ? [cells.indexOf(player), cells.lastIndexOf(player)] : [archer])
        for (const ray of AMAZON_RAYS[from])
          for (let step = 0; step < ray.length && cells[ray[step]] === EMPTY; step++)
            moves.push([from, ray[step]]);
      return moves;
    },
    play({ cells: before, player, archer }, [from, to]) {
      const cells = before.slice();
      cells[to] = archer === EMPTY ? player : ARROW;
      if (archer !== EMPTY) return { cells, player: 1 - player, archer: EMPTY };
      cells[from] = EMPTY;
      return { cells, player, archer: to };
    },
    winner({ cells, player }) {
      const isFree = (cell: number): boolean =>
        AMAZON_RAYS[cell].some((ray) => ray.length > 0 && cells[ray[0]] === EMPTY);
      return isFree(cells.indexOf(player)) || isFree(cells.lastIndexOf(player)) ? undefined : 1 - player;
    },
  };
