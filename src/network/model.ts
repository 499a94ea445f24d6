/** A model is a network's weights as JSON, kept by the name of their feature. */
import * as v from "valibot";
import { InputError } from "../game.ts";
import type { Grid } from "./grid.ts";
import {
  type FeatureShape,
  Layout,
  layoutOf,
  MAX_WIDTH,
  patternsIn,
  type Shape,
  type Weights,
  WIDTH_STEP,
} from "./layout.ts";

/** Version 1 has only `games` and `parts`, and the layers of Miracle. */
const MODEL_VERSION = 2;
const CORE = "core";
const PATTERNS = "the patterns";
/** A weight is stored as a 16-bit count of these. */
const STEP = 1 / 2048;
const MOST_STEPS = 2 ** 15 - 1;

const count = v.pipe(v.number(), v.integer(), v.minValue(1));
const PartSchema = v.object({ sizes: v.array(count), checksum: v.number(), weights: v.string() });
const whole = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MOST_STEPS));
const GridSchema = v.object({
  width: whole,
  height: whole,
  contents: whole,
  marks: v.record(v.string(), v.array(v.array(whole))),
  forms: v.array(v.object({ points: v.array(v.tuple([whole, whole])), isShared: v.boolean() })),
});
const ModelSchema = v.object({
  version: v.picklist([1, MODEL_VERSION]),
  /** How many games it has learnt from. */
  games: v.pipe(v.number(), v.minValue(0)),
  layers: v.optional(v.object({ sides: count, pools: count, outputs: count }), {
    sides: 2,
    pools: 2,
    outputs: 1,
  }),
  scales: v.optional(v.record(v.string(), v.pipe(v.number(), v.finite())), {}),
  parts: v.record(v.string(), PartSchema),
  /** The board that some features describe, with a checksum of its own, and the weights of its patterns. */
  patterns: v.optional(v.object({ grid: GridSchema, gridChecksum: v.number(), ...PartSchema.entries })),
  /** What it learnt about features that it no longer has, in case they come back. */
  retired: v.optional(v.array(v.object({ name: v.string(), ...PartSchema.entries })), []),
  /** The code of the features that it was trained with. Only `train` runs it. */
  code: v.optional(v.string()),
});
export type Model = v.InferOutput<typeof ModelSchema>;
type Part = v.InferOutput<typeof PartSchema>;

const damaged = (how: string): InputError =>
  new InputError(`model.json is damaged: ${how}. Restore it, or delete it and run: npm run train`);

const isSame = (a: FeatureShape, b: FeatureShape): boolean =>
  a.name === b.name && `${a.sizes}` === `${b.sizes}`;

function checksumOf(steps: Int16Array): number {
  let checksum = 0;
  for (let index = 0; index < steps.length; index++) checksum = (Math.imul(checksum, 31) + steps[index]) | 0;
  return checksum;
}

function checksumOfGrid({ width, height, contents, marks, forms }: Grid): number {
  const text = JSON.stringify([
    width,
    height,
    contents,
    Object.entries(marks).sort(),
    forms.map(({ points, isShared }) => [points, isShared]),
  ]);
  return checksumOf(Int16Array.from(Buffer.from(text)));
}

function encode(sizes: readonly number[], weights: Float32Array): Part {
  const steps = new Int16Array(weights.length);
  for (let index = 0; index < steps.length; index++)
    steps[index] = Math.max(-MOST_STEPS, Math.min(MOST_STEPS, Math.round(weights[index] / STEP)));
  return {
    sizes: [...sizes],
    checksum: checksumOf(steps),
    weights: Buffer.from(steps.buffer).toString("base64"),
  };
}

/** Fills `rows` rows of a table. A retired part may be narrower than they are. */
function decode(
  name: string,
  part: Part,
  rows: number,
  into: Float32Array,
  width: number,
  mayBeNarrow = false,
): void {
  const bytes = new Uint8Array(Buffer.from(part.weights, "base64"));
  const columns = bytes.length / 2 / rows;
  if (mayBeNarrow ? columns % WIDTH_STEP !== 0 || columns > width : columns !== width)
    throw damaged(`the weights of ${name} have the wrong length`);
  const steps = new Int16Array(bytes.buffer);
  if (checksumOf(steps) !== part.checksum) throw damaged(`the weights of ${name} have been changed`);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++)
      into[row * width + column] = steps[row * columns + column] * STEP;
  }
}

export function parseModel(json: unknown): Model {
  const result = v.safeParse(ModelSchema, json);
  if (result.success) return result.output;
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(MODEL_VERSION)) }), json))
    throw new InputError(
      `model.json has version ${json.version}, and this kit reads ${MODEL_VERSION}. Upgrade the kit.`,
    );
  throw damaged(`${v.getDotPath(result.issues[0]) ?? "its content"} is missing or wrong`);
}

