import type { Random } from "../../src/search/random.ts";

/** A game of two seats with only the five functions that every definition has. */
export interface Game<State = unknown, Move = unknown> {
  start(random: Random): State;
  player(state: State): number;
  moves(state: State): Move[];
  play(state: State, move: Move, random: Random): State;
  winner(state: State): number | "draw" | undefined;
}

export const EMPTY = -1;

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const leaderOf = (first: number, second: number): number | "draw" =>
  first === second ? "draw" : first > second ? 0 : 1;

/** Right, down and the two diagonals, and then their opposites. */
export const DIRECTIONS = [1, -1].flatMap((sign) => [
  [sign, 0],
  [0, sign],
  [sign, sign],
  [sign, -sign],
]);

/** For each cell of a board and each direction, the cells from there to the edge. */
export const raysOf = (width: number, height: number, directions = DIRECTIONS): number[][][] =>
  range(width * height).map((cell) =>
    directions.map(([right, down]) => {
      const ray: number[] = [];
      let [x, y] = [(cell % width) + right, Math.floor(cell / width) + down];
      for (; x >= 0 && x < width && y >= 0 && y < height; x += right, y += down) ray.push(y * width + x);
      return ray;
    }),
  );

export function freeCells(cells: ArrayLike<number>): number[] {
  const free = [];
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === EMPTY) free.push(cell);
  return free;
}

/** How many of a ray's first cells a seat holds. */
export function runOf(cells: number[], ray: number[], seat: number): number {
  let length = 0;
  while (length < ray.length && cells[ray[length]] === seat) length++;
  return length;
}
