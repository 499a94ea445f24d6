import type { BotEvents, RunningBot } from "../../judger/running-bot.ts";

/** A person in a bot's seat. There is no clock, and a whole turn comes at once. */
export class Person {
  private readonly unsent: string[];
  private readonly onAwaited: () => void;
  private events?: BotEvents;
  private isLeaving = false;

  /** `onAwaited` is called when the judger asks for more than the person has said. */
  constructor(greeting: readonly string[], onAwaited: () => void) {
    this.unsent = [...greeting];
    this.onAwaited = onAwaited;
  }

  start(events: BotEvents): RunningBot {
    this.events = events;
    return {
      isTimed: false,
      send: () => void setImmediate(() => this.answer()),
      explainSilence: () => undefined,
      stop: async () => [],
    };
  }

  /** Only while the person is awaited. */
  say(messages: readonly string[]): void {
    this.unsent.push(...messages);
    this.answer();
  }

  /** `halfTurn` is said first, so that the saved game has it. */
  resign(halfTurn: readonly string[]): void {
    if (this.isLeaving) return;
    this.isLeaving = true;
    if (halfTurn.length > 0) this.say(halfTurn);
    else this.leave();
  }

  private leave(): void {
    this.events?.fault({ kind: "protocol", status: "OK", message: "resigned" });
  }

  private answer(): void {
    const message = this.unsent.shift();
    if (message !== undefined) this.events?.message(message);
    else if (this.isLeaving) this.leave();
    else this.onAwaited();
  }
}