export function shapeOf({ parts, layers }: Model): Shape {
  const features = Object.entries(parts).flatMap(([name, { sizes }]) =>
    name === CORE ? [] : { name, sizes },
  );
  return { ...layers, features };
}

/** Whether the core of one suits the other. */
export const hasSameLayers = (a: Shape, b: Shape): boolean =>
  a.sides === b.sides && a.pools === b.pools && a.outputs === b.outputs;

/** The model's patterns, if the shape still has every feature that they are read from. */
function patternsFor({ patterns, parts }: Model, { features }: Shape): Model["patterns"] {
  if (!patterns) return undefined;
  if (checksumOfGrid(patterns.grid) !== patterns.gridChecksum) throw damaged("its grid has been changed");
  const isKept = (name: string): boolean => features.some((each) => isSame(each, { ...parts[name], name }));
  return Object.keys(patterns.grid.marks).every(isKept) ? patterns : undefined;
}

/**
 * A model's weights for a shape with the same layers. A feature that it has never had gets 0, and so has no effect.
 * Its own grid, while that fits, takes the place of the shape's.
 */
export function weightsOf(model: Model, wanted: Shape = shapeOf(model)): Weights {
  const patterns = patternsFor(model, wanted);
  const shape = patterns ? { ...wanted, grid: patterns.grid } : wanted;
  const [width, more] = model.parts[CORE]?.sizes ?? [];
  if (width % WIDTH_STEP !== 0 || width > MAX_WIDTH || more) throw damaged("its core is missing or wrong");
  const layout = new Layout(shape, width).checkSize();
  const table = new Float32Array(layout.weightCount);
  decode(CORE, model.parts[CORE], layout.coreRows, table, width);
  for (const block of layout.blocks) {
    const { name, firstRow, cases } = block;
    const own =
      model.parts[name] && isSame(block, { ...model.parts[name], name }) ? model.parts[name] : undefined;
    const part = own ?? model.retired.find((each) => isSame(block, each));
    if (part) decode(name, part, shape.sides * cases, table.subarray(firstRow * width), width, !own);
  }
  if (patterns) decode(PATTERNS, patterns, 1, patternsIn({ shape, width, table }), layout.patternCount);
  return { shape, width, table, scales: model.scales };
}

/** `earlier` is the model that these weights grew from. */
export function toModel(weights: Weights, games: number, code?: string, earlier?: Model): Model {
  const { width, table, scales } = weights;
  const { features, grid, ...layers } = weights.shape;
  const { coreRows, blocks } = layoutOf(weights);
  const rows = (first: number, length: number): Float32Array =>
    table.subarray(first * width, (first + length) * width);
  const parts = Object.fromEntries([
    [CORE, encode([width], rows(0, coreRows))],
    ...blocks.map(({ name, sizes, firstRow, cases }) => [
      name,
      encode(sizes, rows(firstRow, layers.sides * cases)),
    ]),
  ]);
  const retired = Object.entries(earlier?.parts ?? {})
    .flatMap(([name, part]) => (name === CORE ? [] : { name, ...part }))
    .concat(earlier?.retired ?? [])
    .filter((part) => !features.some((feature) => isSame(feature, part)));
  const patterns = grid && {
    grid: v.parse(GridSchema, grid),
    gridChecksum: checksumOfGrid(grid),
    ...encode([], patternsIn(weights)),
  };
  return {
    version: MODEL_VERSION,
    games,
    layers,
    scales,
    parts,
    ...(patterns && { patterns }),
    retired,
    code,
  };
}

/** How the features of now differ from those that were trained. */
export function differences(trained: Shape, now: Shape): { added: string[]; lost: string[] } {
  if (!hasSameLayers(trained, now))
    return { added: [], lost: ["it was made for another game or number of seats"] };
  const sizesIn = ({ features }: Shape, name: string) => features.find((each) => each.name === name)?.sizes;
  return {
    added: now.features.flatMap(({ name }) => (sizesIn(trained, name) ? [] : `${name} is new`)),
    lost: trained.features.flatMap(({ name, sizes }) => {
      const present = sizesIn(now, name);
      if (!present) return `${name} is gone`;
      return `${present}` === `${sizes}` ? [] : `${name} had the sizes [${sizes}] and now has [${present}]`;
    }),
  };
}

/** The weights of a model that was trained for just this shape. */
export function fittingWeights(shape: Shape, json: unknown): Weights {
  const model = parseModel(json);
  const { added, lost } = differences(shapeOf(model), shape);
  if (added.length + lost.length === 0) return weightsOf(model, shape);
  throw new InputError(
    `model.json does not fit the features: ${[...added, ...lost].join("; ")}. Undo that change, or run: npm run train`,
  );
}
