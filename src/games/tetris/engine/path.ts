import { COLUMNS, type Matrix, type Placement } from "./matrix.ts";
import { distinctShapes, PIECE_NAMES, type Piece, ROTATIONS, type Shape, shapeOf } from "./pieces.ts";

/** Turn the piece, move its leftmost cell to `col`, and let it fall `down` rows, or else until it rests. */
export type Step = readonly [rotate: number, col: number, down?: number];

/** Why a path loses the game, worded to follow "bot 0". */
export interface Fault {
  readonly fault: string;
}

function fall(matrix: Matrix, { shape, row, col }: Placement, down = Number.POSITIVE_INFINITY): Placement {
  let reached = row;
  while (reached - row < down && matrix.fits(shape, reached + 1, col)) reached++;
  return { shape, row: reached, col };
}

/** The first column from `from` to `to` where the shape does not fit. */
function obstacle(matrix: Matrix, shape: Shape, row: number, from: number, to: number): number | undefined {
  for (let col = from; ; col += Math.sign(to - from)) {
    if (!matrix.fits(shape, row, col)) return col;
    if (col === to) return undefined;
  }
}

function takeStep(matrix: Matrix, piece: Piece, from: Placement | undefined, step: Step): Placement | Fault {
  const [rotate, col, down] = step;
  if (rotate < 0 || rotate >= ROTATIONS) return { fault: `named rotation ${rotate}, which is not 0 to 3` };
  if (down !== undefined && down < 0) return { fault: `asked the piece to fall ${down} rows` };
  const shape = shapeOf(piece, rotate);
  const turned = `${PIECE_NAMES[piece]} in rotation ${rotate}`;
  const lastColumn = COLUMNS - shape.width;
  if (col < 0 || col > lastColumn) {
    return { fault: `named column ${col}, which puts ${turned} over the edge (use 0 to ${lastColumn})` };
  }
  const row = from?.row ?? 0;
  const blockedAt = obstacle(matrix, shape, row, from?.col ?? col, col);
  if (blockedAt !== undefined)
    return { fault: `had no room for ${turned} at row ${row}, column ${blockedAt}` };
  return fall(matrix, { shape, row, col }, down);
}

/** Where the steps leave the piece, or why they lose. `visit` sees it after each step. The matrix is not changed. */
export function followPath(
  matrix: Matrix,
  piece: Piece,
  steps: readonly Step[],
  visit?: (position: Placement) => void,
): Placement | Fault {
  let position: Placement | undefined;
  for (const [index, step] of steps.entries()) {
    const next = takeStep(matrix, piece, position, step);
    if ("fault" in next) return steps.length > 1 ? { fault: `${next.fault}, in step ${index + 1}` } : next;
    position = next;
    visit?.(position);
  }
  return position ? fall(matrix, position) : { fault: "added no step" };
}

/** The fewest steps that bring a piece to rest at `target`, which must be one of `findPlacements`. */
export function pathTo(matrix: Matrix, target: Placement): Step[] {
  const shapes = distinctShapes(target.shape.piece);
  const seen = new Set<number>();
  const queue: { row: number; col?: number; steps: Step[] }[] = [{ row: 0, steps: [] }];
  const canMove = (from: (typeof queue)[number], shape: Shape, col: number): boolean =>
    obstacle(matrix, shape, from.row, from.col ?? col, col) === undefined;

  for (const from of queue) {
    const { shape, col } = target;
    if (canMove(from, shape, col) && fall(matrix, { shape, row: from.row, col }).row === target.row) {
      return [...from.steps, [shape.rotate, col]];
    }
    for (const shape of shapes) {
      for (let col = 0; col < COLUMNS; col++) {
        if (!canMove(from, shape, col)) continue;
        for (let row = from.row; row <= target.row && matrix.fits(shape, row, col); row++) {
          // The next step turns the piece first, so its rotation on arrival does not matter.
          const key = row * COLUMNS + col;
          if (seen.has(key)) continue;
          seen.add(key);
          queue.push({ row, col, steps: [...from.steps, [shape.rotate, col, row - from.row]] });
        }
      }
    }
  }
  throw new RangeError(`no path brings the piece to rest at row ${target.row}, column ${target.col}`);
}
