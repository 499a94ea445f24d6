/** What becomes of a strategy's illegal action: it fails a test, and in a game it is reported and survived. */
import { note } from "../../../runtime/notes.ts";
import { logError } from "../../../runtime/output.ts";
import { IllegalAction } from "../engine/apply.ts";

const mode = { isInGame: false };
/** By source line: the first illegal action since the last report, and how many there were. */
const unreported = new Map<string, { first: IllegalAction; count: number }>();
const loggedPlaces = new Set<string>();

export function surviveIllegalActions(): void {
  mode.isInGame = true;
}

/** Takes what a strategy threw, and throws it on unless it is an illegal action in a game. */
export function recordIllegal(error: unknown): void {
  if (!mode.isInGame || !(error instanceof IllegalAction)) throw error;
  const tally = unreported.get(error.place) ?? { first: error, count: 0 };
  tally.count++;
  unreported.set(error.place, tally);
}

/** Tells the local tools. The server's log is small, so it gets each source line once. */
export function reportIllegal(round: number): void {
  for (const [place, { first, count }] of unreported) {
    note({ kind: "illegal", round, action: first.action, reason: first.reason, place, count });
    if (!loggedPlaces.has(place))
      logError(`Round ${round}: an illegal action was left out. ${first.message}`);
    loggedPlaces.add(place);
  }
  unreported.clear();
}
