import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Random } from "../search/random.ts";
import { calibrate, chanceOfValue } from "./calibration.ts";
import { firstWeights, widen } from "./first-weights.ts";
import { Layout, layoutOf } from "./layout.ts";
import { Learner } from "./learner.ts";
import { toModel, weightsOf } from "./model.ts";
import { NeuralNetwork } from "./neural-network.ts";

const SPREADS = { output: 0.5, manyCases: 0.3 };
const SCHEDULE = {
  rate: 0.1,
  mostCorrection: 0.2,
  settlingGames: 1000,
  stepsPerExample: 1,
  bufferSize: 100,
};
const HEAD = -1;

/** Random weights, and an input for them as `[pool, scale, [row, amount][]][]`. */
const cases = fc
  .record({
    eights: fc.integer({ min: 1, max: 10 }),
    pools: fc.integer({ min: 1, max: 4 }),
    outputs: fc.integer({ min: 1, max: 3 }),
    seed: fc.nat(),
  })
  .map(({ eights, pools, outputs, seed }) => {
    const random = new Random(seed);
    const shape = { features: [{ name: "cell", sizes: [40] }], sides: 1, pools, outputs };
    const weights = firstWeights(shape, 8 * eights, SPREADS, random);
    const marks = () =>
      Array.from({ length: random.below(6) }, () => [random.below(40), 2 * random.next() - 0.5]);
    const groups = Array.from({ length: random.below(5) }, () => [
      random.below(pools),
      random.next(),
      marks(),
    ]);
    return { weights, groups: [...groups, [HEAD, 1, marks()]], random };
  });
const check = (property) =>
  fc.assert(
    fc.property(cases, (each) => void property(each)),
    { seed: 1, numRuns: 40 },
  );

function load(weights, groups) {
  const network = new NeuralNetwork(layoutOf(weights));
  network.weights.set(weights.table);
  for (const [pool, scale, marks] of groups) {
    if (pool === HEAD) network.input.beginHead();
    else network.input.beginAccumulator(pool, scale);
    const out = network.input.select(network.layout.blocks[0], 0);
    for (const [cell, amount] of marks) out.add(amount, cell);
  }
  return network;
}

const outputsOf = (weights, groups) => [
  ...load(weights, groups).forward().subarray(0, weights.shape.outputs),
];

/** The layers as layout.ts words them. */
function byDefinition({ shape, width, table }, groups) {
  const layout = new Layout(shape, width);
  const sum = (entries) =>
    Array.from({ length: width }, (_, at) =>
      entries.reduce((total, [row, amount]) => total + amount * table[row * width + at], 0),
    );
  const dot = (vector, row) =>
    vector.reduce((total, value, at) => total + Math.max(0, value) * table[row * width + at], 0);
  const rowsOf = (marks) => marks.map(([cell, amount]) => [layout.coreRows + cell, amount]);
  const pools = Array.from({ length: shape.pools }, () => new Array(width).fill(0));
  for (const [pool, scale, marks] of groups.slice(0, -1)) {
    for (const [at, value] of sum([[layout.poolBiasRows + pool, 1], ...rowsOf(marks)]).entries())
      pools[pool][at] += scale * Math.max(0, value);
  }
  const fromPools = pools.flat().map((amount, at) => [layout.poolHeadRows + at, amount]);
  const head = sum([[layout.headBiasRow, 1], ...rowsOf(groups.at(-1)[2]), ...fromPools]);
  return Array.from({ length: shape.outputs }, (_, output) =>
    pools.reduce(
      (total, pool, at) => total + dot(pool, layout.poolOutputRows + output * shape.pools + at),
      dot(head, output),
    ),
  );
}

const near = (values) => values.map((value) => expect.closeTo(value, 4));

it("has the kernel that its source compiles to", () => {
  expect(() => execFileSync(process.execPath, ["scripts/kernel.js", "--check"])).not.toThrow();
});

it("computes the layers at any width", () => {
  check(({ weights, groups }) =>
    expect(outputsOf(weights, groups)).toEqual(near(byDefinition(weights, groups))),
  );
});

