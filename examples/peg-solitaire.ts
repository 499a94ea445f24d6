import type { Definition } from "../src/games/defined/rules/definition.ts";

/** The peg that jumps, the one that it takes, and the hole where it lands. */
export type Jump = readonly [from: number, over: number, to: number];

const HOLES = [0, 1, 2, 3, 4].flatMap((row) => Array.from({ length: row + 1 }, (_, column) => [row, column]));
const holeAt = (row: number, column: number): number =>
  HOLES.findIndex(([r, c]) => r === row && c === column);
const JUMPS = HOLES.flatMap(([row, column], from) =>
  [-1, 0, 1].flatMap((down) =>
    [-1, 0, 1]
      .filter((right) => down + right !== 0)
      .map(
        (right): Jump => [
          from,
          holeAt(row + down, column + right),
          holeAt(row + 2 * down, column + 2 * right),
        ],
      ),
  ),
).filter((jump) => !jump.includes(-1));

const jumps = (pegs: boolean[]): Jump[] =>
  JUMPS.filter(([from, over, to]) => pegs[from] && pegs[over] && !pegs[to]);

/** A puzzle for one seat, on a triangle of 15 holes: jump until one peg is left. Getting stuck is a "draw". */
export const pegSolitaire: Definition<boolean[], Jump> = {
  seats: 1,
  start: () => HOLES.map((_, hole) => hole > 0),
  player: () => 0,
  moves: jumps,
  play: (pegs, jump) => pegs.map((peg, hole) => peg !== jump.includes(hole)),
  winner(pegs) {
    if (jumps(pegs).length > 0) return undefined;
    return pegs.filter(Boolean).length === 1 ? 0 : "draw";
  },
};
