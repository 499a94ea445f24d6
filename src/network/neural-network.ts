import { Input, MAX_ENTRIES, MAX_GROUPS } from "./input.ts";
import { createKernel, type FindPair, type Kernel } from "./kernel/kernel.ts";
import type { Layout } from "./layout.ts";
import { Patterns } from "./patterns.ts";

const FLOAT_BYTES = 4;
const ENTRY_BYTES = 8;

/** Hands out one range after another. */
export function allocator(start: number): (size: number) => number {
  let end = start;
  return (size) => {
    end += size;
    return end - size;
  };
}

/** What a board needs of the kernel's memory and imports. */
interface Extension {
  readonly rows: number;
  readonly bytes: number;
  readonly findPair: FindPair;
}

const NO_EXTENSION: Extension = { rows: 0, bytes: 0, findPair: () => 0 };

/** A kernel and its memory: the weights, rows to work in, an input and the results. It knows no game. */
export class NeuralNetwork {
  readonly kernel: Kernel;
  readonly input: Input;
  readonly weights: Float32Array;
  readonly patterns: Patterns | undefined;
  readonly results: Float32Array;
  /** Adagrad's sum of squared gradients, for each row of weights. */
  readonly squares: Float32Array;
  readonly poolGradientRows: number;
  /** Where the extension's rows and bytes begin. */
  readonly spareRows: number;
  readonly spareBytes: number;

  constructor(
    readonly layout: Layout,
    extension: Extension = NO_EXTENSION,
  ) {
    const { width, rowCount, poolOutputRows, poolHeadRows } = layout;
    const { pools, outputs } = layout.shape;
    const takeRows = allocator(Math.ceil(layout.weightCount / width));
    const rows = {
      zeroRow: takeRows(1),
      headRow: takeRows(1),
      headGradientRow: takeRows(1),
      scratchRow: takeRows(1),
      poolRows: takeRows(pools),
      poolGradientRows: takeRows(pools),
      accumulatorRows: takeRows(MAX_GROUPS),
    };
    this.poolGradientRows = rows.poolGradientRows;
    this.spareRows = takeRows(extension.rows);
    const takeBytes = allocator(takeRows(0) * width * FLOAT_BYTES);
    const addresses = {
      input: takeBytes(MAX_ENTRIES * ENTRY_BYTES),
      results: takeBytes(MAX_GROUPS * FLOAT_BYTES),
      active: takeBytes((pools * width + 1) * ENTRY_BYTES),
      squares: takeBytes(rowCount * FLOAT_BYTES),
    };
    this.spareBytes = takeBytes(extension.bytes);
    const constants = { width, pools, outputs, poolOutputRows, poolHeadRows, ...rows, ...addresses };
    const { kernel, buffer } = createKernel(takeBytes(0), { ...constants, findPair: extension.findPair });
    this.kernel = kernel;
    this.input = new Input(layout, buffer, addresses.input);
    this.weights = new Float32Array(buffer, 0, layout.weightCount);
    this.patterns = layout.shape.grid && new Patterns(layout, this.weights.subarray(rowCount * width));
    this.results = new Float32Array(buffer, addresses.results, MAX_GROUPS);
    this.squares = new Float32Array(buffer, addresses.squares, rowCount);
  }

  /** Rates the input. The results begin with the outputs. */
  forward(): Float32Array {
    this.kernel.forward(this.input.finish(), 0, 0);
    if (this.patterns) this.results[0] += this.patterns.rate(this.input);
    return this.results;
  }
}
