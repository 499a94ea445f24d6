import { type Size, SMALLEST_TEXT } from "../../view/game-view.ts";
import type { Cell } from "../drawing/drawable.ts";
import { cellsOf, centreOf, cornersOf, type Point } from "../drawing/geometry.ts";
import type { Grid } from "../drawing/picture.ts";

/** In pixels. A board of few cells would look clumsy with larger ones. */
const LARGEST_CELL = 120;
const MARGIN = 6;
/** From a cell's centre to the edge of the frame, in cells. */
const RIM = 0.7;
/** The share of a side that goes into each corner's curve. */
const BEND = 0.14;
/** Coordinates need cells of this many pixels. */
const NUMBERED_CELL = 16;

const rounded = (value: number): number => Math.round(10 * value) / 10;

/** Where a grid's cells are on the stage, in pixels. */
export class Layout {
  readonly grid: Grid;
  readonly size: Size;
  readonly cells: readonly Cell[];
  /** The distance between two neighbours. */
  readonly unit: number;
  readonly hasNumbers: boolean;
  private readonly origin: Point;
  private readonly corners: readonly Point[];

  constructor(grid: Grid, size: Size) {
    this.grid = grid;
    this.size = size;
    this.cells = cellsOf(grid);
    this.corners = cornersOf(grid);
    const centres = [...this.cells, ...(this.cells.length > 0 ? [] : [[0, 0] as const])].map((cell) =>
      centreOf(grid, cell),
    );
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const values = centres.map((point) => point[axis]);
      return [Math.min(...values) - RIM, Math.max(...values) + RIM];
    });
    const fitting = (margin: number): number =>
      Math.max(
        1,
        Math.min(
          (size.width - 2 * margin) / (right - left),
          (size.height - 2 * margin) / (bottom - top),
          LARGEST_CELL,
        ),
      );
    const withNumbers = fitting(MARGIN + SMALLEST_TEXT);
    this.hasNumbers = !grid.shift && withNumbers >= NUMBERED_CELL && Math.min(grid.columns, grid.rows) > 2;
    this.unit = this.hasNumbers ? withNumbers : fitting(MARGIN);
    this.origin = [
      (size.width - (left + right) * this.unit) / 2,
      (size.height - (top + bottom) * this.unit) / 2,
    ];
  }

  centre(cell: Cell): Point {
    const [x, y] = centreOf(this.grid, cell);
    return [rounded(this.origin[0] + x * this.unit), rounded(this.origin[1] + y * this.unit)];
  }

  /** One path round each cell, with round corners. */
  outline(cells: readonly Cell[], scale = 1): string {
    const corners = this.corners.map(([x, y]): Point => [x * scale * this.unit, y * scale * this.unit]);
    const side = (index: number, share: number): Point => {
      const [from, to] = [index, index + 1].map((each) => corners[each % corners.length]);
      return [share * (to[0] - from[0]), share * (to[1] - from[1])];
    };
    const edges = corners.map((_, index) => {
      const [[bendX, bendY], [nextX, nextY]] = [side(index, BEND), side(index + 1, BEND)];
      const numbers = [bendX, bendY, bendX + nextX, bendY + nextY];
      return `l${side(index, 1 - 2 * BEND).map(rounded)}q${numbers.map(rounded)}`;
    });
    const [startX, startY] = side(0, BEND).map((part, axis) => part + corners[0][axis]);
    const shape = `m${rounded(startX)},${rounded(startY)}${edges.join("")}z`;
    return cells.map((cell) => `M${this.centre(cell)}${shape}`).join("");
  }

  /** The nearest of these cells, if the point is on it. */
  cellUnder([x, y]: Point, cells: readonly Cell[] = this.cells): Cell | undefined {
    let [nearest, least]: [Cell | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
    for (const cell of cells) {
      const [dx, dy] = this.centre(cell).map((part, axis) => Math.abs(part - [x, y][axis]) / this.unit);
      const away = this.grid.shift ? 0.9 * Math.hypot(dx, dy) : Math.max(dx, dy);
      if (away <= 0.52 && away < least) [nearest, least] = [cell, away];
    }
    return nearest;
  }

  /** For a box above or below a cell, on the side of the board's middle, which stays on the stage. */
  beside(cell: Cell): string {
    const [x, y] = this.centre(cell);
    const across = (100 * x) / this.size.width;
    const gap = this.unit / 2 + 4;
    const down = y > this.size.height / 2 ? `calc(-100% - ${gap}px)` : `${gap}px`;
    return `left:${across}%;top:${y}px;transform:translate(${-across}%,${down})`;
  }
}
