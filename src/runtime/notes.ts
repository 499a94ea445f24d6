import { appendFileSync } from "node:fs";
import { readSettings } from "./settings.ts";

/** One JSON line from a kit bot to the local tools, beside the protocol. */
export type Note =
  /** The runtime ended a turn for the bot. */
  | { kind: "rescue"; round: number; cause: "throw" | "unended" | "promise"; message: string }
  /** A strategy tried an illegal action, `count` times. `place` is the user's source line. */
  | { kind: "illegal"; round: number; action: string; reason: string; place: string; count: number }
  /** What `defineParameters` declared, with the values in force. */
  | { kind: "parameters"; parameters: Record<string, { value: number; min: number; max: number }> }
  /** The turns that a search weighed, best first. `steps` are in the game's wire format. */
  | {
      kind: "plans";
      round: number;
      depth: number;
      nodes: number;
      /** How many operations of this turn came before the search. */
      after?: number;
      /** Why a bot plans again in mid-turn: a Priest's aura, or any other state than the one that it expected. */
      cause?: "aura" | "surprise";
      plans: {
        score: number;
        /** Otherwise only the first score is exact, and the rest are upper bounds. */
        exact?: boolean;
        /** Of winning, 0 to 1, if the score has such a scale. */
        chance?: number;
        steps: unknown[];
        /** The opponent's answer that the search expects. */
        reply?: unknown[];
      }[];
    }
  /** How long the bot's log was when its code for this round returned. */
  | { kind: "logged"; round: number; bytes: number }
  /** A cell that the bot's code marked, in the game's own coordinates. */
  | { kind: "mark"; round: number; cell: readonly number[]; label?: string; color?: string }
  /** A caption for a unit, with the cell that it is heading for. */
  | { kind: "unit"; round: number; id: number; label: string; target?: readonly number[] };

/** Does nothing on the server. */
export function note(entry: Note): void {
  const { notesFile } = readSettings();
  if (!notesFile) return;
  const line = `${JSON.stringify(entry)}\n`;
  try {
    appendFileSync(notesFile, line);
  } catch {
    // A bot in a container cannot reach the file, which must not cost it the game.
  }
}
