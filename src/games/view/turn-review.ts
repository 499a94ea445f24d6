import type { Label, Language } from "./language.ts";

type Plan = readonly unknown[];

/** What an analysis needs to know of turns. `start` is a turn's first step. */
export interface TurnReview {
  /** By seat. */
  readonly decks: readonly Label[];
  moverAt(start: number): 0 | 1;
  played(start: number): Plan;
  /** Words for each operation of the opponent's `reply` to `plan`. */
  readReply(start: number, plan: Plan, reply: Plan, language: Language): readonly string[];
  /** The source of a project's test, which fails while the bot plays that turn in the file's position. */
  testText(start: number, positionFile: string, preferred: Plan): string;
}
