import { COLUMNS, countBits, FULL_ROW, type Matrix, type Placement, ROWS } from "./matrix.ts";

/** What the published controllers measure. All but the first three describe the matrix after clearing. */
export interface Features {
  /** The height of the middle of the piece as it came to rest; 0 is the bottom row. */
  landingHeight: number;
  rowsCleared: number;
  /** The rows cleared, times the cells of the piece that went with them. */
  erodedCells: number;
  /** Changes between filled and empty along the rows. The walls count as filled. */
  rowTransitions: number;
  /** The same down the columns. The floor counts as filled. */
  columnTransitions: number;
  /** Empty cells with a filled one somewhere above. */
  holes: number;
  /** Each empty cell between two filled ones counts itself and the empty cells straight below it. */
  cumulativeWells: number;
  /** The filled cells above each hole, summed. */
  holeDepth: number;
  rowsWithHoles: number;
}

const LEFT_WALL = 1;
const RIGHT_WALL = 1 << (COLUMNS - 1);
/** The two walls of an empty row. */
const EMPTY_ROW_TRANSITIONS = 2;

/** Makes the placement on the matrix, and measures the result in one pass from the top. */
export function placeAndMeasure(matrix: Matrix, placement: Placement): Features {
  const { shape } = placement;
  const cleared = matrix.place(placement);
  let cellsCleared = 0;
  for (let offset = 0; cleared >> offset !== 0; offset++) {
    if ((cleared >> offset) & 1) cellsCleared += countBits(shape.rows[offset]);
  }

  const { rows, top } = matrix;
  let rowTransitions = top * EMPTY_ROW_TRANSITIONS;
  let columnTransitions = countBits(rows[ROWS - 1] ^ FULL_ROW);
  let holes = 0;
  let cumulativeWells = 0;
  let holeDepth = 0;
  let rowsWithHoles = 0;
  let above = 0;
  let covered = 0;
  // Ten binary counters side by side, one mask a digit: the filled cells so far in each column.
  let ones = 0;
  let twos = 0;
  let fours = 0;
  let eights = 0;
  let sixteens = 0;

  for (let row = top; row < ROWS; row++) {
    const filled = rows[row];
    const empty = filled ^ FULL_ROW;
    const filledOnLeft = ((filled << 1) | LEFT_WALL) & FULL_ROW;
    const filledOnRight = (filled >> 1) | RIGHT_WALL;
    rowTransitions += countBits(filled ^ filledOnLeft) + (empty >> (COLUMNS - 1));
    columnTransitions += countBits(filled ^ above);

    let wells = empty & filledOnLeft & filledOnRight;
    for (let below = row + 1; wells !== 0; below++) {
      cumulativeWells += countBits(wells);
      wells = below < ROWS ? wells & ~rows[below] : 0;
    }

    const buried = empty & covered;
    if (buried !== 0) {
      holes += countBits(buried);
      rowsWithHoles++;
      holeDepth += countBits(buried & ones) + 2 * countBits(buried & twos) + 4 * countBits(buried & fours);
      holeDepth += 8 * countBits(buried & eights) + 16 * countBits(buried & sixteens);
    }

    sixteens ^= filled & ones & twos & fours & eights;
    eights ^= filled & ones & twos & fours;
    fours ^= filled & ones & twos;
    twos ^= filled & ones;
    ones ^= filled;
    covered |= filled;
    above = filled;
  }

  return {
    landingHeight: ROWS - 1 - placement.row - (shape.height - 1) / 2,
    rowsCleared: countBits(cleared),
    erodedCells: countBits(cleared) * cellsCleared,
    rowTransitions,
    columnTransitions,
    holes,
    cumulativeWells,
    holeDepth,
    rowsWithHoles,
  };
}
