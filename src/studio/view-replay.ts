import { isResults } from "../arena/storage/results-format.ts";
import { loadViews } from "../games/index.ts";
import { isFile } from "../system/files.ts";
import { buildPage } from "./build-page.ts";
import { showPage } from "./page-file.ts";
import { findReplay, headOf, REPLAY_FOLDER, readGame } from "./replay-files.ts";

/** Opens a replay or a results file in the browser, or only saves its page as `out`. */
export async function viewReplay(path: string = REPLAY_FOLDER, out?: string): Promise<void> {
  // A run's kept games stand for its results.
  const results = path.replace(/\.replays$/, "");
  if (isFile(results) && isResults(await headOf(results))) {
    return (await import("./view-results.ts")).viewResults(results, out);
  }
  const views = await loadViews();
  const file = await findReplay(path, views);
  await showPage(await buildPage(views, [readGame(file, views).files]), `${file}.html`, out);
}
