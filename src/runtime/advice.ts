/** How the tools ask a kit bot what it would do in a position, in place of playing a game against it. */
import type { Channel } from "./channel.ts";
import type { Note } from "./notes.ts";
import { describeError } from "./output.ts";
import type { Settings } from "./settings.ts";

export type Budget = Pick<Settings, "nodes" | "thinkMs">;

export interface Question extends Budget {
  /** The text of a position file. */
  readonly position: string;
  /** Who is asked, where several seats move at once. */
  readonly seat?: number;
  /** Only for the search that rates turns: the seat plays this first, and the question is about what follows. */
  readonly after?: readonly unknown[];
}

export interface Opinion {
  /** The turn that the bot would play, in the game's wire format, without the end of the turn. */
  readonly steps: unknown[];
  /** What its search weighed, best first. Empty if it does not search. */
  readonly plans: Readonly<Extract<Note, { kind: "plans" }>["plans"]>;
  /** Each seat's chance of winning, if the search can tell. */
  readonly chances?: readonly number[];
  /** How many nodes it searched, if it counts them. */
  readonly nodes?: number;
}

export interface Answer {
  readonly opinion?: Opinion;
  /** What the bot's code threw. */
  readonly error?: string;
}

/** Answers questions until the input ends. */
export function answerQuestions(channel: Channel, think: (question: Question) => Opinion): never {
  for (;;) {
    const question: Question = JSON.parse(channel.receive());
    let answer: Answer;
    try {
      answer = { opinion: think(question) };
    } catch (error) {
      answer = { error: describeError(error) };
    }
    channel.send(JSON.stringify(answer));
  }
}
