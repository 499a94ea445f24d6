/**
 * What the page's shell needs of a game. A game's `view/index.ts` exports a GameView as `view`, and its
 * `view/style.css` is put on the page. Only `Stage` may touch the DOM: the rest also runs in Node. A view imports
 * only this folder from the shell.
 */
import { type ComponentChild, type FunctionComponent, h } from "preact";
import type { BundledDefinition, MatchSetup } from "../../game.ts";
import { fill, type Label, type Language, type PhraseBook, type Phrases, type Text } from "./language.ts";
import type { TurnReview, TurnStart } from "./turn-review.ts";

/** What a replay file may leave unsaid. It is known from the mind file, and empty without one. */
export type KnownSetup = Pick<MatchSetup, "data" | "from">;

export interface GameView {
  readonly name: string;
  readonly title: Label;
  /** Of a user's own game: the code that a page needs to make this view. */
  readonly definition?: BundledDefinition;
  /** What it says in stored files, such as refusals and results, in Chinese. */
  readonly phrases: Phrases;
  /** What a bot was told to choose before a game, as results store it, in both languages. */
  choiceText?(choice: string): Label;
  /** Whether these bytes begin like one of this game's replays. */
  isReplay(bytes: Uint8Array): boolean;
  /** Throws an InputError if there is nothing to show. */
  open(replay: Uint8Array, setup: KnownSetup): Recording;
  /** For an analysis of a saved position. `seat` chooses among those that move at once. */
  openPosition?(text: string, seat?: number): TurnStart;
}

/** One game as a row of steps, numbered from 0. The shell keeps nothing for each step. */
export interface Recording {
  /** At least 1. */
  readonly stepCount: number;
  /** From 1 to 8. */
  readonly seatCount: number;
  /** How long a step lasts at normal speed. */
  readonly stepMs: number;
  /** The lanes of the timeline. */
  readonly series: readonly Series[];
  /** Missing if the replay is cut off. */
  readonly ending?: Ending;
  /** Whatever is amiss with the replay. */
  readonly notices: readonly Notice[];
  /** The round being played at a step, as the bots' prompts count it. It never falls. */
  roundAt(step: number): number;
  /** Missing if the mind file counts rounds just so. */
  readonly rounds?: Rounds;
  /** Whose move led to this step. Missing if a step may be nobody's, or several seats'. */
  seatAt?(step: number): number | undefined;
  /** What led to this step, in a few words. */
  caption(step: number, language: Language): string;
  /** The step as plain text, for a terminal. */
  boardText?(step: number): string;
  /** Whether what a bot marked is a cell of the board. */
  isCell(cell: unknown): boolean;
  /** Missing in a game whose bots note no plans. */
  readonly plans?: PlanReader;
  /** Missing in a game that has no position files. */
  readonly positions?: PositionWriter;
  /** Missing in a game that cannot be analysed. It needs `plans` and `positions`. */
  readonly review?: TurnReview;
  /** The board and the players' stats. */
  readonly Stage: FunctionComponent<Scene>;
}

/** Puts what a mind file tells of into the rounds of a recording. */
export interface Rounds {
  /** For a turn, or a fault. */
  ofPrompt(seat: number, round: number): number;
  /** `skipped` steps of that round come before the seat's own. Undefined if the recording lacks it. */
  ofNote(seat: number, round: number): { readonly round: number; readonly skipped: number } | undefined;
}

export interface Ending {
  readonly winner: number | null;
  /** Missing if the replay does not bear them out. */
  readonly scores?: readonly number[];
  readonly reason: Text;
  /** The reason as it is said to the person in a seat. */
  reasonFor?(seat: number): Text;
  /** The replay does not say why a bot gave up, but a mind file does. */
  readonly isForfeit?: boolean;
}

/** A plan's steps are a bot's, in the game's wire format, and may be anything. */
export type Plan = readonly unknown[];

export interface PlanReader {
  /** For a search that does not say where it began: the step that fits its best plan, from `firstStep` on. */
  findStart(firstStep: number, plan: Plan): number;
  read(start: number, plan: Plan, language: Language): PlanReading;
}

export interface PlanReading {
  /** Words for each operation, as far as they are legal. */
  readonly lines: readonly string[];
  readonly hasIllegalRest: boolean;
  /** How many of the first operations are those of the replay. */
  readonly playedCount: number;
  /** The turn went exactly so to its end. */
  readonly isPlayed: boolean;
}

export interface PositionWriter {
  /** Whether a game can go on from this step. */
  isOpen(step: number): boolean;
  text(step: number): string;
}

export interface Series {
  readonly label: Label;
  /** The values are chances from 0 to 1. */
  readonly isChance?: boolean;
  /** Steps that are marked on the chart. */
  readonly pins?: readonly { readonly step: number; readonly seat: number }[];
  /** 0 or more. Asked for about 600 evenly spread steps, in order, and for the step being shown. */
  valueAt(step: number, seat: number): number;
}

export interface Notice {
  readonly text: Text;
  /** The step to which it links. */
  readonly step?: number;
}

/** In CSS pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** No text on the page is smaller, in CSS pixels. */
export const SMALLEST_TEXT = 11;

/** What a stage draws. */
export interface Scene {
  readonly step: number;
  /** How long the way from the step before may take; 0 after a jump. */
  readonly animateMs: number;
  /** The plan that is picked in the side panel. It starts from this step. */
  readonly plan?: Plan;
  /** The answer that is expected to `plan`. */
  readonly reply?: Plan;
  /** What the bots marked in this round. A mark's cell and a unit's target have passed `isCell`. */
  readonly marks: readonly Mark[];
  /** The bots' names, by seat. */
  readonly names: readonly string[];
  readonly language: Language;
  readonly book: PhraseBook;
  readonly size: Size;
}

/** A cell that a bot marked, or its caption for a unit with the cell that the unit is heading for. */
export type Mark = { readonly seat: number; readonly label: string } & (
  | { readonly kind: "mark"; readonly cell?: unknown; readonly color?: string }
  | { readonly kind: "unit"; readonly id: number; readonly target?: unknown }
);

/** A seat's name after its sign, whose shape is its own, so that colour is not all that tells them apart. */
export const seatName = (seat: number, name: string): ComponentChild =>
  h("span", { class: `seat-name seat${seat}`, title: name }, h("i", {}), h("bdi", {}, name));

const CUT_OFF = {
  en: "The replay is cut off in round {round}. What it has is shown.",
  zh: "回放在第 {round} 回合中断，仅显示已有的部分。",
} as const;

export const cutOffNotice = (step: number, round: number): Notice => ({
  step,
  text: fill(CUT_OFF, { round }),
});
