/** A finished match in words, and in the official judger's closing line. */

import type { FrozenBot } from "../bots/frozen.ts";
import type { MatchResult } from "../game.ts";
import { printable } from "../system/terminal.ts";
import type { Outcome, SeatReport, TurnReport } from "./outcome.ts";
import { illegalActions, illegalCount } from "./outcome.ts";

const SHOWN_REASONS = 10;
const SHOWN_CHARACTERS = 200;

export const counted = (amount: number, noun: string): string =>
  `${amount} ${noun}${amount === 1 ? "" : "s"}`;

const when = (round: number): string => (round < 0 ? "before the game" : `round ${round}`);

/** One line, whatever the bot sent. */
function oneLine(text: string): string {
  const shown = printable(text.slice(0, SHOWN_CHARACTERS).replace(/\s/g, " "));
  return text.length > SHOWN_CHARACTERS ? `${shown}...` : shown;
}

/** `end_info` and `record` are as the official manual has them. */
export function closingLine({ result, record, seats }: Outcome): Record<string, unknown> {
  const { scores, winner, reason, verdicts } = result;
  // A solo game has a score for the empty seat too.
  const bySeat = <Value>(read: (seat: SeatReport) => Value, empty: Value): Value[] =>
    scores.map((_, seat) => (seats[seat] ? read(seats[seat]) : empty));
  return {
    end_info: `{${scores.map((score, seat) => `"${seat}": ${score}`).join(", ")}}`,
    record: record.map((entry) => [entry]),
    scores,
    winner,
    reason,
    verdicts,
    refused: bySeat(({ refused }) => refused, 0),
    illegal: bySeat(illegalCount, 0),
    illegalActions: bySeat(illegalActions, []),
  };
}

/** People often take a zip or a commit for an older version than it is. */
export function sameBotNotice([first, second]: readonly FrozenBot[]): string[] {
  if (first.hash !== second?.hash || ![first, second].some((bot) => bot.isZip || bot.source)) return [];
  return [printable(`${first.name} and ${second.name} are the same bot, with the same code and files.`)];
}

function verdict({ scores, winner, reason }: MatchResult, names: readonly string[]): string {
  if (names.length === 1) return `${names[0]} scores ${scores[0]}: ${reason}`;
  const score = scores.join(":");
  return winner === null
    ? `Draw, ${score}: ${reason}`
    : `Bot ${winner} (${names[winner]}) wins, ${score}: ${reason}`;
}

/** The commonest reasons, each with the first message that it was given for. */
function refusalLines({ turns, refused }: SeatReport): string[] {
  const byReason = new Map<string, { round: number; message: string; times: number }>();
  for (const { round, refusals } of turns) {
    for (const { reason, message, count } of refusals) {
      const group = byReason.get(reason) ?? { round, message, times: 0 };
      group.times += count;
      byReason.set(reason, group);
    }
  }
  const shown = [...byReason].sort(([, a], [, b]) => b.times - a.times).slice(0, SHOWN_REASONS);
  const rest = refused - shown.reduce((sum, [, { times }]) => sum + times, 0);
  const lines = shown.flatMap(([reason, { round, message, times }]) => [
    times === 1
      ? `refused in round ${round}: ${oneLine(reason)}`
      : `refused ${counted(times, "time")} from round ${round} on: ${oneLine(reason)}`,
    `  ${oneLine(message)}`,
  ]);
  return rest > 0 ? [...lines, `and ${rest} more`] : lines;
}

/** The commonest illegal actions that a kit bot's strategy tried, two lines each. */
export function illegalLines(seat: SeatReport): string[] {
  const all = illegalActions(seat);
  const lines = all
    .slice(0, SHOWN_REASONS)
    .flatMap(({ round, action, reason, place, count }) => [
      `illegal ${count === 1 ? `in round ${round}` : `${count} times from round ${round} on`}, at ${oneLine(place)}`,
      `  ${oneLine(action)}: ${oneLine(reason)}`,
    ]);
  const rest = all.slice(SHOWN_REASONS).reduce((sum, { count }) => sum + count, 0);
  return rest > 0 ? [...lines, `and ${rest} more`] : lines;
}

function seatLines(seat: SeatReport, label: string, ending: readonly string[]): string[] {
  const played = seat.turns.filter(({ round }) => round >= 0);
  const slowest = played.reduce((most, { ms }) => Math.max(most, ms), 0);
  const facts = [...ending, counted(seat.turnCount, "turn")];
  if (seat.turnCount > 0) facts.push(`the slowest ${Math.ceil(slowest)} ms`);
  if (seat.refused > 0) facts.push(counted(seat.refused, "refused operation"));
  const illegal = illegalCount(seat);
  if (illegal > 0)
    facts.push(
      counted(illegal, "illegal action") + (seat.fault?.kind === "illegal" ? "" : " in its strategy"),
    );
  if (seat.dropped > 0) facts.push(`${counted(seat.dropped, "message")} sent out of turn and dropped`);

  const details = [...illegalLines(seat), ...refusalLines(seat)];
  const rescues = seat.notes.filter((note) => note.kind === "rescue");
  if (rescues.length > 0) {
    const [{ round, message }] = rescues;
    const cause = oneLine(String(message).split("\n")[0]);
    details.unshift(
      `the kit had to end ${counted(rescues.length, "turn")} for it, first in round ${round}: ${cause}`,
    );
  }
  return [`${label}: ${facts.join(", ")}`, ...details.map((line) => `  ${line}`)];
}

/** What each bot did, and then who won and why. */
export function summarise({ result, seats }: Outcome, names: readonly string[]): string {
  const { scores, verdicts } = result;
  const lines = seats.flatMap((seat, index) =>
    seatLines(
      seat,
      `Bot ${index} (${names[index]})`,
      verdicts ? [`score ${scores[index]}`, verdicts[index]] : [],
    ),
  );
  return printable([...lines, verdict(result, names)].join("\n"));
}

function turnLog({ round, ms, log, refused, refusals }: TurnReport): string {
  if (!log && refused === 0) return "";
  const lines = [`--- ${when(round)}, ${ms} ms`];
  if (log) lines.push(log.trimEnd());
  for (const { message, reason, count: times } of refusals) {
    lines.push(`refused${times > 1 ? ` ${counted(times, "time")}` : ""}: ${reason}`, `  ${oneLine(message)}`);
  }
  const rest = refused - refusals.reduce((sum, refusal) => sum + refusal.count, 0);
  if (rest > 0) lines.push(`refused: ${rest} more`);
  return `${lines.join("\n")}\n`;
}

/** A bot's standard error and refused operations, turn by turn. Empty if it has neither. */
export function seatLog({ turns, stderrTail }: SeatReport): string {
  const text = turns.map(turnLog).join("");
  const hasTail = turns
    .map(({ log }) => log)
    .join("")
    .endsWith(stderrTail);
  return printable(hasTail ? text : `${text}--- the end of standard error\n${stderrTail}`);
}
