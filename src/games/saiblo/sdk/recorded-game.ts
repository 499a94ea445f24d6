import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readText } from "../../../runtime/edited-files.ts";
import { parseWireLog, type WireEntry } from "../../wire-log/wire-log.ts";
import { Reader } from "./reader.ts";

/** A message of the wire log, with the number of its line. */
interface Message {
  readonly line: number;
  readonly bytes: Buffer;
}

const HOW_TO_RECORD = "Record a game with: npm run judge -- . . --wire-log FILE";

/** Thrown through the test's loop when there is nothing more to read. */
class EndOfLog extends Error {}

function readEntries(file: string): readonly WireEntry[] {
  if (!existsSync(file)) throw new Error(`There is no file ${file}. ${HOW_TO_RECORD}`);
  try {
    return parseWireLog(readText(file), file).entries;
  } catch (error) {
    throw new Error(`${(error as Error).message} ${HOW_TO_RECORD}`);
  }
}

/** The messages that went one way between the logic and one seat. */
class Messages {
  readonly all: readonly Message[];
  taken = 0;

  constructor(entries: readonly WireEntry[], direction: "to" | "from", seat: number) {
    this.all = entries.flatMap((entry) => {
      if (entry.seat !== seat || entry.kind !== direction) return [];
      return {
        line: entry.line,
        bytes: entry.kind === "to" ? Buffer.from(entry.bytes) : Buffer.from(entry.text),
      };
    });
  }

  /** The line of the message that was taken last. */
  get line(): number {
    return this.all[this.taken - 1]?.line ?? 1;
  }

  get isSpent(): boolean {
    return this.taken === this.all.length;
  }

  take(): Buffer {
    if (this.isSpent) throw new EndOfLog();
    return this.all[this.taken++].bytes;
  }
}

/** One seat's side of a recorded game. It has the reads of a real game. */
export class RecordedGame extends Reader {
  readonly #sent: Messages;

  constructor(received: Messages, sent: Messages) {
    super(() => {
      if (received.isSpent && this.unread.toString().trim() !== "") {
        throw new Error("The log ends in the middle of a read. Is it the right read for this game?");
      }
      return received.take();
    });
    this.#sent = sent;
  }

  /** The next message that this seat's bot sent. */
  readSent(): string {
    return this.#sent.take().toString();
  }
}

/**
 * Lets `follow` read what one seat saw in a recorded game, and stops it at the log's end. If it throws, as a
 * failed `expect` does, the error names the line of the log.
 */
export function replayWireLog(log: string | URL, seat: number, follow: (game: RecordedGame) => void): void {
  const file = log instanceof URL ? fileURLToPath(log) : log;
  const entries = readEntries(file);
  const [received, sent] = [new Messages(entries, "to", seat), new Messages(entries, "from", seat)];
  if (received.isSpent) {
    throw new Error(`${file} has no message from a logic to seat ${seat}. ${HOW_TO_RECORD}`);
  }
  try {
    follow(new RecordedGame(received, sent));
  } catch (error) {
    if (!(error instanceof EndOfLog)) {
      if (error instanceof Error) error.message += ` (at line ${received.line} of ${file})`;
      throw error;
    }
  }
  // A test that stops early would pass with little checked. Only the game's result may be left unread.
  if (!received.isSpent && received.all[received.taken].line < (sent.all.at(-1)?.line ?? 0)) {
    throw new Error(`The test stopped at line ${received.line} of ${file}, and the game goes on after it.`);
  }
}
