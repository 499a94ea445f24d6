import { InputError } from "../../game.ts";
import type { GameView } from "../game-view.ts";
import { type GameFiles, type OpenGame, openGame } from "../open-game.ts";
import { handleKey } from "./controls.ts";
import { button, fill, html } from "./dom.ts";
import { chosenFiles, embeddedFiles } from "./files.ts";
import { gameScreen, narrowScreen, notice } from "./game-screen.ts";
import { Playback } from "./playback.ts";
import { preferredLanguage, WORDS } from "./words.ts";

/** The whole page: one game at a time, in one language. */
class Page {
  playback: Playback;
  private game: OpenGame;
  private language = preferredLanguage();
  private readonly views: readonly GameView[];
  private readonly picker = html("input", { type: "file", multiple: true, hidden: true });
  private readonly notices = html("div", { class: "notices" });

  constructor(views: readonly GameView[], files: GameFiles) {
    this.views = views;
    this.game = openGame(views, files);
    this.playback = new Playback(this.game.recording);
    this.picker.addEventListener("change", async () => {
      await this.open([...(this.picker.files ?? [])]);
      this.picker.value = "";
    });
    narrowScreen.addEventListener("change", () => this.render());
    this.render();
  }

  /** A mind file by itself is for the replay on show. If the files are no good, that replay stays. */
  async open(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    try {
      const { replay = this.game.files.replay, mind } = await chosenFiles(files);
      const game = openGame(this.views, { replay, mind });
      if (game.mindFault && replay === this.game.files.replay) throw new InputError(game.mindFault);
      this.game = game;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const words = WORDS[this.language];
      this.notices.append(notice(words, html("b", {}, words.cannotOpen), error.message));
      return;
    }
    this.playback.stop();
    this.playback = new Playback(this.game.recording);
    this.render();
  }

  private render(): void {
    const words = WORDS[this.language];
    const screen = gameScreen(this.game, this.playback, this.language);
    const switchLanguage = (): void => {
      this.language = this.language === "en" ? "zh" : "en";
      this.render();
    };
    const actions = html(
      "nav",
      {},
      ...screen.actions,
      button({ class: "action", title: words.drop }, () => this.picker.click(), words.open),
      button({ class: "action" }, switchLanguage, words.otherLanguage),
    );
    document.title = screen.title;
    document.documentElement.lang = this.language === "zh" ? "zh-CN" : "en";
    document.body.dataset.drop = words.drop;
    fill(this.notices, ...screen.notices);
    fill(
      document.body,
      html("header", {}, ...screen.heading, actions),
      this.notices,
      ...screen.body,
      this.picker,
    );
    this.playback.onChange(0);
  }
}

export function startPage(views: readonly GameView[]): void {
  const page = new Page(views, embeddedFiles() as GameFiles);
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