it("moves each weight along the gradient of the squared error", () => {
  check(({ weights, groups, random }) => {
    // So small an error leaves Adagrad's divisor at the root of its epsilon.
    const errors = outputsOf(weights, groups).map(() => 0.01 * (random.next() - 0.5));
    const network = load(weights, groups);
    network.forward().set(errors);
    network.kernel.backward(network.input.finish(), Math.SQRT1_2);
    const direction = weights.table.map(() => random.next() - 0.5);
    const along = (step) =>
      byDefinition(
        { ...weights, table: Array.from(weights.table, (weight, at) => weight + step * direction[at]) },
        groups,
      ).reduce((total, output, at) => total + output * errors[at], 0);
    const moved = direction.reduce(
      (total, part, at) => total + part * (network.weights[at] - weights.table[at]),
      0,
    );
    expect(moved).toBeCloseTo((along(1e-7) - along(-1e-7)) / 2e-7, 4);
  });
});

it("rates as before when it is made wider", () => {
  check(({ weights, groups, random }) =>
    expect(outputsOf(widen(weights, weights.width + 16, SPREADS, random), groups)).toEqual(
      near(outputsOf(weights, groups)),
    ),
  );
});

it("learns what no single layer can: exclusive or", () => {
  const random = new Random(1);
  const shape = { features: [{ name: "bits", sizes: [4] }], sides: 1, pools: 1, outputs: 1 };
  const learner = new Learner(firstWeights(shape, 16, SPREADS, random), SCHEDULE, random);
  const inputs = [0, 1, 2, 3].map((bits) => [
    [
      0,
      1,
      [
        [bits & 1, 1],
        [2 + (bits >> 1), 1],
      ],
    ],
    [HEAD, 1, []],
  ]);
  const examples = inputs.map((groups, bits) => ({
    input: load(learner.weights, groups).input.view(),
    bases: [0],
    targets: [[-1, 1, 1, -1][bits]],
  }));
  for (let games = 1; games <= 500; games++) learner.learn(examples, games, games);
  expect(inputs.map((groups) => outputsOf(learner.weights, groups)[0])).toEqual(
    [-1, 1, 1, -1].map((value) => expect.closeTo(value, 1)),
  );
});

it("keeps what it has learnt through any edits of the features", () => {
  const feature = fc.record({
    name: fc.constantFrom("a", "b", "c"),
    sizes: fc.constantFrom([2], [3], [2, 2]),
  });
  const edit = fc
    .uniqueArray(feature, { selector: ({ name }) => name })
    .map((features) => ({ features, sides: 2, pools: 1, outputs: 1 }));
  fc.assert(
    fc.property(edit, fc.array(edit), (shape, edits) => {
      const first = toModel(firstWeights(shape, 8, SPREADS, new Random(1)), 0);
      const last = [...edits, shape].reduce(
        (model, next) => toModel(weightsOf(model, next), 0, undefined, model),
        first,
      );
      expect(last.parts).toEqual(first.parts);
    }),
    { seed: 1 },
  );
});

it("names the largest feature when there are too many cases", () => {
  const features = [
    { name: "small", sizes: [3] },
    { name: "large", sizes: [300, 300] },
  ];
  expect(() => new Layout({ features, sides: 2, pools: 2, outputs: 1 }, 24).checkSize()).toThrow(
    "Give smaller sizes to large",
  );
});

it("fits the chance of winning to the results", () => {
  const random = new Random(1);
  const truth = { chanceSlope: 2.5, chanceShift: -0.4 };
  const forecasts = Array.from({ length: 20_000 }, () => 1.6 * random.next() - 0.8).map((value) => ({
    value,
    result: Number(random.next() < chanceOfValue(truth, value)),
  }));
  const fitted = calibrate(forecasts);
  for (const value of [-0.7, -0.2, 0, 0.3, 0.9])
    expect(Math.abs(chanceOfValue(fitted, value) - chanceOfValue(truth, value))).toBeLessThan(0.02);
});
