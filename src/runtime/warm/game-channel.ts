import type { Channel, Exchange } from "../channel.ts";
import { closeLog } from "../output.ts";
import { AHEAD, END } from "./signals.ts";

/** Thrown through the bot's code, which may be anywhere in a turn when its game ends. */
export const GAME_OVER = Symbol("the game is over");

/** The line to the judger for one game. A bot that catches the end meets it again, and nothing that it then does is seen. */
export class GameChannel {
  isOver = false;
  private end?: () => void;
  readonly over = new Promise<void>((resolve) => {
    this.end = resolve;
  });
  private readonly line: Channel;
  /** To the messages that were sent ahead. */
  private answers: string[] = [];

  constructor(line: Channel) {
    this.line = line;
  }

  /** What the bot holds. */
  readonly channel: Channel = {
    receive: () => this.receive(),
    send: (text) => this.send(text),
    sendAhead: (exchanges) => this.sendAhead(exchanges),
  };

  private receive(): string {
    const text = this.answers.shift() ?? (this.isOver ? END : this.line.receive());
    if (text !== END) return text;
    this.isOver = true;
    this.end?.();
    closeLog();
    throw GAME_OVER;
  }

  private send(text: string): void {
    if (this.isOver) throw GAME_OVER;
    if (this.answers.length === 0) this.line.send(text);
  }

  private sendAhead(exchanges: readonly Exchange[]): void {
    this.send(AHEAD);
    this.send(exchanges.flat().join("\n"));
    const reply = this.receive();
    const expected = exchanges.slice(0, Number.parseInt(reply, 10) - 1).map(([, answer]) => answer);
    this.answers = [...expected, reply.slice(reply.indexOf(" ") + 1)];
  }
}
