/** Decides which of a logic's verdicts are a bot's own fault. */
import type { Fault, Ruling } from "../../../game.ts";
import { FAULTS } from "../../referee/sentences.ts";
import { fill } from "../../view/language.ts";

const SHOWN_CHARACTERS = 80;
/** Neither says that the bot did anything. */
const BLAMELESS = ["OK", "CANCEL"];
const KINDS: Readonly<Record<string, Fault["kind"]>> = { IA: "illegal", TLE: "timeout", STLE: "timeout" };

/** What the judger saw of a seat. */
export interface Conduct {
  readonly firstFault?: Fault;
  /** Its latest message. */
  readonly said?: { readonly round: number; readonly text: string };
}

export const quoted = (text: string): string =>
  JSON.stringify(text.slice(0, SHOWN_CHARACTERS)) + (text.length > SHOWN_CHARACTERS ? "..." : "");

/** A logic that catches an error of its own often blames every seat. */
export const blamesAll = (verdicts: readonly string[]): boolean =>
  verdicts.length > 1 && !verdicts.includes("OK");

/**
 * By seat, the faults that only the logic saw. A bot that has sent nothing has none. All bots have one only if they
 * moved at once, and the logic has written no error.
 */
export function rulingsOn(
  seats: readonly Conduct[],
  verdicts: readonly string[],
  log: string,
): (Ruling | undefined)[] {
  const movedAtOnce = seats.every(({ said }) => said?.round === seats[0].said?.round);
  const isBelieved = !blamesAll(verdicts) || (movedAtOnce && log.trim() === "");
  return seats.map(({ firstFault, said }, seat) => {
    const verdict = verdicts[seat];
    if (!isBelieved || firstFault || !said || BLAMELESS.includes(verdict)) return undefined;
    const text = quoted(said.text);
    const message = (
      verdict === "IA" ? fill(FAULTS.illegalAction, { text }) : fill(FAULTS.verdict, { verdict, text })
    ).en;
    const kind = Object.hasOwn(KINDS, verdict) ? KINDS[verdict] : "protocol";
    return { ...said, fault: { kind, status: "OK", message } };
  });
}

/** A logic names no winner. Null if the highest score is shared. */
export function winnerOf(scores: readonly number[]): number | null {
  const best = Math.max(...scores);
  return scores.indexOf(best) === scores.lastIndexOf(best) ? scores.indexOf(best) : null;
}
