import { CAMPS, type Camp, otherCamp } from "../cards/names.ts";
import type { State } from "../engine/state.ts";
import {
  HEAD_BIAS_ROW,
  type Layout,
  OUTPUT_ROW,
  POOL_HEAD_ROWS,
  POOL_OUTPUT_ROWS,
  POOL_SCALE,
  WIDTH,
} from "./layout.ts";
import { RowList } from "./row-list.ts";
import { dot, sumRows, weigh } from "./vectors.ts";

/** The rating of one more hp of lead. It is fixed, and the network learns all the rest. */
const HP_WORTH = 0.1;

export const hpRating = (state: State, camp: Camp): number =>
  HP_WORTH * (Math.max(0, state.miracleHp(camp)) - Math.max(0, state.miracleHp(otherCamp(camp))));

/** The positive part of a unit's sum is in the row after `row`. */
export interface UnitSum {
  readonly side: number;
  readonly row: number;
}

/** The later layers: from the units' sums to the rating, and back to the slopes. */
export class Head {
  static readonly WORK_ROWS = 6;
  readonly poolRows: number;
  /** For each side: how much the rating gains from each positive number of a unit. */
  readonly slopeRows: number;
  readonly row: number;
  /** How much the rating gains from each number of the head. */
  readonly headSlopeRow: number;
  private readonly list: RowList;

  /** `table` begins with the weights. Its rows from `firstRow` on are worked in. */
  constructor(
    layout: Layout,
    readonly table: Float64Array,
    firstRow: number,
  ) {
    this.list = new RowList(layout);
    this.poolRows = firstRow;
    this.slopeRows = firstRow + 2;
    this.row = firstRow + 4;
    this.headSlopeRow = firstRow + 5;
  }

  rate(state: State, units: readonly UnitSum[]): number {
    const { table, list, poolRows } = this;
    for (let side = 0; side < 2; side++) {
      for (const unit of units) if (unit.side === side) list.push(unit.row + 1, POOL_SCALE);
      sumRows(table, list, poolRows + side);
    }
    this.pushInputs(state, list);
    sumRows(table, list, this.row);
    return (
      hpRating(state, state.mover) +
      weigh(table, this.row, OUTPUT_ROW) +
      weigh(table, poolRows, POOL_OUTPUT_ROWS) +
      weigh(table, poolRows + 1, POOL_OUTPUT_ROWS + 1)
    );
  }

  /** Lists the rows that the head adds up. */
  pushInputs(state: State, list: RowList): void {
    list.push(HEAD_BIAS_ROW, 1);
    for (const camp of CAMPS) list.pushCamp(state, camp);
    for (let index = 0; index < 2 * WIDTH; index++) {
      const amount = this.table[this.poolRows * WIDTH + index];
      if (amount > 0) list.push(POOL_HEAD_ROWS + index, amount);
    }
  }

  /** Fills the slope rows for the position that was rated last. */
  findSlopes(): void {
    const { table, row, headSlopeRow, slopeRows } = this;
    for (let column = 0; column < WIDTH; column++)
      table[headSlopeRow * WIDTH + column] =
        table[row * WIDTH + column] > 0 ? table[OUTPUT_ROW * WIDTH + column] : 0;
    for (let index = 0; index < 2 * WIDTH; index++) {
      const slope =
        table[POOL_OUTPUT_ROWS * WIDTH + index] + dot(table, POOL_HEAD_ROWS + index, headSlopeRow);
      table[slopeRows * WIDTH + index] = POOL_SCALE * slope;
    }
  }
}
