import { h, render } from "preact";
import { InputError } from "../../game.ts";
import type { GameView } from "../../games/view/game-view.ts";
import type { PhraseBook } from "../../games/view/language.ts";
import { handleKey } from "./controls.ts";
import { chosenFiles, embeddedFiles } from "./files.ts";
import { GameScreen } from "./game-screen.ts";
import { type GameFiles, type OpenGame, openGame } from "./open-game.ts";
import { notice } from "./parts.ts";
import { phraseBookOf } from "./phrases.ts";
import { Playback } from "./playback.ts";
import { preferredLanguage, rememberLanguage, WORDS } from "./words.ts";

const WARM_UP_STEPS = 6;
const WARM_UP_PAUSE_MS = 50;

/** The whole page: one game at a time, in one language. Every change draws all of it again. */
class Page {
  playback: Playback;
  private game: OpenGame;
  private language = preferredLanguage();
  /** Why the files that were chosen last did not open. */
  private fault: string | undefined;
  private readonly views: readonly GameView[];
  private readonly book: PhraseBook;

  constructor(views: readonly GameView[], files: GameFiles) {
    this.views = views;
    this.book = phraseBookOf(views);
    this.game = openGame(views, files);
    this.playback = new Playback(this.game.recording, () => this.draw());
  }

  /** If the files are no good, the game on show stays. */
  async open(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    const shown = this.game.files.replay;
    try {
      const game = openGame(this.views, await chosenFiles(files, this.views, shown));
      if (game.mindFault && game.files.replay === shown) throw new InputError(game.mindFault);
      this.game = game;
      this.playback.stop();
      this.playback = new Playback(game.recording, () => this.draw());
      this.setFault(undefined);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.setFault(error.message);
    }
  }

  /** Draws a few steps unseen: with cold code and fonts, the first jumps would miss their frame. */
  async warmUp(): Promise<void> {
    const { playback } = this;
    let isInUse = false;
    for (const type of ["pointerdown", "keydown", "drop"]) {
      addEventListener(type, () => (isInUse = true), { once: true, capture: true });
    }
    await new Promise(requestAnimationFrame);
    for (let count = WARM_UP_STEPS; count > 0; count--) {
      await new Promise((resolve) => setTimeout(resolve, WARM_UP_PAUSE_MS));
      if (isInUse) return;
      playback.go(Math.floor(((playback.lastStep - 1) * count) / WARM_UP_STEPS));
      // Forces a layout.
      document.body.getBoundingClientRect();
      playback.go(0);
    }
  }

  draw(): void {
    const { game, playback, language, book, fault } = this;
    const words = WORDS[language];
    const picker = { type: "file", multiple: true, onChange: (event: Event) => this.pick(event) } as const;
    const actions = [
      h("label", { class: "action", title: words.drop }, words.open, h("input", picker)),
      h("button", { class: "action", onClick: () => this.switchLanguage() }, words.otherLanguage),
    ];
    const close = (): void => this.setFault(undefined);
    const warning = fault && notice(words, close, h("b", {}, words.cannotOpen), book.say(fault, language));
    // The key gives a new game a new screen, with no selection or dismissed notice.
    render(h(GameScreen, { key: game, game, playback, language, book, actions, warning }), document.body);
  }

  private async pick({ target }: Event): Promise<void> {
    const picker = target as HTMLInputElement;
    await this.open([...(picker.files ?? [])]);
    picker.value = "";
  }

  private setFault(fault: string | undefined): void {
    this.fault = fault;
    this.draw();
  }

  private switchLanguage(): void {
    this.language = this.language === "en" ? "zh" : "en";
    this.draw();
    rememberLanguage(this.language);
  }
}

export function startPage(views: readonly GameView[]): void {
  const page = new Page(views, embeddedFiles() as GameFiles);
  document.body.replaceChildren();
  page.draw();
  void page.warmUp();

  const showDropZone = (isShown: boolean): boolean => document.body.classList.toggle("dropping", isShown);
  addEventListener("keydown", (event) => handleKey(page.playback, event));
  // A clicked button must not keep the focus, or the space bar would press it again in place of playing.
  addEventListener(
    "click",
    ({ detail, target }) => detail > 0 && (target as Element).closest("button")?.blur(),
  );
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showDropZone(event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", () => showDropZone(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showDropZone(false);
    page.open([...(event.dataTransfer?.files ?? [])]);
  });
}
