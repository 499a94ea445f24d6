/** The page of `play`. For a user's own game it follows the edits of the drawing. */
import { dirname } from "node:path";
import { bundleDefinition } from "../../bundler/bundle/definition.ts";
import type { BundledDefinition, Game } from "../../game.ts";
import { type Text, textOfError } from "../../games/view/language.ts";
import { bundlePage } from "../build-page.ts";
import { pageRules } from "../page-rules/page-rules.ts";
import { type Watcher, watchEdits } from "./watch.ts";

const SHELL = [
  'import { startPage } from "./studio/play/page/main.ts";',
  'import "./studio/play/page/style.css";',
];

const kitPage = (game: string): string[] => [
  `import { playView } from "./games/${game}/play/index.ts";`,
  `import "./games/${game}/play/style.css";`,
  "startPage(playView);",
];

/** A running game keeps the rules that its judger has. Only how it is shown is the latest. */
const DEFINED_PAGE = [
  'import rules from "definition:rules";',
  'import latest from "definition:drawing";',
  'import { playViewOf } from "./games/defined/play/index.ts";',
  'import { CheckedRules } from "./games/defined/rules/checked-rules.ts";',
  'import "./games/defined/play/style.css";',
  "const { title, help, describe, draw, cells } = latest;",
  "const game = Object.assign(Object.create(rules), { title, help, describe, draw, cells });",
  "startPage(playViewOf(new CheckedRules(game)));",
];

export class PlayPage {
  /** The page's markup. */
  text = "";
  private game: Game;
  private drawing?: BundledDefinition;
  private building: Promise<unknown> = Promise.resolve();
  private watcher?: Watcher;

  constructor(game: Game) {
    this.game = game;
  }

  /** Makes the page for a game that is about to begin. Resolves with whether it has changed. */
  build(game: Game = this.game): Promise<boolean> {
    return this.inTurn(() => this.make(game, game.definition));
  }

  async watch(onChange: () => void, onFault: (text: Text) => void): Promise<void> {
    const file = this.game.definition?.file;
    if (!file) return;
    const sources = dirname(file);
    const redraw = async (): Promise<boolean> =>
      this.make(this.game, (await bundleDefinition(dirname(sources))) ?? this.drawing);
    this.watcher = await watchEdits(sources, {}, () =>
      this.inTurn(redraw).then(
        (hasChanged) => hasChanged && onChange(),
        (error) => onFault(textOfError(error)),
      ),
    );
  }

  async close(): Promise<void> {
    await this.watcher?.close();
  }

  private inTurn(work: () => Promise<boolean>): Promise<boolean> {
    const done = this.building.then(work);
    this.building = done.catch(() => {});
    return done;
  }

  private async make(game: Game, drawing: BundledDefinition | undefined): Promise<boolean> {
    const { name, definition } = game;
    if (!definition && this.text !== "") return false;
    const definitions = definition && {
      "definition:rules": pageRules(definition),
      "definition:drawing": pageRules(drawing ?? definition),
    };
    const before = this.text;
    const entry = [...SHELL, ...(definition ? DEFINED_PAGE : kitPage(name))];
    this.text = await bundlePage(entry, { connect: "'self'", definitions });
    [this.game, this.drawing] = [game, drawing];
    return this.text !== before;
  }
}
