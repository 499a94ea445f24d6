/** `analyse` on one replay or on a folder of them: the report, and then the page. */
import { join } from "node:path";
import type { Progress } from "../../arena/play/jobs.ts";
import { InputError } from "../../game.ts";
import { loadViews } from "../../games/index.ts";
import type { GameView } from "../../games/view/game-view.ts";
import { printable } from "../../system/terminal.ts";
import { buildPage, type GameList } from "../build-page.ts";
import type { AnalysedGames, GameRow } from "../lists/analysed-games.ts";
import type { GameFiles } from "../page/open-game.ts";
import { checkPageFile, showPage } from "../page-file.ts";
import { findReplay, isFolder, REPLAY_FOLDER, readGame, replaysIn } from "../replay-files.ts";
import { type AnalyseOptions, Analyser, checkGame, type ReadyGame } from "./analyser.ts";
import { gameJson, gameReport, rowOf, rowReport } from "./report.ts";

export interface AnalyseRequest extends AnalyseOptions {
  readonly progress: Progress;
  /** Stops the work. */
  readonly signal: AbortSignal;
  /** Only save the page, to this file. */
  readonly out?: string;
  /** Without `out` there is then no page. */
  readonly json?: boolean;
}

interface Tools extends Pick<AnalyseRequest, "progress" | "signal"> {
  readonly views: readonly GameView[];
  readonly analyser: Analyser;
}

interface Findings {
  readonly text: string;
  readonly json: object;
  readonly notices: readonly string[];
  readonly games: readonly GameFiles[];
  readonly list?: GameList;
  /** Where the page is saved, unless the user says. */
  readonly pageFile: string;
}

async function analyseReplay(path: string, { views, analyser, progress }: Tools): Promise<Findings> {
  const file = await findReplay(path, views);
  const ready = checkGame(readGame(file, views));
  progress.start(0, 1);
  const game = await analyser.analyse(ready, (share) => progress.update(share, ""));
  const { notice } = game.analysis;
  return {
    text: gameReport(game),
    json: gameJson(game),
    notices: notice ? [notice] : [],
    games: [game.files],
    pageFile: `${file}.analysis.html`,
  };
}

/** A replay that cannot be analysed is named, and costs the others nothing. Ctrl-C reports the finished games. */
async function analyseFolder(
  folder: string,
  { views, analyser, progress, signal }: Tools,
): Promise<Findings> {
  const files: string[] = [];
  for await (const file of replaysIn(folder, views)) files.push(file);
  const notices = new Set<string>();
  const tryToRead = (file: string): ReadyGame | undefined => {
    try {
      return checkGame(readGame(file, views));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notices.add(error.message);
      return undefined;
    }
  };
  // Only this much is kept of each game, whose positions take megabytes.
  const kept: { row: GameRow; json: object; files: GameFiles }[] = [];
  progress.start(0, files.length);
  for (const [index, file] of files.entries()) {
    const ready = tryToRead(file);
    if (!ready) continue;
    const status = `game ${index + 1} of ${files.length}`;
    const game = await analyser
      .analyse(ready, (share) => progress.update(index + share, status))
      .catch((error) => {
        if (!signal.aborted || kept.length === 0) throw error;
      });
    if (!game) {
      notices.add(`Stopped after ${index} of ${files.length} replays.`);
      break;
    }
    if (game.analysis.notice) notices.add(game.analysis.notice);
    kept.push({ row: rowOf(game), json: gameJson(game), files: game.files });
  }
  if (kept.length === 0) {
    throw new InputError([`There is no replay to analyse in ${folder}.`, ...notices].join("\n"));
  }
  const data: AnalysedGames = { rows: kept.map(({ row }) => row), notices: [...notices] };
  return {
    text: data.rows.map(rowReport).join("\n\n"),
    json: { games: kept.map(({ json }) => json) },
    notices: data.notices,
    games: kept.map(({ files }) => files),
    list: { module: "studio/lists/analysed-games.ts", data },
    pageFile: join(folder, "analysis.html"),
  };
}

/** Without a path, it takes the newest replay in replays/. */
export async function analysePath(path: string | undefined, request: AnalyseRequest): Promise<void> {
  const { out, json, progress, signal } = request;
  if (out !== undefined) checkPageFile(out);
  const views = await loadViews();
  const analyser = new Analyser(request);
  signal.addEventListener("abort", () => analyser.close());
  const analyse = path !== undefined && isFolder(path) ? analyseFolder : analyseReplay;
  let found: Findings;
  try {
    found = await analyse(path ?? REPLAY_FOLDER, { views, analyser, progress, signal });
  } catch (error) {
    if (signal.aborted) return;
    throw error;
  } finally {
    progress.stop();
    await analyser.close();
  }
  for (const notice of found.notices) console.error(printable(notice));
  console.log(json ? JSON.stringify(found.json) : found.text);
  if (signal.aborted || (json && out === undefined)) return;
  await showPage(await buildPage(views, found.games, found.list), found.pageFile, out);
}
