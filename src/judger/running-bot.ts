import type { Fault, Message, StreamPlayer } from "../game.ts";
import { FAULTS } from "../games/referee/sentences.ts";
import { fill } from "../games/view/language.ts";
import type { Note } from "../runtime/notes.ts";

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
  /** The memory that is held by what it was sent and has not read. */
  readonly unreadBytes?: number;
  /** After `stop`: a crash that came while it was held. */
  readonly unheardCrash?: Fault;
  send(message: Message): void;
  /** While it is held, its messages and its end wait. A bot that only speaks when asked needs none. */
  hold?(isHeld: boolean): void;
  limitLength?(bytes: number): void;
  /** What else is known of why no answer has come. */
  explainSilence(): string | undefined;
  /** Ends the bot, and returns the notes that it left. */
  stop(): Promise<Note[]>;
}

export const textOf = (message: Message): string =>
  typeof message === "string" ? message : Buffer.from(message).toString();

/** A bot inside the judger. It answers on the next pass of the event loop, so that other matches go on. */
export function startBuiltIn(answer: (prompt: string) => string, events: BotEvents): RunningBot {
  let pending: NodeJS.Immediate | undefined;
  const respond = (prompt: string): void => {
    let text: string;
    try {
      text = answer(prompt);
    } catch (error) {
      events.fault({ kind: "crash", status: "RE", message: fill(FAULTS.threw, { error: String(error) }).en });
      return;
    }
    events.message(text);
  };
  return {
    isTimed: false,
    send(prompt) {
      pending = setImmediate(respond, textOf(prompt));
    },
    explainSilence: () => undefined,
    async stop() {
      clearImmediate(pending);
      return [];
    },
  };
}

/** The same for a player that may speak before the logic listens, so that its messages have to wait. */
export function startStreamPlayer(player: StreamPlayer, events: BotEvents, isTimed = false): RunningBot {
  let pending: NodeJS.Immediate | undefined;
  let isHeld = false;
  let hasFailed = false;
  const speak = (): void => {
    pending = undefined;
    let text: string | undefined;
    try {
      text = isHeld || hasFailed ? undefined : player.speak();
    } catch (error) {
      hasFailed = true;
      events.fault({ kind: "crash", status: "RE", message: `failed: ${(error as Error).message}` });
    }
    if (text === undefined) return;
    events.message(text);
    wake();
  };
  const wake = (): void => {
    pending ??= setImmediate(speak);
  };
  return {
    isTimed,
    send(message) {
      player.hear(typeof message === "string" ? Buffer.from(message) : message);
      wake();
    },
    hold(isNowHeld) {
      isHeld = isNowHeld;
      if (!isHeld) wake();
    },
    explainSilence: () => undefined,
    async stop() {
      hasFailed = true;
      clearImmediate(pending);
      return [];
    },
  };
}
