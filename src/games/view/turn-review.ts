/** What an analysis needs to know of a game's turns. */
import type { Label, Language } from "./language.ts";

type Plan = readonly unknown[];

/** A position in which a seat has to choose. */
export interface TurnStart {
  readonly round: number;
  readonly seat: number;
  /** The text of its position file. */
  position(): string;
  /** As plain text. */
  board(): string;
  /** Words for each step of a plan, as far as they are legal. */
  read(plan: Plan, language: Language): readonly string[];
  /** The same for the next seat's answer to `plan`. */
  readReply(plan: Plan, reply: Plan, language: Language): readonly string[];
  /** The position that a plan leads to, or the seat's chance if it ends the game. One search then serves two turns. */
  outcomeOf?(plan: Plan): { readonly position: string } | { readonly chance: number };
}

export interface PlayedTurn extends TurnStart {
  /** Its first step, and the one after its last. */
  readonly step: number;
  readonly endStep: number;
  readonly played: Plan;
  /** The replay stops in it. */
  readonly isUnfinished: boolean;
}

/** Something that each seat brings to a game, such as a deck. */
export interface Lineups {
  /** Its field in `--json`, and its name in a report. */
  readonly key: string;
  readonly title: Label;
  readonly bySeat: readonly Label[];
}

export interface TurnReview {
  readonly lineups?: Lineups;
  /** Enough for one position. Without it they are chosen by the speed of the rules. */
  readonly nodes?: number;
  /** In the order of their steps. Where a seat learns something between two moves, they are two turns. */
  turns(): readonly PlayedTurn[];
}
