import { CELL_COUNT, type Cell, cellAt, distance, isInMap, MAP_CELLS } from "../engine/board.ts";

const CENTRE = cellAt(0, 0);
const MAX_RADIUS = 7;
/** For each radius, what to add to a cell to get each cell within it. */
const DISCS = Array.from({ length: MAX_RADIUS + 1 }, (_, radius) =>
  Int32Array.from(
    MAP_CELLS.filter((cell) => distance(CENTRE, cell) <= radius),
    (cell) => cell - CENTRE,
  ),
);

/** Adds up what an area artifact gains when aimed at each cell. */
export class AimMap {
  private readonly gains = new Float32Array(CELL_COUNT);

  /** The cell of the map that gains most so far. */
  bestCell: Cell = CENTRE;
  bestGain = 0;

  clear(): void {
    this.bestCell = CENTRE;
    this.bestGain = 0;
    this.gains.fill(0);
  }

  /** A unit on `cell` is worth `gain`, which is not negative, to every aim within `radius` of it. */
  add(cell: Cell, radius: number, gain: number): void {
    const disc = DISCS[radius];
    for (let index = 0; index < disc.length; index++) {
      const aim = cell + disc[index];
      this.gains[aim] += gain;
      if (this.gains[aim] <= this.bestGain || !isInMap(aim)) continue;
      this.bestCell = aim;
      this.bestGain = this.gains[aim];
    }
  }

  gain(cell: Cell): number {
    return this.gains[cell];
  }
}
