/**
 * What the page's shell needs of a game. A game's `view/index.ts` exports a GameView as `view`, and its
 * `view/style.css` is put on the page. Only `mount` may touch the DOM: the rest also runs in Node.
 */
import type { MatchSetup, Seat } from "../game.ts";
import type { Note } from "../runtime/notes.ts";

export type Language = "en" | "zh";
export type Label = Readonly<Record<Language, string>>;

/** What a replay file may leave unsaid. It is known from the mind file, and empty without one. */
export type KnownSetup = Pick<MatchSetup, "data" | "from">;

export interface GameView {
  readonly name: string;
  readonly title: Label;
  /** Whether these bytes begin like one of this game's replays. */
  isReplay(bytes: Uint8Array): boolean;
  /** Throws an InputError if there is nothing to show. */
  open(replay: Uint8Array, setup: KnownSetup): Recording;
}

/** One game as a row of steps, numbered from 0. The shell keeps nothing for each step. */
export interface Recording {
  /** At least 1. */
  readonly stepCount: number;
  /** 1 in solo play. */
  readonly seatCount: 1 | 2;
  /** How long a step lasts at normal speed. */
  readonly stepMs: number;
  /** The lanes of the timeline. */
  readonly series: readonly Series[];
  /** Missing if the replay is cut off. */
  readonly result?: { readonly winner: Seat | null; readonly scores: readonly number[] };
  /** Whatever is amiss with the replay. */
  readonly notices: readonly Notice[];
  /** The round being played at a step, as the bots' prompts count it. It never falls. */
  roundAt(step: number): number;
  /** What led to this step, in a few words. */
  caption(step: number, language: Language): string;
  /** Words for each step of a plan that a bot noted in the round which begins at `step`. */
  describePlan?(step: number, plan: readonly unknown[], language: Language): string[];
  /** The text of a position file, in a game that has them. */
  position?(step: number): string;
  /** Fills `stage` with the board and the players' figures. Called again when an option changes. */
  mount(stage: HTMLElement, options: StageOptions): (scene: Scene) => void;
}

export interface Series {
  readonly label: Label;
  /** 0 or more. Asked for about 600 evenly spread steps, in order, and for the step being shown. */
  valueAt(step: number, seat: Seat): number;
}

export interface Notice {
  readonly text: Label;
  /** The step to which it links. */
  readonly step?: number;
}

export interface StageOptions {
  readonly language: Language;
  /** The bots' names. They are users' text: never put them in markup. */
  readonly names: readonly string[];
  /** Whether the page has its layout for phones, below 760px. */
  readonly isNarrow: boolean;
}

/** What to draw. */
export interface Scene {
  readonly step: number;
  /** How long the way from the step before may take; 0 after a jump. */
  readonly animateMs: number;
  /** The steps of the plan that is picked in the mind panel. Only ever at a round's first step. */
  readonly plan?: readonly unknown[];
  /** What the bots marked in this round. */
  readonly marks: readonly Mark[];
}

export type Mark = Extract<Note, { kind: "mark" | "unit" }> & { readonly seat: Seat };

export function cutOffNotice(step: number, round: number): Notice {
  const en = `The replay is cut off in round ${round}. What it has is shown.`;
  return { step, text: { en, zh: `回放在第 ${round} 回合中断，仅显示已有的部分。` } };
}
