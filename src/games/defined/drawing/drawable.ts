import type { Text } from "../../view/language.ts";

/** A column and a row, from 0. A shape may also stand between cells, as at `[0, 0.5]`. */
export type Cell = readonly [x: number, y: number];

export interface GridOptions {
  /** Which cells the board has. The default is all. */
  has?(x: number, y: number): boolean;
  /** Row 0 is at the bottom, not at the top. */
  readonly yUp?: boolean;
}

/**
 * Which hexagons are shifted by half a cell: rows to the right, columns towards higher y. With "axial" each row
 * lies half a cell further right than the one before.
 */
export type HexShift = "odd rows" | "even rows" | "odd columns" | "even columns" | "axial";

export interface Style {
  /** Gives the shape this seat's colour. */
  readonly seat?: number;
  /** Any CSS colour, for what belongs to no seat. */
  readonly color?: string;
  /** In cells: one number, or a width and a height. For a line, its thickness. */
  readonly size?: number | readonly [width: number, height: number];
  /** A number or a few letters, written on the shape. */
  readonly text?: string | number;
  /** From 0 to 1: a small bar under the shape, as for hit points. */
  readonly bar?: number;
  /** Shown while the pointer is on the shape's cell. */
  readonly tip?: Text;
  /** Drawn pale, as for what has not come yet. */
  readonly faint?: boolean;
}

/** What `draw` draws on. Call `squares` or `hexagons` once, or neither to have only stats beside the state. */
export interface Canvas {
  squares(columns: number, rows: number, options?: GridOptions): void;
  hexagons(columns: number, rows: number, shift: HexShift, options?: GridOptions): void;

  /** Colours a whole cell. */
  fill(cell: Cell, style?: Style): void;
  /** Discs, squares, diamonds and triangles that share a cell are drawn smaller, side by side. */
  disc(cell: Cell, style?: Style): void;
  square(cell: Cell, style?: Style): void;
  diamond(cell: Cell, style?: Style): void;
  triangle(cell: Cell, style?: Style): void;
  /** A thick line through cells, such as a snake. It lies under the discs and the like. */
  line(cells: readonly Cell[], style?: Style): void;
  arrow(from: Cell, to: Cell, style?: Style): void;
  text(cell: Cell, text: string | number, style?: Style): void;

  /** Shown beside the seat's name. The first two that are numbers are charted on the timeline. */
  stat(seat: number, name: Text, value: string | number): void;
}

/** What a game's definition says about how it is shown. A `Text` is a string, or `{ en, zh }`. */
export interface Drawable<State, Move> {
  /** The game's name on the pages. */
  readonly title?: Text;
  /** How to play and win, in a few sentences, for a person's first game. */
  readonly help?: Text;
  /** A move in a few words. `state` is the one before it. */
  describe?(move: Move, state: State): Text;
  /** Draws a state. With hidden information, it is also given what one seat sees. */
  draw?(canvas: Canvas, state: State): void;
  /**
   * The cells that a person clicks to make a move, in order: one to place something, or two for from and to. Plans
   * are drawn on them too. Moves with the same cells are offered in a menu, and a move with none is a button.
   */
  cells?(move: Move, state: State): readonly Cell[];
}
