/** Where the cells of a grid lie. The unit is the distance between two neighbours. */
import type { Cell } from "./drawable.ts";
import { type Grid, hasCell } from "./picture.ts";

export type Point = readonly [x: number, y: number];

const ROW_GAP = Math.sqrt(3) / 2;
const HEX_RADIUS = 1 / Math.sqrt(3);

/** 1 for odd and 0 for even, and in between for what stands between two rows. */
const oddness = (index: number): number => 1 - Math.abs((Math.abs(index) % 2) - 1);

function unflipped({ shift }: Grid, [x, y]: Cell): Point {
  switch (shift) {
    case "odd rows":
      return [x + oddness(y) / 2, y * ROW_GAP];
    case "even rows":
      return [x + oddness(y + 1) / 2, y * ROW_GAP];
    case "odd columns":
      return [x * ROW_GAP, y + oddness(x) / 2];
    case "even columns":
      return [x * ROW_GAP, y + oddness(x + 1) / 2];
    case "axial":
      return [x + y / 2, y * ROW_GAP];
    default:
      return [x, y];
  }
}

export function centreOf(grid: Grid, cell: Cell): Point {
  const [x, y] = unflipped(grid, cell);
  return [x, grid.yUp ? -y : y];
}

/** Round the origin. */
export function cornersOf({ shift }: Grid): Point[] {
  const [count, radius] = shift ? [6, HEX_RADIUS] : [4, Math.SQRT1_2];
  const first = shift?.endsWith("columns") ? 0 : 0.5;
  return Array.from({ length: count }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + first)) / count;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

export function cellsOf(grid: Grid): Cell[] {
  const cellAt = (_: unknown, index: number): Cell => [
    index % grid.columns,
    Math.floor(index / grid.columns),
  ];
  return Array.from({ length: grid.columns * grid.rows }, cellAt).filter((cell) => hasCell(grid, cell));
}

export const cellKey = ([x, y]: Cell): string => `${x},${y}`;
