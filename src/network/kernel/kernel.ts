// Node has WebAssembly, but its types come only with those of browsers, which a template does not ask for.
/// <reference lib="dom" />
import { BINARY } from "./binary.ts";

/** The variables of assembly/board.ts. */
export type BoardSetting =
  | ("pieces" | "cells" | "distances" | "pairs" | "near" | "list" | "memos")
  | ("contextRows" | "pairRowsStart" | "friendRange" | "enemyRange" | "distanceCount");

export type FindPair = (kind: number, other: number, distance: number) => number;

/** What assembly/index.ts exports. `count` is the input's length, and `row` and `target` are rows of the table. */
export interface Kernel extends Record<BoardSetting, WebAssembly.Global> {
  /** Adds up an input that has no groups. */
  sumRows(count: number, target: number): void;
  addRow(target: number, row: number, amount: number): void;
  /** Rates the input together with a board's pieces, which have `scale` in their pools. Writes the outputs to the results. */
  forward(count: number, pieces: number, scale: number): void;
  /** After `forward`, with each output's error in the results. */
  findPoolGradients(): void;
  /** After `forward`, with each output's error in the results: moves the weights by one step of Adagrad. */
  backward(count: number, rate: number): void;
  // For ../board.ts.
  refresh(index: number, pieces: number, placeRow: number): void;
  show(index: number, onlookers: number, sign: number): void;
  rateCells(kind: number, side: number, cells: number, pieces: number, gradientRows: number): void;
}

const MODULE = /* @__PURE__ */ new WebAssembly.Module(/* @__PURE__ */ Buffer.from(BINARY, "base64"));
const PAGE_BYTES = 2 ** 16;

/** `imports` are those that the assembly declares. */
export function createKernel(
  bytes: number,
  imports: Readonly<Record<string, number | FindPair>>,
): { kernel: Kernel; buffer: ArrayBuffer } {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { exports } = new WebAssembly.Instance(MODULE, { env: { ...imports, memory } });
  return { kernel: exports as unknown as Kernel, buffer: memory.buffer };
}
