import type { Language, Phrases } from "../../view/language.ts";
import { attackOf } from "../engine/battle.ts";
import { countBits } from "../engine/matrix.ts";
import { PIECE_NAMES } from "../engine/pieces.ts";
import type { Frame, SeatFrame } from "./history.ts";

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
  tucks: (col: number): string => `slide to column ${col}`,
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

/** The results that a replay stores, in Chinese. */
export const PHRASES: Phrases = {
  "{*causes}, having cleared {n} rows": "{*causes}，共消除 {n} 行",
  "cleared {n} rows and is still alive": "消除了 {n} 行且仍然存活",
  "after {n} rounds the garbage sent is {first} to {second}":
    "{n} 回合后，双方送出的垃圾行为 {first} 比 {second}",
  "was pushed over the top by garbage": "被垃圾行顶出了顶部",
  "{*fault}, in step {n}": "在路径的第 {n} 步{*fault}",
  "named rotation {n}, which is not 0 to 3": "指定了旋转 {n}，应在 0 到 3 之间",
  "added no step": "没有给出任何步骤",
  "answered {text}, which is not a list of [rotate, col, down?] steps in whole numbers":
    "回答了 {text}，这不是由整数组成的 [rotate, col, down?] 步骤列表",
  "asked the piece to fall {n} rows": "要求方块下落 {n} 行",
  "named column {n}, which puts {piece} in rotation {turn} over the edge (use 0 to {last})":
    "指定了第 {n} 列，使旋转为 {turn} 的 {piece} 越界（应在 0 到 {last} 之间）",
  "had no room for {piece} in rotation {turn} at row {row}, column {n}":
    "在第 {row} 行第 {n} 列放不下旋转为 {turn} 的 {piece}",
};

/** The signs that stand before the bots' names. */
const SEAT_SIGNS = ["●", "◆"];

function describeMove({ outcome, waypoints }: SeatFrame, isSolo: boolean, words: Words): string {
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
