/** A model is a network's weights as JSON, kept by the name of their feature. */
import * as v from "valibot";
import { InputError } from "../../../game.ts";
import { CORE_ROWS, type Layout, WIDTH } from "./layout.ts";

const MODEL_VERSION = 1;
const CORE = "core";
/** A weight is stored as a 16-bit count of these. */
const STEP = 1 / 2048;
const MOST_STEPS = 2 ** 15 - 1;

const PartSchema = v.object({ sizes: v.array(v.number()), checksum: v.number(), weights: v.string() });
const ModelSchema = v.object({
  version: v.literal(MODEL_VERSION),
  /** How many games it has learnt from. */
  games: v.pipe(v.number(), v.minValue(0)),
  parts: v.record(v.string(), PartSchema),
});
export type Model = v.InferOutput<typeof ModelSchema>;

interface Part {
  readonly name: string;
  readonly sizes: readonly number[];
  readonly start: number;
  readonly length: number;
}

const partsOf = ({ blocks }: Layout): Part[] => [
  { name: CORE, sizes: [WIDTH], start: 0, length: CORE_ROWS * WIDTH },
  ...blocks.map(({ name, sizes, firstRow, rowsPerSide }) => ({
    name,
    sizes,
    start: firstRow * WIDTH,
    length: 2 * rowsPerSide * WIDTH,
  })),
];

const damaged = (how: string): InputError =>
  new InputError(`model.json is damaged: ${how}. Restore it, or delete it and run: npm run train`);

const mix = (checksum: number, steps: number): number => (Math.imul(checksum, 31) + steps) | 0;

export function toModel(layout: Layout, weights: Float64Array, games: number): Model {
  const parts = partsOf(layout).map(({ name, sizes, start, length }) => {
    const steps = Int16Array.from(weights.subarray(start, start + length), (weight) =>
      Math.max(-MOST_STEPS, Math.min(MOST_STEPS, Math.round(weight / STEP))),
    );
    const checksum = steps.reduce(mix, 0);
    return [name, { sizes, checksum, weights: Buffer.from(steps.buffer).toString("base64") }];
  });
  return { version: MODEL_VERSION, games, parts: Object.fromEntries(parts) };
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

/** The weights of each feature that the model has with the same sizes. Any other feature's are 0, so it has no effect. */
export function weightsOf(layout: Layout, model: Model): Float64Array {
  if (`${model.parts[CORE]?.sizes}` !== `${WIDTH}`) throw damaged("its core is missing or wrong");
  const weights = new Float64Array(layout.rowCount * WIDTH);
  for (const { name, sizes, start, length } of partsOf(layout)) {
    const stored = model.parts[name];
    if (!stored || `${stored.sizes}` !== `${sizes}`) continue;
    const bytes = new Uint8Array(Buffer.from(stored.weights, "base64"));
    if (bytes.length !== 2 * length) throw damaged(`the weights of ${name} have the wrong length`);
    const steps = new Int16Array(bytes.buffer);
    let checksum = 0;
    for (let index = 0; index < length; index++) {
      checksum = mix(checksum, steps[index]);
      weights[start + index] = steps[index] * STEP;
    }
    if (checksum !== stored.checksum) throw damaged(`the weights of ${name} have been changed`);
  }
  return weights;
}

/** The weights of a model that was trained for just these features. */
export function fittingWeights(layout: Layout, json: unknown): Float64Array {
  const model = parseModel(json);
  const weights = weightsOf(layout, model);
  const parts = partsOf(layout);
  const misfits = [
    ...parts.flatMap(({ name, sizes }) => {
      const stored = model.parts[name]?.sizes;
      if (!stored) return `${name} is new`;
      return `${stored}` === `${sizes}` ? [] : `${name} had the sizes [${stored}] and now has [${sizes}]`;
    }),
    ...Object.keys(model.parts)
      .filter((name) => !parts.some((part) => part.name === name))
      .map((name) => `${name} is gone`),
  ];
  if (misfits.length === 0) return weights;
  throw new InputError(
    `model.json does not fit the features: ${misfits.join("; ")}. Undo that change, or run: npm run train`,
  );
}
