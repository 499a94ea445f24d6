/**
 * The network's weights are one table of rows. Each unit adds up the rows that its features mark, and keeps what is
 * above 0. Those vectors are added up for each side, into the pools. The pools and the camps' features give one
 * more vector, the head. The rating is a weighted sum of the head and the pools, plus the lead in hp.
 */
import { InputError } from "../../../game.ts";
import type { Feature, Features, PairFeature } from "./features.ts";

/** The numbers in a row. A multiple of 8. */
export const WIDTH = 24;
/** Keeps the pool of a whole army near 1. */
export const POOL_SCALE = 0.25;

// The first rows belong to no feature. Where there is one for each side, the mover's comes first.
export const OUTPUT_ROW = 0;
export const HEAD_BIAS_ROW = 1;
export const UNIT_BIAS_ROWS = 2;
export const POOL_OUTPUT_ROWS = 4;
/** What each number of the two pools adds to the head. */
export const POOL_HEAD_ROWS = 6;
export const CORE_ROWS = POOL_HEAD_ROWS + 2 * WIDTH;

/** With this many rows a model's file is just under 2 MB. */
const MAX_ROWS = 720_000 / WIDTH;
const MAX_SIZES = 4;
export const MAX_WITHIN = 15;

/** A feature's rows: first the mover's side, then the other. */
export class Block<See = unknown> {
  readonly sizeA: number;
  readonly sizeB: number;
  readonly sizeC: number;
  readonly sizeD: number;
  readonly rowsPerSide: number;

  constructor(
    readonly name: string,
    readonly sizes: readonly number[],
    readonly firstRow: number,
    readonly within: number,
    readonly see: See,
  ) {
    [this.sizeA = 1, this.sizeB = 1, this.sizeC = 1, this.sizeD = 1] = sizes;
    this.rowsPerSide = this.sizeA * this.sizeB * this.sizeC * this.sizeD;
  }
}

type Blocks<Group extends keyof Features> = readonly Block<Features[Group][string]["see"]>[];

/** Which rows belong to which feature. */
export class Layout {
  readonly blocks: Block[] = [];
  rowCount = CORE_ROWS;
  readonly camp: Blocks<"camp">;
  readonly unit: Blocks<"unit">;
  readonly place: Blocks<"place">;
  readonly friend: Blocks<"friend">;
  readonly enemy: Blocks<"enemy">;
  /** How far a unit sees friends, and how far enemies. */
  readonly ranges: Int32Array;

  constructor(features: Features) {
    this.camp = this.addGroup("camp", features.camp);
    this.unit = this.addGroup("unit", features.unit);
    this.place = this.addGroup("place", features.place);
    this.friend = this.addGroup("friend", features.friend);
    this.enemy = this.addGroup("enemy", features.enemy);
    this.ranges = Int32Array.from([this.friend, this.enemy], (blocks) =>
      Math.max(-1, ...blocks.map(({ within }) => within)),
    );
    if (this.rowCount <= MAX_ROWS) return;
    const largest = this.blocks.reduce((a, b) => (b.rowsPerSide > a.rowsPerSide ? b : a));
    throw new InputError(
      `The features have too many cases for a model of 2 MB: ${this.rowCount / 2}, and ${Math.floor(MAX_ROWS / 2)} fit. ` +
        `Give smaller sizes to ${largest.name}, which has ${largest.rowsPerSide}.`,
    );
  }

  private addGroup<Subject extends unknown[]>(
    group: string,
    features: Readonly<Record<string, Feature<Subject> & Partial<Pick<PairFeature, "within">>>>,
  ): Block<Feature<Subject>["see"]>[] {
    return Object.entries(features).map(([key, { sizes, see, within = 0 }]) => {
      const name = `${group}.${key}`;
      if (sizes.length > MAX_SIZES || !sizes.every((size) => Number.isInteger(size) && size > 1))
        throw new InputError(
          `The sizes of ${name} must be up to four whole numbers above 1, not [${sizes}].`,
        );
      if (!Number.isInteger(within) || within < 0 || within > MAX_WITHIN)
        throw new InputError(`"within" of ${name} must be a whole number from 0 to ${MAX_WITHIN}.`);
      const block = new Block(name, sizes, this.rowCount, within, see);
      this.blocks.push(block);
      this.rowCount += 2 * block.rowsPerSide;
      return block;
    });
  }
}
