import type { Note } from "../runtime/notes.ts";
import type { Fault } from "./outcome.ts";

/** What a running bot does, as the match hears of it. Never called from inside the bot's own methods. */
export interface BotEvents {
  message(text: string): void;
  stderr(text: string): void;
  fault(fault: Fault): void;
}

/** A running bot. */
export interface RunningBot {
  /** Whether the clock can make it lose. */
  readonly isTimed: boolean;
  readonly pid?: number;
  send(text: string): void;
  /** What else is known of why no answer has come. */
  explainSilence(): string | undefined;
  /** Ends the bot, and returns the notes that it left. */
  stop(): Promise<Note[]>;
}

/** A bot inside the judger. It answers on the next pass of the event loop, so that other matches go on. */
export function startBuiltIn(answer: (prompt: string) => string, events: BotEvents): RunningBot {
  let pending: NodeJS.Immediate | undefined;
  const respond = (prompt: string): void => {
    let text: string;
    try {
      text = answer(prompt);
    } catch (error) {
      events.fault({ kind: "crash", status: "RE", message: `threw ${error}` });
      return;
    }
    events.message(text);
  };
  return {
    isTimed: false,
    send(prompt) {
      pending = setImmediate(respond, prompt);
    },
    explainSilence: () => undefined,
    async stop() {
      clearImmediate(pending);
      return [];
    },
  };
}
