/** A message of a game that the kit knows nothing of, read as well as can be. */
import { type ComponentChild, h } from "preact";
import { joinTexts, NO_EARLIER, valueTree } from "../../view/value-tree.ts";
import type { FromSeat, ToSeat } from "../../wire-log/wire-log.ts";

const MAX_SHOWN_CHARACTERS = 20_000;
const BYTES_IN_A_ROW = 16;
const LENGTH_BYTES = 4;
/** Control characters, but for tabs and line ends, and what is no UTF-8. */
const NO_TEXT = /[^\P{Cc}\t\n\r]|\uFFFD/u;

export interface Content {
  /** Bytes that are no text are in hexadecimal. */
  readonly text: string;
  readonly json?: object;
  readonly isBinary: boolean;
}

function hexText(bytes: Uint8Array): string {
  const digits = Array.from(bytes, (byte, at) => {
    const gap = at % BYTES_IN_A_ROW === 0 ? "\n" : " ";
    return gap + byte.toString(16).padStart(2, "0");
  });
  return digits.join("").trimStart();
}

/** Without the length that stands before it, in four bytes or in digits, if there is one. */
function unframed(bytes: Uint8Array): string {
  const whole = new TextDecoder().decode(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const rest = bytes.length - LENGTH_BYTES;
  if (rest > 0 && [false, true].some((isLittle) => view.getUint32(0, isLittle) === rest))
    return new TextDecoder().decode(bytes.subarray(LENGTH_BYTES));
  const [digits] = /^\d+(?=[[{])/.exec(whole) ?? [""];
  return Number(digits) === bytes.length - digits.length ? whole.slice(digits.length) : whole;
}

function jsonIn(text: string): object | undefined {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

export function contentOf(message: ToSeat | FromSeat): Content {
  const bytes = message.kind === "to" ? message.bytes : new TextEncoder().encode(message.text);
  const text = unframed(bytes);
  if (NO_TEXT.test(text)) return { text: hexText(bytes), isBinary: true };
  return { text: text.trimEnd(), json: jsonIn(text), isBinary: false };
}

/** Equal for messages of one kind, which are worth comparing. */
export function shapeOf({ text, json, isBinary }: Content): string {
  if (json) return Array.isArray(json) ? "list" : Object.keys(json).sort().join();
  return `${isBinary} ${Math.round(Math.log2(1 + text.split(/\s+/).length))}`;
}

/** Word by word, with the word at the same place of the same line. */
function markedText(text: string, before: string | undefined): ComponentChild {
  const wordsOf = (whole: string): string[][] =>
    whole
      .slice(0, MAX_SHOWN_CHARACTERS)
      .split("\n")
      .map((line) => line.split(/([\s,]+)/));
  const earlier = before === undefined ? undefined : wordsOf(before);
  const parts = wordsOf(text).flatMap((words, line) => [
    ...words.map((word, at) =>
      earlier && at % 2 === 0 && word !== (earlier[line]?.[at] ?? "") ? h("mark", {}, word) : word,
    ),
    "\n",
  ]);
  return h("div", { class: "tree" }, joinTexts(parts), text.length > MAX_SHOWN_CHARACTERS && "…");
}

export const drawContent = (content: Content, before: Content | undefined): ComponentChild =>
  content.json ? valueTree(content.json, before?.json ?? NO_EARLIER) : markedText(content.text, before?.text);
