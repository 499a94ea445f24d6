import { type ComponentChild, type ComponentChildren, type FunctionComponent, h, render } from "preact";
import type { GameView } from "../../games/view/game-view.ts";
import {
  LabelledError,
  type Language,
  type PhraseBook,
  type Text,
  textIn,
  textOfError,
} from "../../games/view/language.ts";
import { openingStep } from "./analysis.ts";
import { handleKey } from "./controls.ts";
import { chosenFiles, embeddedGame, embeddedJson } from "./files.ts";
import { GameScreen } from "./game-screen.ts";
import { type OpenGame, openGame } from "./open-game.ts";
import { notice } from "./parts.ts";
import { phraseBookOf } from "./phrases.ts";
import { Playback } from "./playback.ts";
import { languageTag, preferredLanguage, rememberLanguage, WORDS } from "./words.ts";

const WARM_UP_STEPS = 6;
const WARM_UP_PAUSE_MS = 50;

/** What a page's list of games is given. A link to `#3` opens the page's game 3. */
export interface ListProps<Data> {
  readonly data: Data;
  readonly language: Language;
  readonly book: PhraseBook;
  /** Otherwise a game covers it, and has the tab's title. */
  readonly isShown: boolean;
  /** The page's own buttons and notice. */
  readonly actions: ComponentChildren;
  readonly warning: ComponentChild;
}

type List = FunctionComponent<ListProps<unknown>>;

/** The whole page: one game at a time or their list, in one language. Every change draws all of it again. */
class Page {
  shown: { readonly game: OpenGame; readonly playback: Playback } | undefined;
  private language = preferredLanguage();
  /** Why the files that were chosen last did not open. */
  private fault: Text | undefined;
  /** Where the list was left. */
  private listScroll = 0;
  private readonly views: readonly GameView[];
  private readonly book: PhraseBook;
  private readonly List: List | undefined;
  private readonly listData = embeddedJson("list");

  constructor(views: readonly GameView[], List?: List) {
    this.views = views;
    this.List = List;
    this.book = phraseBookOf(views);
    this.markLanguage();
  }

  /** Shows the game that the address names, or else the list. */
  followAddress(): Promise<void> {
    return this.tryToShow(async () => {
      const files = await embeddedGame(this.List ? Number.parseInt(location.hash.slice(1), 10) : 0);
      return files && openGame(this.views, files);
    });
  }

  async open(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    const before = this.shown?.game.files;
    await this.tryToShow(async () => {
      const game = openGame(this.views, await chosenFiles(files, this.views, before));
      const { mindFault } = game;
      if (mindFault && game.files.replay === before?.replay)
        throw new LabelledError({ en: textIn(mindFault, "en"), zh: textIn(mindFault, "zh") });
      return game;
    });
  }

  /** Draws a few steps unseen: with cold code and fonts, the first jumps would miss their frame. */
  async warmUp(): Promise<void> {
    if (!this.shown) return;
    const { playback } = this.shown;
    const opening = playback.step;
    let isInUse = false;
    for (const type of ["pointerdown", "keydown", "drop"]) {
      addEventListener(type, () => (isInUse = true), { once: true, capture: true });
    }
    await new Promise(requestAnimationFrame);
    for (let count = WARM_UP_STEPS; count > 0; count--) {
      await new Promise((resolve) => setTimeout(resolve, WARM_UP_PAUSE_MS));
      if (isInUse || this.shown?.playback !== playback) return;
      playback.go(Math.floor(((playback.lastStep - 1) * count) / WARM_UP_STEPS));
      // Forces a layout.
      document.body.getBoundingClientRect();
      playback.go(opening);
    }
  }

  draw(): void {
    const { shown, language, book, fault, List } = this;
    const words = WORDS[language];
    const picker = { type: "file", multiple: true, onChange: (event: Event) => this.pick(event) } as const;
    const actions = [
      List && shown && h("button", { class: "action", onClick: () => this.showList() }, words.allGames),
      h("label", { class: "action", title: words.drop }, words.open, h("input", picker)),
      h("button", { class: "action", onClick: () => this.switchLanguage() }, words.otherLanguage),
    ];
    const close = (): void => this.setFault(undefined);
    const warning = fault && notice(words, close, h("b", {}, words.cannotOpen), textIn(fault, language));
    const common = { language, book, actions, warning };
    const screens = [
      // Only hidden, so that it keeps its filters.
      List &&
        h(
          "div",
          { class: "list", hidden: Boolean(shown) },
          h(List, { ...common, data: this.listData, isShown: !shown }),
        ),
      // The key gives a new game a new screen, with no selection or dismissed notice.
      shown && h(GameScreen, { ...common, ...shown, key: shown.game }),
    ];
    render(screens, document.body);
  }

  /** If the files are no good, what is on show stays. */
  private async tryToShow(find: () => Promise<OpenGame | undefined>): Promise<void> {
    try {
      const game = await find();
      this.shown?.playback.stop();
      if (!this.shown) this.listScroll = scrollY;
      this.shown = game && { game, playback: new Playback(game.recording, () => this.draw()) };
      if (this.shown && game?.files.analysis)
        this.shown.playback.step = openingStep(game.files.analysis, game.recording.ending?.winner);
      this.setFault(undefined);
      scrollTo(0, game ? 0 : this.listScroll);
    } catch (error) {
      this.setFault(textOfError(error));
    }
  }

  private showList(): void {
    location.hash = "";
    // After a dropped file the address has not changed.
    void this.followAddress();
  }

  private async pick({ target }: Event): Promise<void> {
    const picker = target as HTMLInputElement;
    await this.open([...(picker.files ?? [])]);
    picker.value = "";
  }

  private setFault(fault: Text | undefined): void {
    this.fault = fault;
    this.draw();
  }

  /** Not part of `draw`: setting `lang`, even to the same value, makes the browser style the whole page again. */
  private markLanguage(): void {
    document.documentElement.lang = languageTag(this.language);
    document.body.dataset.drop = WORDS[this.language].drop;
  }

  private switchLanguage(): void {
    this.language = this.language === "en" ? "zh" : "en";
    this.markLanguage();
    this.draw();
    rememberLanguage(this.language);
  }
}

export function startPage(views: readonly GameView[], List?: List): void {
  const page = new Page(views, List);
  // Going back restores the place before the list is there again.
  history.scrollRestoration = "manual";
  // The games stay in the document, out of the way of what is drawn.
  document.head.append(...document.body.children);
  void page.followAddress().then(() => page.warmUp());

  const showDropZone = (isShown: boolean): boolean => document.body.classList.toggle("dropping", isShown);
  addEventListener("hashchange", () => page.followAddress());
  addEventListener("keydown", (event) => page.shown && handleKey(page.shown.playback, event));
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
