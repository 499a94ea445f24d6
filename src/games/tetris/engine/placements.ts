// Both searches move all ten columns at once: a row of positions is one bit mask, taken down the matrix.
import type { Matrix, Placement } from "./matrix.ts";
import { distinctShapes, type Piece, ROTATIONS, type Shape } from "./pieces.ts";

const TALLEST_SHAPE = 4;

/** Above this row every shape fits everywhere, so a search need not look there. */
const firstRow = (matrix: Matrix): number => Math.max(0, matrix.top - TALLEST_SHAPE);

function addEach(placements: Placement[], shape: Shape, row: number, columns: number): void {
  for (let rest = columns; rest !== 0; rest &= rest - 1) {
    placements.push({ shape, row, col: 31 - Math.clz32(rest & -rest) });
  }
}

/** Every place where the piece comes to rest when it falls straight from the top. */
export function findDrops(matrix: Matrix, piece: Piece): Placement[] {
  const placements: Placement[] = [];
  const start = firstRow(matrix);
  for (const shape of distinctShapes(piece)) {
    let falling = matrix.fittingColumns(shape, start);
    for (let row = start; falling !== 0; row++) {
      const below = matrix.fittingColumns(shape, row + 1);
      addEach(placements, shape, row, falling & ~below);
      falling &= below;
    }
  }
  return placements;
}

/** The columns of `fitting` that can be reached sideways from those of `columns`. */
function slide(columns: number, fitting: number): number {
  let reached = columns & fitting;
  for (let before = 0; reached !== before; ) {
    before = reached;
    reached = (reached | (reached << 1) | (reached >> 1)) & fitting;
  }
  return reached;
}

/** For each rotation, the columns where it fits in the row at hand. Reused, as this is a search's inner loop. */
const fitting = new Int32Array(ROTATIONS);

/** Every place where some path brings the piece to rest: the drops, and the tucks and spins too. */
export function findPlacements(matrix: Matrix, piece: Piece): Placement[] {
  const placements: Placement[] = [];
  const shapes = distinctShapes(piece);
  let row = firstRow(matrix);
  // A piece may take any rotation that fits where it is, so one mask serves for them all.
  let reached = 0;
  for (const shape of shapes) {
    fitting[shape.rotate] = matrix.fittingColumns(shape, row);
    reached |= fitting[shape.rotate];
  }
  for (; reached !== 0; row++) {
    for (let before = 0; reached !== before; ) {
      before = reached;
      for (const { rotate } of shapes) reached |= slide(reached, fitting[rotate]);
    }
    let falling = 0;
    for (const shape of shapes) {
      const here = reached & fitting[shape.rotate];
      const below = matrix.fittingColumns(shape, row + 1);
      addEach(placements, shape, row, here & ~below);
      falling |= here & below;
      fitting[shape.rotate] = below;
    }
    reached = falling;
  }
  return placements;
}
