import { BINARY } from "./binary.ts";

/** What assembly/index.ts exports. `count` is the input's length. Other whole numbers are rows of the table. */
export interface Kernel {
  /** Adds up the entries from `first` on, which are no group. */
  sumRows(first: number, count: number, target: number): void;
  addRow(target: number, row: number, amount: number): void;
  /** relu(row + added) · weights */
  weighSum(row: number, added: number, weights: number): number;
  /** Writes relu(sum) · weights of each group to the results. */
  weighGroups(count: number, weights: number): void;
  clearPools(): void;
  /** Adds relu(row) to a pool, for an accumulator that the caller keeps up to date. */
  pool(pool: number, row: number, scale: number): void;
  /** Adds the input's groups to the pools and the head, and writes the outputs to the results. */
  forward(count: number): void;
  /** After `forward`, with each output's error in the results. */
  findPoolGradients(): void;
  /** After `forward`, with each output's error in the results: moves the weights by one step of Adagrad. */
  backward(count: number, rate: number): void;
}

const MODULE = /* @__PURE__ */ new WebAssembly.Module(/* @__PURE__ */ Buffer.from(BINARY, "base64"));
const PAGE_BYTES = 2 ** 16;

/** `constants` are those that the assembly declares. */
export function createKernel(
  bytes: number,
  constants: Readonly<Record<string, number>>,
): { kernel: Kernel; buffer: ArrayBuffer } {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { exports } = new WebAssembly.Instance(MODULE, { env: { ...constants, memory } });
  return { kernel: exports as unknown as Kernel, buffer: memory.buffer };
}
