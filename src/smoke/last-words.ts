/** Picks the lines of a bot's log that explain its end. */
import { type SeatReport, wholeLog } from "../judger/outcome.ts";

const SHOWN_LINES = 8;
const SHOWN_CHARACTERS = 300;
/** How the kit, then Node, Python and C++ start the message of a crash. */
const MESSAGES = [/The bot crashed: /, /^[\w.]*(Error|Exception)\b|^FATAL ERROR|^terminate called/];

const linesOf = (text: string): string[] =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => line.slice(0, SHOWN_CHARACTERS));

export const firstLines = (text: string): string[] => linesOf(text).slice(0, SHOWN_LINES);
const lastLines = (text: string): string[] => (text ? linesOf(text).slice(-SHOWN_LINES) : []);

/** A crash's message, then its stack, which Python prints before the message and the others after it. */
function crashLines(log: string): string[] | undefined {
  const lines = linesOf(log);
  const at = MESSAGES.map((start) => lines.findLastIndex((line) => start.test(line))).find((at) => at >= 0);
  if (at === undefined) return undefined;
  const traceback = lines.slice(0, at).lastIndexOf("Traceback (most recent call last):");
  const stack =
    traceback < 0 ? [] : lines.slice(traceback + 1, at).filter((line) => !/runpy|watch\.py/.test(line));
  return [...lines.slice(at, at + SHOWN_LINES), ...stack.slice(-SHOWN_LINES)];
}

export function lastWords(report: SeatReport): string[] {
  const { fault, stderrTail } = report;
  // The tail may have lost the start of a long message.
  const crash = fault?.status === "RE" && (crashLines(stderrTail) ?? crashLines(wholeLog(report)));
  return crash || lastLines(stderrTail);
}
