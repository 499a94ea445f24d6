/** Narrows a person's legal moves down, click by click. */
import type { Cell } from "../drawing/drawable.ts";
import { cellKey } from "../drawing/geometry.ts";

export interface Option {
  readonly move: unknown;
  readonly cells: readonly Cell[];
}

const isSame = (a: Cell | undefined, b: Cell | undefined): boolean => String(a) === String(b);
const after = (options: readonly Option[], held: readonly Cell[]): Option[] =>
  options.filter(({ cells }) => held.every((cell, index) => isSame(cell, cells[index])));

/** A first cell that all moves share needs no click, such as the head of the one snake that is to move. */
export function sharedStart(options: readonly Option[]): Cell[] {
  const placed = options.filter(({ cells }) => cells.length > 0);
  const start = placed.find(({ cells }) => cells.length > 1)?.cells.slice(0, 1) ?? [];
  return after(placed, start).length === placed.length ? start : [];
}

/** The moves that need no more clicks after `held`. */
export const completeAt = (options: readonly Option[], held: readonly Cell[]): Option[] =>
  after(options, held).filter(({ cells }) => cells.length === held.length);

export function targetsAfter(options: readonly Option[], held: readonly Cell[]): Cell[] {
  const next = after(options, held).flatMap(({ cells }) => cells.slice(held.length, held.length + 1));
  return [...new Map(next.map((cell) => [cellKey(cell), cell])).values()];
}

/** What is held after a click. A cell that does not go on from `held` starts afresh, and any other puts all down. */
export function heldAfter(options: readonly Option[], held: readonly Cell[], cell: Cell | undefined): Cell[] {
  if (!cell) return [];
  const starts = isSame(cell, held.at(-1)) ? [held] : [held, sharedStart(options), []];
  return starts.map((start) => [...start, cell]).find((cells) => after(options, cells).length > 0) ?? [];
}
