/** The seven pieces, numbered as the contest numbers them: O, I, T, L, J, Z, S. */
export type Piece = 0 | 1 | 2 | 3 | 4 | 5 | 6;

export const PIECES: readonly Piece[] = [0, 1, 2, 3, 4, 5, 6];
export const PIECE_NAMES = ["O", "I", "T", "L", "J", "Z", "S"] as const;
export const ROTATIONS = 4;

/** A piece in one rotation. */
export interface Shape {
  readonly piece: Piece;
  readonly rotate: number;
  readonly width: number;
  readonly height: number;
  /** A bit mask for each row from the top. Bit 0 is the leftmost column. */
  readonly rows: readonly number[];
  readonly cells: readonly { readonly row: number; readonly col: number }[];
}

/** The bit mask of a row that is drawn with `#` for a filled cell. */
export function rowMask(drawing: string): number {
  return [...drawing].reduce((mask, cell, col) => (cell === "#" ? mask | (1 << col) : mask), 0);
}

const DRAWINGS = [
  ["##/##"],
  ["#/#/#/#", "####"],
  ["###/.#.", ".#/##/.#", ".#./###", "#./##/#."],
  ["#./#./##", "###/#..", "##/.#/.#", "..#/###"],
  [".#/.#/##", "#../###", "##/#./#.", "###/..#"],
  ["##./.##", ".#/##/#."],
  [".##/##.", "#./##/.#"],
];

const SHAPES: readonly (readonly Shape[])[] = PIECES.map((piece) =>
  DRAWINGS[piece].map((drawing, rotate) => {
    const lines = drawing.split("/");
    const cells = lines.flatMap((line, row) =>
      [...line].flatMap((cell, col) => (cell === "#" ? [{ row, col }] : [])),
    );
    return { piece, rotate, width: lines[0].length, height: lines.length, rows: lines.map(rowMask), cells };
  }),
);

/** The rotations that look different: one for O, two for I, Z and S, and four for the rest. */
export function distinctShapes(piece: Piece): readonly Shape[] {
  return SHAPES[piece];
}

/** `rotate` is 0 to 3. */
export function shapeOf(piece: Piece, rotate: number): Shape {
  return SHAPES[piece][rotate % SHAPES[piece].length];
}
