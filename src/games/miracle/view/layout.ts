import { type Size, SMALLEST_TEXT } from "../../view/game-view.ts";
import { type Cell, cellAt, distance, isInMap, MAP_CELLS, MIRACLE_CELLS, xOf, yOf } from "../engine/board.ts";

export type Point = readonly [x: number, y: number];

/** From a hexagon's centre to its corners, in the drawing's units. */
export const RADIUS = 20;
const COLUMN = 1.5 * RADIUS;
const HALF_ROW = (Math.sqrt(3) / 2) * RADIUS;
const [HALF_LONG, HALF_SHORT] = [448, 302];
/** The size of the board's smallest text, as board.css has it, before any zoom. */
export const TEXT_SIZE = 9.5;
/** Beyond this, a unit's atk and hp no longer fit side by side in its cell. */
const MOST_ROOMY_ZOOM = 1.5;
const SMALLEST_SCALE = 0.1;
const PHONE_WIDTH = 600;

export const cellsWithin = (centre: Cell, min: number, max: number): Cell[] =>
  MAP_CELLS.filter((cell) => distance(centre, cell) >= min && distance(centre, cell) <= max);

const rounded = (value: number): number => Math.round(10 * value) / 10;
export const translate = ([x, y]: Point): string => `translate(${rounded(x)} ${rounded(y)})`;

/** Where cells are drawn. The map's long side lies across a wide screen, and down a phone. */
export class Layout {
  readonly size: Size;
  readonly isUpright: boolean;
  /** Pixels for each of the drawing's units. */
  readonly scale: number;
  /** How much text is enlarged so that it can be read on a small board. */
  readonly zoom: number;
  /** There is room only for the main numbers. */
  readonly isCompact: boolean;
  /** Camp 1 sits where camp 0 usually does. */
  readonly isFlipped: boolean;

  constructor(size: Size, isFlipped = false) {
    const { width, height } = size;
    this.size = size;
    this.isFlipped = isFlipped;
    // On a phone the board must not turn when a notice or the result takes some of its height.
    this.isUpright = width < PHONE_WIDTH && height > 0.6 * width;
    const [long, short] = this.isUpright ? [height, width] : [width, height];
    this.scale = Math.max(SMALLEST_SCALE, Math.min(long / HALF_LONG, short / HALF_SHORT) / 2);
    this.zoom = Math.max(1, SMALLEST_TEXT / (TEXT_SIZE * this.scale));
    this.isCompact = this.zoom > MOST_ROOMY_ZOOM;
  }

  get viewBox(): string {
    const [x, y] = this.turned([HALF_LONG, HALF_SHORT]).map(Math.abs);
    return `${-x} ${-y} ${2 * x} ${2 * y}`;
  }

  at(x: number, y: number): Point {
    return this.turned([COLUMN * (x + y), HALF_ROW * (y - x)]);
  }

  centre(cell: Cell): Point {
    return this.at(xOf(cell), yOf(cell));
  }

  /** The cell of the map or the miracle under a point, if there is one. */
  cellUnder([x, y]: Point): Cell | undefined {
    const [across, down] = this.flipped(this.isUpright ? [y, -x] : [x, y]);
    const [sum, difference] = [across / COLUMN, down / HALF_ROW];
    const nearest = [Math.floor, Math.ceil]
      .flatMap((roundX) =>
        [Math.floor, Math.ceil].map((roundY) =>
          cellAt(roundX((sum - difference) / 2), roundY((sum + difference) / 2)),
        ),
      )
      .map((cell) => ({ cell, away: Math.hypot(this.centre(cell)[0] - x, this.centre(cell)[1] - y) }))
      .sort((a, b) => a.away - b.away)[0].cell;
    return isInMap(nearest) || MIRACLE_CELLS.includes(nearest) ? nearest : undefined;
  }

  /** One path of a hexagon for each cell. */
  hexagons(cells: readonly Cell[], radius = RADIUS - 1): string {
    const corners = [0, 1, 2, 3, 4, 5].map((corner) =>
      this.turned([radius * Math.cos((corner * Math.PI) / 3), radius * Math.sin((corner * Math.PI) / 3)]),
    );
    const outline = ([x, y]: Point): string =>
      `M${corners.map(([dx, dy]) => `${rounded(x + dx)} ${rounded(y + dy)}`).join(" ")}z`;
    return cells.map((cell) => outline(this.centre(cell))).join("");
  }

  private turned([x, y]: Point): Point {
    return this.flipped(this.isUpright ? [-y, x] : [x, y]);
  }

  private flipped([x, y]: Point): Point {
    return this.isFlipped ? [-x, -y] : [x, y];
  }
}
