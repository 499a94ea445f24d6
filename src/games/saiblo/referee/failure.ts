/** What the user is told when a logic fails. */
import { type Conduct, quoted } from "./rulings.ts";

const SHOWN_LOG_CHARACTERS = 3000;

export interface Failure {
  readonly name: string;
  /** Follows "the logic". */
  readonly deed: string;
  /** What is left of an unfinished frame, in quotes. */
  readonly rest?: string;
  /** The bots' faults, in words. */
  readonly causes: readonly string[];
  readonly seats: readonly Conduct[];
  readonly log: string;
}

export const unfounded = (verdicts: readonly string[]): string =>
  `gave the verdicts ${verdicts.join(", ")}, but the judger saw no bot fail, so it may have caught an error of its own`;

export function explainFailure({ name, deed, rest, causes, seats, log }: Failure): string {
  const lastWords = log.slice(-SHOWN_LOG_CHARACTERS).trimEnd();
  const count = seats.length;
  const hasNotBegun = causes.length === 0 && seats.every(({ said }) => !said);
  const mayLackSeats =
    /\bseat \d+,|for seat \d/.test(deed) || (hasNotBegun && /IndexError|out.of.range/i.test(log));
  const lines = [
    `The logic (${name}) ${deed}. The game has no result.`,
    rest && `Its unread output is ${rest}`,
    ...causes.map((cause) => `Before that, ${cause}.`),
    ...seats.map(
      ({ said }, seat) => said && `Bot ${seat} last sent ${quoted(said.text)}, in round ${said.round}.`,
    ),
    mayLackSeats &&
      `It was given ${count} ${count === 1 ? "seat" : "seats"}. For another number, name 1 to 8 bots in judge, ` +
        "or use --seats in smoke and arena.",
    /No such file|ENOENT|No module named|MODULE_NOT_FOUND/.test(log) &&
      "It runs in a copy of its own folder, so all that it opens by a relative path must be in there.",
    lastWords ? `Its standard error:\n${lastWords}` : "It wrote nothing to standard error.",
  ];
  return lines.filter(Boolean).join("\n");
}
