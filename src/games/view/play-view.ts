/**
 * What the page of `play` needs of a game, beyond its GameView. A game's `play/index.ts` exports a PlayView as
 * `playView`, and its `play/style.css` is put on the page.
 */
import type { ComponentChild, FunctionComponent } from "preact";
import type { Seat } from "../../game.ts";
import type { GameView, KnownSetup, Plan, Recording, Scene } from "./game-view.ts";
import type { Language } from "./language.ts";

export interface PlayView {
  readonly view: GameView;
  readonly defaultDeck: string;
  readonly DeckChooser: FunctionComponent<DeckChoice>;
  /** What a person's seat tells the judger before the first round. */
  greeting(seat: Seat, deck: string): string;
  /** A finished or a running game. Throws an InputError if it has not begun. */
  openReplay(replay: Uint8Array, setup: KnownSetup): GameSoFar;
  openPosition(text: string): GameSoFar;
}

export interface DeckChoice {
  readonly deck: string;
  /** The text of the game's data file. */
  readonly data?: string;
  readonly language: Language;
  onChange(deck: string): void;
}

/** A game so far, which a person can add to. It never changes. */
export interface GameSoFar {
  readonly recording: Recording;
  /** Whose turn it is at a step. */
  moverAt(step: number): Seat;
  /** With more operations of the mover's, as far as they are legal. */
  after(operations: Plan): GameSoFar;
  /** The mover's whole turn: the game after it, and what the judger is to be sent. */
  finishTurn(operations: Plan): { readonly game: GameSoFar; readonly messages: readonly string[] };
  /** A Preact hook, since the two parts share what the person has picked up. */
  useParts(scene: Scene, person: Person): Parts;
}

export interface Person {
  /** The board is seen from this side. */
  readonly seat: Seat;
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
