/**
 * What the page of `play` needs of a game, beyond its GameView. A game's `play/index.ts` exports a PlayView as
 * `playView`, and its `play/style.css` is put on the page.
 */
import type { ComponentChild, FunctionComponent } from "preact";
import type { GameView, KnownSetup, Plan, Recording, Scene } from "./game-view.ts";
import type { Language, Text } from "./language.ts";

export interface PlayView {
  readonly view: GameView;
  readonly seatCount: number;
  /** How to play and win, by paragraph. */
  readonly help: readonly Text[];
  /** Missing in a game in which a player chooses nothing before the first round. */
  readonly pregame?: Pregame;
  /** A finished or a running game. Throws an InputError if it has not begun. */
  openReplay(replay: Uint8Array, setup: KnownSetup): GameSoFar;
  openPosition(text: string): GameSoFar;
  /** For a running game that is told to the page as its seat sees it, step by step. The list only ever grows. */
  openSeen?(seen: readonly string[], seat: number): GameSoFar;
}

/** What a player chooses before a game, as a text that only the game reads. */
export interface Pregame {
  readonly defaultChoice: string;
  readonly Chooser: FunctionComponent<Choosing>;
  /** What a person's seat tells the judger before the first round. */
  greeting(seat: number, choice: string): string;
}

export interface Choosing {
  /** The last whole one. */
  readonly choice: string;
  /** The text of the game's data file. */
  readonly data?: string;
  readonly language: Language;
  /** With nothing while the choice is not whole. */
  onChange(choice: string | undefined): void;
}

/** A game so far, which a person can add to. It never changes. */
export interface GameSoFar {
  readonly recording: Recording;
  /** Whose turn it is at a step. */
  moverAt(step: number): number;
  /** With more operations of the mover's, as far as they are legal. */
  after(operations: Plan): GameSoFar;
  /** What the judger is to be sent for them. */
  messagesFor(operations: Plan): string[];
  /** The operation that ends a turn, in a game in which the person says when. */
  readonly endOfTurn?: unknown;
  /** In other games: the operations up to one that cannot be undone, which the judger must get at once. */
  settledPart?(operations: Plan): Plan | undefined;
  /** Its positions are only what the person sees, so no game can go on from them. */
  readonly hasSecrets?: boolean;
  /** A Preact hook, since the two parts share what the person has picked up. */
  useParts(scene: Scene, person: Person): Parts;
}

export interface Person {
  /** The board is seen from this side. */
  readonly seat: number;
  /** Otherwise the game is only looked at. */
  readonly isPlaying: boolean;
  /** Takes a legal operation. Missing unless the person is to move at the step on show. */
  readonly act?: (operation: unknown) => void;
}

export interface Parts {
  readonly board: ComponentChild;
  /** What the person can bring into play, and a line that says what to do or why it cannot be done. */
  readonly tray: ComponentChild;
}
