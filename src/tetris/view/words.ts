import type { Language } from "../../viewer/game-view.ts";
import { attackOf } from "../core/battle.ts";
import { countBits } from "../core/matrix.ts";
import { PIECE_NAMES } from "../core/pieces.ts";
import type { Frame, Side } from "./history.ts";

const ENGLISH = {
  piece: "Piece",
  next: "Next",
  rows: "Rows",
  sent: "Sent",
  received: "Received",
  over: "Game over",
  loses: "loses",
  cell: (row: number, col: number): string => `row ${row}, column ${col}`,
  drops: (col: number): string => `column ${col}`,
  tucks: (col: number): string => `tuck to column ${col}`,
  clears: (rows: number): string => `clears ${rows}`,
  sends: (rows: number): string => `sends ${rows}`,
};

export type Words = typeof ENGLISH;

export const WORDS: Readonly<Record<Language, Words>> = {
  en: ENGLISH,
  zh: {
    piece: "当前",
    next: "下一个",
    rows: "消行",
    sent: "送出",
    received: "收到",
    over: "对局结束",
    loses: "告负",
    cell: (row, col) => `第 ${row} 行，第 ${col} 列`,
    drops: (col) => `第 ${col} 列`,
    tucks: (col) => `插入第 ${col} 列`,
    clears: (rows) => `消 ${rows} 行`,
    sends: (rows) => `送出 ${rows} 行`,
  },
};

/** The signs that stand before the bots' names. */
const SEAT_SIGNS = ["●", "◆"];

function describeMove({ outcome, waypoints }: Side, isSolo: boolean, words: Words): string {
  if (!outcome?.placement) return words.loses;
  const rows = countBits(outcome.cleared);
  const parts = [
    (waypoints.length > 1 ? words.tucks : words.drops)(outcome.placement.col),
    rows > 0 && words.clears(rows),
    !isSolo && attackOf(rows) > 0 && words.sends(attackOf(rows)),
    outcome.loss && words.loses,
  ];
  return parts.filter(Boolean).join(", ");
}

export function caption({ pieces, sides }: Frame, words: Words): string {
  if (pieces.length === 0) return words.over;
  const moves = sides.map(
    (side, seat) => `${SEAT_SIGNS[seat]}\u00a0${describeMove(side, sides.length === 1, words)}`,
  );
  return `${PIECE_NAMES[pieces[0]]}: ${moves.join(" ")}`;
}
