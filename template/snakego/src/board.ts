// The board is 16 by 16, with a border round it, so that a step never leaves the array.
export const SIZE = 16;
export const ROW = SIZE + 2;
export const CELLS = ROW * ROW;

/** What a cell holds. Add the seat to WALL and to BODY. The numbers are large, so that they also read as "free in so many steps". */
export const [EMPTY, BORDER, WALL, BODY] = [0, 250, 251, 253];

/** Right, up, left and down. */
export const STEPS = [1, ROW, -1, -ROW];

export const cellAt = (x: number, y: number): number => (y + 1) * ROW + x + 1;
export const X = Int8Array.from({ length: CELLS }, (_, cell) => (cell % ROW) - 1);
export const Y = Int8Array.from({ length: CELLS }, (_, cell) => Math.floor(cell / ROW) - 1);
export const distance = (a: number, b: number): number => Math.abs(X[a] - X[b]) + Math.abs(Y[a] - Y[b]);
export const isWall = (content: number): boolean => content === WALL || content === WALL + 1;

export const emptyBoard = (): Uint8Array =>
  Uint8Array.from(X, (x, cell) =>
    Math.min(x, Y[cell]) < 0 || Math.max(x, Y[cell]) >= SIZE ? BORDER : EMPTY,
  );

/** The cells of a loop, and all inside it. */
export function enclosedBy(loop: readonly number[]): number[] {
  let doubleArea = 0;
  for (let at = 0, last = loop[loop.length - 1]; at < loop.length; last = loop[at++])
    doubleArea += X[last] * Y[loop[at]] - X[loop[at]] * Y[last];
  const area = [...loop];
  // By Pick's theorem, such a loop has no cell inside.
  if (Math.abs(doubleArea) < loop.length) return area;
  const isTaken = new Uint8Array(CELLS);
  for (const cell of loop) isTaken[cell] = 1;
  const take = (cell: number): void => {
    if (!isTaken[cell]) area.push(cell);
    isTaken[cell] = 1;
  };
  // Going anticlockwise, the inside is on the left.
  for (let at = 0, last = loop[loop.length - 1]; at < loop.length; last = loop[at++])
    take(loop[at] + STEPS[(STEPS.indexOf(loop[at] - last) + (doubleArea > 0 ? 1 : 3)) % 4]);
  for (let at = loop.length; at < area.length; at++) for (const step of STEPS) take(area[at] + step);
  return area;
}
