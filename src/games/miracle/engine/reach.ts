import { type Camp, otherCamp } from "../cards/names.ts";
import {
  appendRow,
  bitOf,
  type Cell,
  type CellSet,
  cellSet,
  contains,
  FIRST_ROW,
  LAST_ROW,
  type Layer,
  OPEN_CELLS,
  rowOf,
} from "./board.ts";
import type { State } from "./state.ts";

/** The cells of a row that touch a set, given the set's rows before, at and after it. */
const touching = (before: number, row: number, after: number): number =>
  before | (before >> 1) | (row << 1) | (row >> 1) | after | (after << 1);

/** Where a walker may go. */
export class Passage {
  /** The cells that a step may enter. */
  readonly open: CellSet = cellSet();
  /** The cells where a path must end. */
  readonly stops: CellSet = cellSet();

  /** Sets both for a unit of a camp and a layer: terrain, units in the way and interception. */
  load(state: Pick<State, "occupiedRow">, camp: Camp, layer: Layer): this {
    const { open, stops } = this;
    const terrain = OPEN_CELLS[layer];
    const enemy = otherCamp(camp);
    const otherLayer = (layer ^ 1) as Layer;
    let before = 0;
    let here = state.occupiedRow(enemy, layer, FIRST_ROW);
    for (let row = FIRST_ROW; row <= LAST_ROW; row++) {
      const after = state.occupiedRow(enemy, layer, row + 1);
      open[row] = terrain[row] & ~(here | state.occupiedRow(camp, layer, row));
      stops[row] = touching(before, here, after) | state.occupiedRow(enemy, otherLayer, row);
      before = here;
      here = after;
    }
    return this;
  }
}

/** The cells within a growing number of steps, found a whole row at a time. */
export class Flood {
  /** Leaves out the start, unless the passage lets a path come back to it. */
  readonly reached: CellSet = cellSet();
  private first = 0;
  private last = 0;

  /** Takes the first step, which nothing intercepts. The start must be in the map. */
  start({ open }: Passage, from: Cell): this {
    const { reached } = this;
    for (let row = this.first; row <= this.last; row++) reached[row] = 0;
    const row = rowOf(from);
    const bit = bitOf(from);
    reached[row - 1] = touching(0, 0, bit) & open[row - 1];
    reached[row] = touching(0, bit, 0) & open[row];
    reached[row + 1] = touching(bit, 0, 0) & open[row + 1];
    this.first = row - 1;
    this.last = row + 1;
    return this;
  }

  /** Takes no step yet: these cells count as reached. */
  startFromAll(cells: Iterable<Cell>): this {
    this.reached.set(cellSet(cells));
    this.first = FIRST_ROW;
    this.last = LAST_ROW;
    return this;
  }

  /** Takes one more step. Returns whether that reached anything new. */
  step({ open, stops }: Passage): boolean {
    const { reached } = this;
    if (this.first > FIRST_ROW) this.first--;
    if (this.last < LAST_ROW) this.last++;
    let gained = 0;
    let before = 0;
    let here = reached[this.first] & ~stops[this.first];
    for (let row = this.first, last = this.last; row <= last; row++) {
      const after = reached[row + 1] & ~stops[row + 1];
      const fresh = touching(before, here, after) & open[row] & ~reached[row];
      reached[row] |= fresh;
      gained |= fresh;
      before = here;
      here = after;
    }
    return gained !== 0;
  }

  /** Finds all that lies within `steps`, which must be 1 or more. */
  fill(passage: Passage, from: Cell, steps: number): this {
    this.start(passage, from);
    for (let taken = 1; taken < steps; taken++) this.step(passage);
    return this;
  }

  has(cell: Cell): boolean {
    return contains(this.reached, cell);
  }

  /** Appends `tag | cell` for each cell reached, and returns the new count. */
  appendTo(out: Int32Array, count: number, tag = 0): number {
    let end = count;
    for (let row = this.first; row <= this.last; row++)
      end = appendRow(row, this.reached[row], tag, out, end);
    return end;
  }
}
