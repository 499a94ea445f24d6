import type { Camp, Tagged } from "../cards/names.ts";

/** Cube coordinates, with x + y + z = 0. */
export type Pos = readonly [x: number, y: number, z: number];

/**
 * A position as one small integer: x picks a row and y a column. Rows are 64 wide so that the difference of two
 * cells tells their distance, from a table of 4 KB that stays in the fastest cache.
 */
export type Cell = Tagged<"cell">;

const ROW_SHIFT = 6;
const ROW_WIDTH = 1 << ROW_SHIFT;
const CENTRE = 16;
const RADIUS = 8;
/** The length of a table with one entry for each cell. */
export const CELL_COUNT = 2 * CENTRE * ROW_WIDTH;
/** Stands for every position too far off the map to have a cell of its own. */
export const FAR_AWAY: Cell = 0;
export const FIRST_ROW = CENTRE - RADIUS;
export const LAST_ROW = CENTRE + RADIUS;

export const rowOf = (cell: Cell): number => cell >> ROW_SHIFT;
/** The cell's bit within its row. */
export const bitOf = (cell: Cell): number => 1 << (cell & (ROW_WIDTH - 1));
export const xOf = (cell: Cell): number => rowOf(cell) - CENTRE;
export const yOf = (cell: Cell): number => (cell & (ROW_WIDTH - 1)) - CENTRE;
export const posOf = (cell: Cell): Pos => [xOf(cell), yOf(cell), 0 - xOf(cell) - yOf(cell)];

export function cellAt(x: number, y: number): Cell {
  return Math.abs(x) < CENTRE && Math.abs(y) < CENTRE ? ((x + CENTRE) << ROW_SHIFT) | (y + CENTRE) : FAR_AWAY;
}

export function cellOf(pos: Pos): Cell {
  const isWhole = Number.isInteger(pos[0]) && Number.isInteger(pos[1]);
  return isWhole && pos[0] + pos[1] + pos[2] === 0 ? cellAt(pos[0], pos[1]) : FAR_AWAY;
}

/** What to add to a cell to get each neighbour, in the official order of directions. */
export const NEIGHBOUR_STEPS: readonly number[] = [
  ROW_WIDTH,
  ROW_WIDTH - 1,
  -1,
  -ROW_WIDTH,
  1 - ROW_WIDTH,
  1,
];

/** By `CELL_COUNT` plus the difference of two cells. */
export const DISTANCES = new Uint8Array(2 * CELL_COUNT);
for (let dx = 1 - 2 * CENTRE; dx < 2 * CENTRE; dx++) {
  for (let dy = 1 - 2 * CENTRE; dy < 2 * CENTRE; dy++) {
    DISTANCES[CELL_COUNT + dx * ROW_WIDTH + dy] = Math.max(Math.abs(dx), Math.abs(dy), Math.abs(dx + dy));
  }
}

export const distance = (from: Cell, to: Cell): number => DISTANCES[CELL_COUNT + from - to];

/** Reads cells written as "x,y x,y". */
const cells = (list: string): Cell[] =>
  list.split(" ").map((pair) => cellAt(...(pair.split(",").map(Number) as [number, number])));
export const mirrored = (cell: Cell): Cell => cellAt(-xOf(cell), -yOf(cell));
const bothHalves = (list: string): Cell[] => cells(list).flatMap((cell) => [cell, mirrored(cell)]);

export const MIRACLE_HP = 30;
export const MIRACLE_CELLS: readonly Cell[] = bothHalves("-7,7");
const homeCells = cells("-8,6 -7,6 -6,6 -6,7 -6,8");
export const MIRACLE_SUMMON_CELLS: readonly (readonly Cell[])[] = [homeCells, homeCells.map(mirrored)];

export const BARRACK_CELLS: readonly Cell[] = bothHalves("-6,-6 0,-5");
export const BARRACK_SUMMON_CELLS: readonly (readonly Cell[])[] = [
  cells("-7,-5 -5,-7 -5,-6"),
  cells("0,-4 -1,-4 -1,-5"),
].flatMap((half) => [half, half.map(mirrored)]);

export const BACK_CELLS: readonly Cell[] = bothHalves("-8,7 -8,8 -7,8");
export const ABYSS_CELLS: readonly Cell[] = [
  cellAt(0, 0),
  ...bothHalves("0,1 1,-1 1,0 1,2 2,1 2,2 3,2 4,4 4,5 5,4 5,5 6,5 5,8 6,7 7,6 8,5 6,8 7,7 8,6"),
];

const span = Array.from({ length: 2 * RADIUS + 1 }, (_, index) => index - RADIUS);
export const MAP_CELLS: readonly Cell[] = span
  .flatMap((x) => span.filter((y) => Math.abs(x + y) <= 14).map((y) => cellAt(x, y)))
  .filter((cell) => !MIRACLE_CELLS.includes(cell));

/** A set of cells, as one word of bits for each row. */
export type CellSet = Int32Array;

export function cellSet(members: Iterable<Cell> = []): CellSet {
  const rows = new Int32Array(2 * CENTRE);
  for (const cell of members) rows[rowOf(cell)] |= bitOf(cell);
  return rows;
}

export const contains = (set: CellSet, cell: Cell): boolean => (set[rowOf(cell)] & bitOf(cell)) !== 0;

/** Appends `tag | cell` for each cell in one row of a set, and returns the new count. */
export function appendRow(row: number, bits: number, tag: number, out: Int32Array, count: number): number {
  const lastOfRow = tag + (row << ROW_SHIFT) + 31;
  let end = count;
  for (let rest = bits; rest !== 0; rest &= rest - 1) out[end++] = lastOfRow - Math.clz32(rest & -rest);
  return end;
}

const MAP = cellSet(MAP_CELLS);
export const isInMap = (cell: Cell): boolean => contains(MAP, cell);

/** 0 is the ground and 1 the air. */
export type Layer = 0 | 1;
export const GROUND: Layer = 0;
export const AIR: Layer = 1;

const ABYSS = cellSet(ABYSS_CELLS);
const flyable = MAP_CELLS.filter((cell) => !BACK_CELLS.includes(cell));
/** The cells that each layer's units may enter. */
export const OPEN_CELLS: readonly CellSet[] = [
  cellSet(flyable.filter((cell) => !contains(ABYSS, cell))),
  cellSet(flyable),
];

export const FLAME_MIRACLE_RANGE = 7;
export const FLAME_BARRACK_RANGE = 5;
const flameCellsAround = (centre: Cell, range: number): CellSet =>
  cellSet(MAP_CELLS.filter((cell) => distance(centre, cell) <= range && !contains(ABYSS, cell)));
/** Where InfernoFlame may land thanks to each miracle, and to each barrack. */
export const MIRACLE_FLAME_CELLS = MIRACLE_CELLS.map((cell) => flameCellsAround(cell, FLAME_MIRACLE_RANGE));
export const BARRACK_FLAME_CELLS = BARRACK_CELLS.map((cell) => flameCellsAround(cell, FLAME_BARRACK_RANGE));

/** The camp that holds a barrack, or -1 for nobody. */
export type Holder = Camp | -1;
