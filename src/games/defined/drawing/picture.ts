/** A drawn state as plain data, which a page paints and a terminal prints. */
import type { Text } from "../../view/language.ts";
import type { Canvas, Cell, Drawable, GridOptions, HexShift, Style } from "./drawable.ts";

/** Far above any board that a page can show. */
const MAX_CELLS = 10_000;
const MAX_SHAPES = 20_000;
const HEX_SHIFTS: readonly HexShift[] = ["odd rows", "even rows", "odd columns", "even columns", "axial"];

export interface Grid {
  readonly columns: number;
  readonly rows: number;
  /** Missing for squares. */
  readonly shift?: HexShift;
  readonly yUp?: boolean;
  /** By `y * columns + x`, "1" for a cell of the board and "0" for a gap. Missing if there are no gaps. */
  readonly mask?: string;
}

export type ShapeKind = "fill" | "disc" | "square" | "diamond" | "triangle" | "line" | "arrow" | "text";

export interface Shape extends Style {
  readonly kind: ShapeKind;
  /** One, except for a line or an arrow. */
  readonly cells: readonly Cell[];
}

export interface Stat {
  readonly seat: number;
  readonly name: Text;
  readonly value: string | number;
}

export interface Picture {
  readonly grid?: Grid;
  readonly shapes: readonly Shape[];
  readonly stats: readonly Stat[];
}

export const isCell = (given: unknown): given is Cell =>
  Array.isArray(given) && given.length === 2 && given.every(Number.isFinite);

export const hasCell = ({ columns, rows, mask }: Grid, [x, y]: Cell): boolean =>
  x >= 0 && x < columns && y >= 0 && y < rows && mask?.[y * columns + x] !== "0";

/** Copies, since a game that plays in place may go on to change them. */
export function checkedCells(cells: readonly Cell[]): Cell[] {
  return Array.from(cells, (cell) => {
    if (!isCell(cell)) throw new Error(`a cell is [x, y], not ${JSON.stringify(cell)}`);
    return [cell[0], cell[1]];
  });
}

function gridOf(columns: number, rows: number, { has, yUp }: GridOptions = {}, shift?: HexShift): Grid {
  if (![columns, rows].every((count) => Number.isInteger(count) && count > 0) || columns * rows > MAX_CELLS) {
    throw new Error(`a board has 1 to ${MAX_CELLS} cells, not ${columns} by ${rows}`);
  }
  const digit = (_: unknown, index: number): number =>
    has?.(index % columns, Math.floor(index / columns)) ? 1 : 0;
  return { columns, rows, shift, yUp, mask: has && Array.from({ length: columns * rows }, digit).join("") };
}

/** Throws whatever `draw` throws, and an Error for a wrong call on the canvas. */
export function drawPicture<State>(game: Pick<Drawable<State, never>, "draw">, state: State): Picture {
  let grid: Grid | undefined;
  const shapes: Shape[] = [];
  const stats: Stat[] = [];
  const add = (kind: ShapeKind, cells: readonly Cell[], style?: Style): void => {
    if (shapes.length >= MAX_SHAPES) throw new Error(`a picture has ${MAX_SHAPES} shapes at most`);
    shapes.push({ ...style, kind, cells: checkedCells(cells) });
  };
  const canvas: Canvas = {
    squares(columns, rows, options) {
      grid = gridOf(columns, rows, options);
    },
    hexagons(columns, rows, shift, options) {
      if (!HEX_SHIFTS.includes(shift))
        throw new Error(`the shift of hexagons is one of: ${HEX_SHIFTS.join(", ")}`);
      grid = gridOf(columns, rows, options, shift);
    },
    fill: (cell, style) => add("fill", [cell], style),
    disc: (cell, style) => add("disc", [cell], style),
    square: (cell, style) => add("square", [cell], style),
    diamond: (cell, style) => add("diamond", [cell], style),
    triangle: (cell, style) => add("triangle", [cell], style),
    line: (cells, style) => cells.length > 0 && add("line", cells, style),
    arrow: (from, to, style) => add("arrow", [from, to], style),
    text: (cell, text, style) => add("text", [cell], { ...style, text }),
    stat: (seat, name, value) => stats.push({ seat, name, value }),
  };
  game.draw?.(canvas, state);
  if (shapes.length > 0 && !grid) throw new Error("shapes need a board: call squares or hexagons");
  return { grid, shapes, stats };
}
