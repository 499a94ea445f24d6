/** `analyse` on a replay, a folder of them or a position: the report, and then the page. */
import { InputError } from "../../game.ts";
import type { GameView } from "../../games/view/game-view.ts";
import { textIn } from "../../games/view/language.ts";
import { isFile } from "../../system/files.ts";
import { printable } from "../../system/terminal.ts";
import { buildPage } from "../build-page.ts";
import { checkPageFile, showPage } from "../page-file.ts";
import { headOf, isFolder, REPLAY_FOLDER } from "../replay-files.ts";
import { projectViews } from "../views.ts";
import { type AnalyseOptions, Analyser } from "./analyser.ts";
import { analyseFolder, analysePosition, analyseReplay, type Findings, type Tools } from "./findings.ts";

export interface AnalyseRequest extends AnalyseOptions, Omit<Tools, "views" | "analyser"> {
  /** Only save the page, to this file. */
  readonly out?: string;
  /** With this or `text`, there is a page only for `out`. */
  readonly json?: boolean;
}

/** By its name, or as JSON that begins by naming its game and is no replay. */
async function isPosition(path: string, views: readonly GameView[]): Promise<boolean> {
  if (!isFile(path)) return false;
  const head = await headOf(path);
  if (views.some((view) => view.isReplay(head))) return false;
  return /\.position\.json$/i.test(path) || /^\s*\{\s*"game"/.test(new TextDecoder().decode(head));
}

/** Without a path, it takes the newest replay in replays/. */
export async function analysePath(path: string | undefined, request: AnalyseRequest): Promise<void> {
  const { out, json, text, seat, progress, signal } = request;
  const views = await projectViews();
  let analyse = analyseReplay;
  if (path !== undefined && isFolder(path)) analyse = analyseFolder;
  else if (path !== undefined && (await isPosition(path, views))) analyse = analysePosition;
  if (analyse === analysePosition && out !== undefined)
    throw new InputError("A position has no page. Leave out --out.");
  if (analyse !== analysePosition && seat !== undefined)
    throw new InputError("--seat is for a position. Leave it out.");
  if (out !== undefined) checkPageFile(out);

  const analyser = new Analyser(request);
  signal.addEventListener("abort", () => analyser.close());
  let found: Findings;
  try {
    found = await analyse(path ?? REPLAY_FOLDER, { ...request, views, analyser });
  } catch (error) {
    if (signal.aborted) return;
    throw error;
  } finally {
    progress.stop();
    await analyser.close();
  }
  for (const notice of found.notices) console.error(printable(textIn(notice, "en")));
  console.log(json ? JSON.stringify(found.json) : found.text);
  const { page } = found;
  if (!page || signal.aborted || ((json || text) && out === undefined)) return;
  await showPage(await buildPage(page.views, page.games, page.list), page.file, out);
}
