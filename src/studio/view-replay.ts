import { isResults } from "../arena/storage/results-format.ts";
import { InputError } from "../game.ts";
import { view as messagesView } from "../games/saiblo/view/index.ts";
import { isWireLog } from "../games/wire-log/wire-log.ts";
import { isFile } from "../system/files.ts";
import { buildPage } from "./build-page.ts";
import { showPage } from "./page-file.ts";
import { findReplay, headOf, isFolder, newestFirst, REPLAY_FOLDER, readGame } from "./replay-files.ts";
import { projectViews } from "./views.ts";

export interface ViewOptions {
  /** Only saves the page there. */
  readonly out?: string;
  /** Shows a game under a logic by its messages, whatever rules there are. */
  readonly messages?: boolean;
  readonly text?: boolean;
  readonly round?: number;
}

/** A run's kept games stand for its results, and a folder for its newest. */
async function findResults(path: string): Promise<string | undefined> {
  const isSearched = isFolder(path) && path !== REPLAY_FOLDER;
  for (const file of isSearched ? newestFirst(path) : [path.replace(/\.replays$/, "")])
    if (isFile(file) && isResults(await headOf(file))) return file;
  return undefined;
}

/** Opens a replay or a results file in the browser, or saves or prints it. */
export async function viewReplay(path: string = REPLAY_FOLDER, options: ViewOptions = {}): Promise<void> {
  const { out, messages, round } = options;
  const isText = options.text || round !== undefined;
  if (isText && out !== undefined)
    throw new InputError("--text prints the game, and saves no page. Leave out --out.");
  const views = messages ? [messagesView] : await projectViews();
  const results = await findResults(path);
  if (results && isText)
    throw new InputError(`${results} holds many games. Name one replay, or leave out --text.`);
  if (results) return (await import("./view-results.ts")).viewResults(results, views, out);

  const file = await findReplay(path, views);
  if (messages && !isWireLog(await headOf(file)))
    throw new InputError(
      `${file} was not played under a logic, so it has no messages. Leave out --messages.`,
    );
  const game = readGame(file, views);
  if (isText) return console.log((await import("./text/game-text.ts")).gameText(game, round));
  const needed = views.filter((view) => !view.definition || view === game.view);
  await showPage(await buildPage(needed, [game.files]), `${file}.html`, out);
}
