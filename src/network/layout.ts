/**
 * A network's weights are one table of rows. A group, such as one piece, adds up the rows that its features mark into
 * an accumulator. What is above 0 there is added to a pool, such as that of the piece's side. The pools, and features
 * that belong to no group, give one more vector, the head. Each output is a weighted sum of the head and the pools.
 */
import { InputError } from "../game.ts";
import { type Grid, tuplesOf } from "./grid.ts";

export const WIDTH_STEP = 8;
export const MAX_WIDTH = 256;
/** With this many the model's file has under 6 MB, and a bot reads it in some 30 ms. */
const MAX_WEIGHTS = 2 ** 21;
const MAX_SIZES = 4;

export interface FeatureShape {
  readonly name: string;
  readonly sizes: readonly number[];
}

/** What a game and its features decide about a network. It is plain data. */
export interface Shape {
  readonly features: readonly FeatureShape[];
  /** How many sets of rows each feature has, such as one for the mover and one for the other side. */
  readonly sides: number;
  readonly pools: number;
  readonly outputs: number;
  /** If there is one, its patterns add to the first output. */
  readonly grid?: Grid;
}

/** Checks a user's features, and names each `prefix` + its key. */
export function featureShapes(prefix: string, features: object): FeatureShape[] {
  return Object.entries(features).map(([key, feature]) => {
    const name = prefix + key;
    const { sizes, see } = feature ?? {};
    if (!Array.isArray(sizes) || typeof see !== "function")
      throw new InputError(`The feature ${name} must have "sizes", such as [7, 2], and a function "see".`);
    if (sizes.length > MAX_SIZES || !sizes.every((size) => Number.isInteger(size) && size > 0))
      throw new InputError(`The sizes of ${name} must be up to four whole numbers above 0, not [${sizes}].`);
    return { name, sizes };
  });
}

/** A feature's rows: all cases of one side, then those of the next. */
export class Block implements FeatureShape {
  readonly sizeA: number;
  readonly sizeB: number;
  readonly sizeC: number;
  readonly sizeD: number;
  readonly cases: number;

  constructor(
    readonly name: string,
    readonly sizes: readonly number[],
    readonly firstRow: number,
  ) {
    [this.sizeA = 1, this.sizeB = 1, this.sizeC = 1, this.sizeD = 1] = sizes;
    this.cases = this.sizeA * this.sizeB * this.sizeC * this.sizeD;
  }
}

/** Which rows hold what. The core, which belongs to no feature, comes first, and begins with a row for each output. */
export class Layout {
  readonly headBiasRow: number;
  readonly poolBiasRows: number;
  /** For each output, a row for each pool. */
  readonly poolOutputRows: number;
  /** What each number of each pool adds to the head. */
  readonly poolHeadRows: number;
  readonly coreRows: number;
  readonly blocks: Block[] = [];
  readonly rowCount: number;
  /** The weights of patterns follow the rows. */
  readonly patternCount: number;

  constructor(
    readonly shape: Shape,
    readonly width: number,
  ) {
    const { features, sides, pools, outputs } = shape;
    this.headBiasRow = outputs;
    this.poolBiasRows = this.headBiasRow + 1;
    this.poolOutputRows = this.poolBiasRows + pools;
    this.poolHeadRows = this.poolOutputRows + outputs * pools;
    this.coreRows = this.poolHeadRows + pools * width;
    this.rowCount = this.coreRows;
    for (const { name, sizes } of features) {
      const block = new Block(name, sizes, this.rowCount);
      this.blocks.push(block);
      this.rowCount += sides * block.cases;
    }
    this.patternCount = shape.grid ? 2 * tuplesOf(shape.grid).size : 0;
  }

  get weightCount(): number {
    return this.rowCount * this.width + this.patternCount;
  }

  get isTooLarge(): boolean {
    return this.rowCount * this.width > MAX_WEIGHTS;
  }

  checkSize(): this {
    if (!this.isTooLarge) return this;
    const casesIn = (rows: number): number => Math.floor((rows - this.coreRows) / this.shape.sides);
    const largest = this.blocks.reduce((a, b) => (b.cases > a.cases ? b : a));
    throw new InputError(
      `The features have ${casesIn(this.rowCount)} cases, and at a width of ${this.width} only ` +
        `${casesIn(MAX_WEIGHTS / this.width)} fit. Give smaller sizes to ${largest.name}, which has ${largest.cases}.`,
    );
  }

  /** Each feature that has a block, with that block. `prefix` is as for `featureShapes`. */
  bind<Feature>(prefix: string, features: Readonly<Record<string, Feature>>): Bound<Feature>[] {
    return Object.entries(features).flatMap(([key, feature]) =>
      this.blocks.filter(({ name }) => name === prefix + key).map((block) => ({ block, feature })),
    );
  }
}

export interface Bound<Feature> {
  readonly block: Block;
  readonly feature: Feature;
}

/** All of a network's numbers. It is plain data. */
export interface Weights {
  readonly shape: Shape;
  readonly width: number;
  readonly table: Float32Array;
  /** What a game has measured or fitted besides, by name. */
  readonly scales: Readonly<Record<string, number>>;
}

export const layoutOf = ({ shape, width }: Weights): Layout => new Layout(shape, width);

/** The part of a table that follows its rows. */
export const patternsIn = ({ shape, width, table }: Omit<Weights, "scales">): Float32Array =>
  table.subarray(new Layout({ ...shape, grid: undefined }, width).weightCount);
