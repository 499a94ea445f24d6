// The contest's C functions, under the same names in camelCase and without `api_`.
// @ts-expect-error: only the CommonJS build has types, and that one fails in strict mode.
import { vsprintf } from "printj/printj.mjs";
import { note } from "../../../runtime/notes.ts";
import { readSettings } from "../../../runtime/settings.ts";
import type { Step } from "../engine/path.ts";
import type { Piece } from "../engine/pieces.ts";
import type { Situation } from "../engine/wire.ts";

/** A bot: called once a round. It may read the situation through its argument or through the getters. */
export type Play = (situation: Situation) => void;

/** The getters take no argument, as in C, so they need to know which round is being played. */
let running: { readonly situation: Situation; readonly steps: Step[] } | undefined;

function current(): NonNullable<typeof running> {
  if (!running) throw new Error("The Tetris API works only while play() runs. In a test, use playRound().");
  return running;
}

/** Runs `action` with the API reading `situation` and adding to `steps`. */
export function withRound<Value>(situation: Situation, steps: Step[], action: () => Value): Value {
  const outer = running;
  running = { situation, steps };
  try {
    return action();
  } finally {
    running = outer;
  }
}

/** Whether that cell of the own matrix is filled. Row 0 is the top. */
export function getMatrixInfo(row: number, col: number): boolean {
  return current().situation.own.matrix.isFilled(row, col);
}

/** Whether that cell of the opponent's matrix is filled. In solo play none is. */
export function getMatrixInfoOppo(row: number, col: number): boolean {
  return current().situation.opponent?.matrix.isFilled(row, col) ?? false;
}

/** This round's piece: 0 to 6 for O, I, T, L, J, Z, S. */
export function getCurrBlock(): Piece {
  return current().situation.piece;
}

export function getNextBlock(): Piece {
  return current().situation.nextPiece;
}

/**
 * Turns the piece, puts its leftmost cell in `col`, and lets it fall `down` rows, or else until it rests.
 * Several calls make a path, which can tuck the piece under an overhang.
 */
export function addStepMethod(rotate: number, col: number, down?: number): void {
  current().steps.push(down === undefined ? [rotate, col] : [rotate, col, down]);
}

/** Logs one line, headed by the round. The format is that of C's printf. */
export function log(format: string, ...values: unknown[]): void {
  const header = running ? `[round ${running.situation.round}] ` : "";
  const line = vsprintf(format, values);
  process.stderr.write(`${header}${line}${line.endsWith("\n") ? "" : "\n"}`);
}

/** Logs just the text, with no header and no line break, so that a line can be built from parts. */
export function logWithoutLogheader(format: string, ...values: unknown[]): void {
  process.stderr.write(vsprintf(format, values));
}

/** Shows a cell of the own matrix in the viewer for this round. `color` is any CSS colour. */
export function mark(row: number, col: number, label?: string, color?: string): void {
  const { round } = current().situation;
  if (readSettings().watched) note({ kind: "mark", round, cell: [row, col], label, color });
}
