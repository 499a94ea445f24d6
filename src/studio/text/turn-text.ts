/** A rated turn as plain text: the board, what was played, and what was better. */
import type { TurnStart } from "../../games/view/turn-review.ts";
import { type Line, leftUndone, percent, type Verdict } from "../page/analysis.ts";

export const indent = (text: string): string => text.replace(/^(?=.)/gm, "  ");

export const seatText = (seat: number, names?: readonly string[]): string =>
  `bot ${seat}${names?.[seat] ? ` (${names[seat]})` : ""}`;

export const numbered = (lines: readonly string[]): string =>
  lines.length === 0 ? "nothing" : lines.map((line, index) => `${index + 1}. ${line}`).join("\n");

function lineText(
  start: TurnStart,
  title: string,
  { steps, chance, reply }: Line,
  undone: readonly string[] = [],
): string {
  const parts = [
    numbered(start.read(steps, "en")),
    undone.length > 0 && `Left undone: ${undone.join("; ")}`,
    reply && `Expected reply: ${start.readReply(steps, reply, "en").join("; ") || "nothing"}`,
  ];
  return `${title}, with ${percent(chance)} to win after it:\n${indent(parts.filter(Boolean).join("\n"))}`;
}

/** `bot` is the bot under test, and `names` are those of the seats. */
export function turnText(
  start: TurnStart,
  verdict: Verdict,
  bot?: string,
  names?: readonly string[],
): string {
  const { round, seat, loss, played, preferred, own, fault, isSame, isForfeit } = verdict;
  const undone = leftUndone(start.read(played.steps, "en"), start.read(preferred.steps, "en"));
  const parts = [
    `Round ${round} cost ${seatText(seat, names)} ${percent(loss)}.`,
    start.board(),
    fault !== undefined && `Here ${bot} ${fault}`,
    lineText(start, isForfeit ? "Lost by forfeit" : "Played", played, undone),
    isSame
      ? "The search would play the same."
      : lineText(start, loss > 0 ? "Better" : "No better", preferred),
    own && lineText(start, `What ${bot} plays now`, own),
  ];
  return parts.filter(Boolean).join("\n");
}
