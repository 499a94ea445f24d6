// Battle Tetris on arrays of cells, written straight from the rules and sharing no code with the engine.
// The property tests check the bitboards against it, and the benchmark times them against it.

export type Grid = boolean[][];
type Cell = readonly [row: number, col: number];

export interface Position {
  readonly rotate: number;
  readonly row: number;
  readonly col: number;
}

const HEIGHT = 20;
const WIDTH = 10;

/** By piece and rotation; rows from the top, split by `/`. */
export const DRAWINGS = [
  ["##/##", "##/##", "##/##", "##/##"],
  ["#/#/#/#", "####", "#/#/#/#", "####"],
  ["###/.#.", ".#/##/.#", ".#./###", "#./##/#."],
  ["#./#./##", "###/#..", "##/.#/.#", "..#/###"],
  [".#/.#/##", "#../###", "##/#./#.", "###/..#"],
  ["##./.##", ".#/##/#.", "##./.##", ".#/##/#."],
  [".##/##.", "#./##/.#", ".##/##.", "#./##/.#"],
];

const CELLS = DRAWINGS.map((rotations) =>
  rotations.map((drawing) =>
    drawing
      .split("/")
      .flatMap((line, row) => [...line].flatMap((cell, col): Cell[] => (cell === "#" ? [[row, col]] : []))),
  ),
);

const emptyRow = (): boolean[] => new Array(WIDTH).fill(false);
const rowOf = (mask: number): boolean[] => emptyRow().map((_, col) => (mask & (1 << col)) !== 0);

export const gridOf = (masks: ArrayLike<number>): Grid => Array.from(masks, rowOf);

function fits(grid: Grid, piece: number, rotate: number, row: number, col: number): boolean {
  for (const [down, right] of CELLS[piece][rotate]) {
    if (row + down >= HEIGHT || col + right < 0 || col + right >= WIDTH) return false;
    if (grid[row + down][col + right]) return false;
  }
  return true;
}

/** Where the steps leave the piece; undefined if they lose. */
export function follow(
  grid: Grid,
  piece: number,
  steps: readonly (readonly number[])[],
): Position | undefined {
  let at: Position | undefined;
  for (const [rotate, col, down = HEIGHT] of steps) {
    let row = at?.row ?? 0;
    const old = at?.col ?? col;
    for (let passed = Math.min(old, col); passed <= Math.max(old, col); passed++) {
      if (!fits(grid, piece, rotate, row, passed)) return undefined;
    }
    for (let fallen = 0; fallen < down && fits(grid, piece, rotate, row + 1, col); fallen++) row++;
    at = { rotate, row, col };
  }
  while (at && fits(grid, piece, at.rotate, at.row + 1, at.col)) at = { ...at, row: at.row + 1 };
  return at;
}

const isFirstOfItsLook = (piece: number, rotate: number): boolean =>
  DRAWINGS[piece].indexOf(DRAWINGS[piece][rotate]) === rotate;

export function drops(grid: Grid, piece: number): Position[] {
  const found: Position[] = [];
  for (let rotate = 0; rotate < 4 && isFirstOfItsLook(piece, rotate); rotate++) {
    for (let col = 0; col < WIDTH; col++) {
      const position = follow(grid, piece, [[rotate, col]]);
      if (position) found.push(position);
    }
  }
  return found;
}

/** Every resting place that single turns, shifts and falls lead to. */
export function restingPlaces(grid: Grid, piece: number): Position[] {
  const seen = new Map<string, Position>();
  const visit = (rotate: number, row: number, col: number): void => {
    if (fits(grid, piece, rotate, row, col)) seen.set(`${rotate} ${row} ${col}`, { rotate, row, col });
  };
  for (let rotate = 0; rotate < 4; rotate++) for (let col = 0; col < WIDTH; col++) visit(rotate, 0, col);
  for (const { rotate, row, col } of seen.values()) {
    for (let turned = 0; turned < 4; turned++) visit(turned, row, col);
    visit(rotate, row, col - 1);
    visit(rotate, row, col + 1);
    visit(rotate, row + 1, col);
  }
  return [...seen.values()].filter(
    ({ rotate, row, col }) => isFirstOfItsLook(piece, rotate) && !fits(grid, piece, rotate, row + 1, col),
  );
}

/** The grid after locking the piece and clearing, and what was cleared. */
export function place(before: Grid, piece: number, { rotate, row, col }: Position) {
  const cells = CELLS[piece][rotate];
  const locked = before.map((line) => line.slice());
  for (const [down, right] of cells) locked[row + down][col + right] = true;
  const grid = locked.filter((line) => line.includes(false));
  const rowsCleared = HEIGHT - grid.length;
  while (grid.length < HEIGHT) grid.unshift(emptyRow());
  const cellsCleared = cells.filter(([down]) => !locked[row + down].includes(false)).length;
  return { grid, rowsCleared, cellsCleared };
}

export function raise(before: Grid, mask: number): { grid: Grid; overflowed: boolean } {
  return { grid: [...before.slice(1), rowOf(mask)], overflowed: before[0].includes(true) };
}

export function placeAndMeasure(before: Grid, piece: number, position: Position) {
  const { grid, rowsCleared, cellsCleared } = place(before, piece, position);
  const cells = CELLS[piece][position.rotate];
  const features = {
    landingHeight: HEIGHT - 1 - position.row - cells[cells.length - 1][0] / 2,
    rowsCleared,
    erodedCells: rowsCleared * cellsCleared,
    rowTransitions: 0,
    columnTransitions: 0,
    holes: 0,
    cumulativeWells: 0,
    holeDepth: 0,
    rowsWithHoles: 0,
  };
  const filledAbove: number[] = new Array(WIDTH).fill(0);
  for (let row = 0; row < HEIGHT; row++) {
    const line = grid[row];
    const holesBefore = features.holes;
    for (let col = 0; col < WIDTH; col++) {
      const left = col === 0 || line[col - 1];
      const right = col === WIDTH - 1 || line[col + 1];
      if (line[col] !== left) features.rowTransitions++;
      if (line[col] !== (row > 0 && grid[row - 1][col])) features.columnTransitions++;
      if (line[col]) {
        filledAbove[col]++;
        continue;
      }
      if (col === WIDTH - 1) features.rowTransitions++;
      if (row === HEIGHT - 1) features.columnTransitions++;
      if (filledAbove[col] > 0) features.holes++;
      features.holeDepth += filledAbove[col];
      if (left && right)
        for (let below = row; below < HEIGHT && !grid[below][col]; below++) features.cumulativeWells++;
    }
    if (features.holes > holesBefore) features.rowsWithHoles++;
  }
  return features;
}
