/** What `analyse` finds in a replay, a folder of them, or a position. */
import { readdirSync } from "node:fs";
import { basename, extname, join } from "node:path";
import type { Progress } from "../../arena/play/jobs.ts";
import { InputError } from "../../game.ts";
import type { GameView } from "../../games/view/game-view.ts";
import { fill, type Text, textIn, textOfError } from "../../games/view/language.ts";
import { WIRE_LOG_SUFFIX } from "../../games/wire-log/wire-log.ts";
import { readPosition } from "../../judger/match-plan.ts";
import { MIND_SUFFIX } from "../../judger/mind.ts";
import { isFile } from "../../system/files.ts";
import { printable } from "../../system/terminal.ts";
import type { GameList } from "../build-page.ts";
import type { AnalysedGames, GameRow } from "../lists/analysed-games.ts";
import { ANALYSIS_WORDS } from "../page/analysis-words.ts";
import type { GameFiles } from "../page/open-game.ts";
import { findReplay, readGame, replaysIn } from "../replay-files.ts";
import { turnText } from "../text/turn-text.ts";
import { type Analyser, checkGame, gameOf, UnfitBot } from "./analyser.ts";
import { gameJson, gameReport, rowOf, rowReport, turnJson } from "./report.ts";

export interface Tools {
  readonly views: readonly GameView[];
  readonly analyser: Analyser;
  readonly progress: Progress;
  /** Stops the work. */
  readonly signal: AbortSignal;
  /** The report has the boards and the plans too. */
  readonly text?: boolean;
  /** Whose turn of a position is meant, where several seats move at once. */
  readonly seat?: number;
}

interface Page {
  readonly views: readonly GameView[];
  readonly games: readonly GameFiles[];
  readonly list?: GameList;
  /** Where it is saved, unless the user says. */
  readonly file: string;
}

/** A user's own rules go only into a page that shows a game of theirs. */
const viewsFor = (views: readonly GameView[], used: readonly GameView[]): GameView[] =>
  views.filter((view) => !view.definition || used.includes(view));

export interface Findings {
  readonly text: string;
  readonly json: object;
  readonly notices: readonly Text[];
  readonly page?: Page;
}

export async function analyseReplay(
  path: string,
  { views, analyser, progress, text }: Tools,
): Promise<Findings> {
  const file = await findReplay(path, views);
  const ready = checkGame(readGame(file, views));
  progress.start(0, 1);
  const game = await analyser.analyse(ready, (share) => progress.update(share, ""));
  const { notice } = game.analysis;
  return {
    text: gameReport(game, text),
    json: gameJson(game),
    notices: notice ? [notice] : [],
    page: { views: viewsFor(views, [game.view]), games: [game.files], file: `${file}.analysis.html` },
  };
}

export async function analysePosition(file: string, { views, analyser, seat }: Tools): Promise<Findings> {
  const { game, text } = readPosition(file);
  const view = views.find(({ name }) => name === game);
  if (!view?.openPosition) {
    const fix = "Go to the folder of a project that has its rules.";
    throw new InputError(`${file} is a position of ${game}, which cannot be analysed here. ${fix}`);
  }
  const data = (await gameOf(view)).checkPosition?.(text, file).data;
  const start = view.openPosition(text, seat);
  if (seat !== undefined && seat !== start.seat)
    throw new InputError(`Seat ${seat} is not to move in ${file}. Leave out --seat.`);
  const { bot, verdict } = await analyser.tryBot(view, data, start);
  const report = printable(turnText(start, verdict, bot));
  return { text: report, json: { bot, ...turnJson(verdict), report }, notices: [] };
}

/** The replays of a folder, and after them the files that should be replays, to go by their names. */
async function filesIn(folder: string, views: readonly GameView[]): Promise<string[]> {
  const replays = new Set<string>();
  for await (const file of replaysIn(folder, views)) replays.add(file);
  // Mind files and positions end in .json too, after another dot.
  const endings = new Set([".replay", ...[...replays].map((file) => extname(file).toLowerCase())]);
  const isNamedSo = (file: string): boolean => {
    const ending = extname(file).toLowerCase();
    if (replays.has(file + WIRE_LOG_SUFFIX)) return false;
    if (ending === ".jsonl")
      return file.endsWith(WIRE_LOG_SUFFIX) && !replays.has(file.slice(0, -WIRE_LOG_SUFFIX.length));
    const isPlain = ending !== ".json" || !basename(file, extname(file)).includes(".");
    return (endings.has(ending) && isPlain) || isFile(file + MIND_SUFFIX);
  };
  const others = readdirSync(folder).map((name) => join(folder, name));
  return [...replays, ...others.filter((file) => !replays.has(file) && isFile(file) && isNamedSo(file))];
}

/** A replay that cannot be analysed is named, and costs the others nothing. Ctrl-C reports the finished games. */
export async function analyseFolder(folder: string, tools: Tools): Promise<Findings> {
  const { views, analyser, progress, signal, text } = tools;
  const files = await filesIn(folder, views);
  const notices = new Map<string, Text>();
  const tell = (notice: Text): void => void notices.set(textIn(notice, "en"), notice);
  // Only this much is kept of each game, whose positions take megabytes.
  const kept: { row: GameRow; text: string; json: object; files: GameFiles; view: GameView }[] = [];
  progress.start(0, files.length);
  for (const [index, file] of files.entries()) {
    const status = `game ${index + 1} of ${files.length}`;
    try {
      const ready = checkGame(readGame(file, views));
      const game = await analyser.analyse(ready, (share) => progress.update(index + share, status));
      if (game.analysis.notice) tell(game.analysis.notice);
      const report = text ? gameReport(game, true) : rowReport(game);
      kept.push({ row: rowOf(game), text: report, json: gameJson(game), files: game.files, view: game.view });
    } catch (error) {
      if (error instanceof UnfitBot && kept.length === 0) throw error;
      const why = textOfError(error);
      const isNamed = textIn(why, "en").includes(basename(file));
      if (!signal.aborted)
        tell(isNamed ? why : fill(ANALYSIS_WORDS.aboutFile, { file: basename(file), text: why }));
    }
    if (!signal.aborted) continue;
    tell(fill(ANALYSIS_WORDS.stopped, { done: kept.length, count: files.length }));
    break;
  }
  if (kept.length === 0) {
    throw new InputError([`There is no replay to analyse in ${folder}.`, ...notices.keys()].join("\n"));
  }
  const data: AnalysedGames = { rows: kept.map(({ row }) => row), notices: [...notices.values()] };
  const list = { module: "studio/lists/analysed-games.ts", data };
  return {
    text: kept.map((game) => game.text).join("\n\n"),
    json: { games: kept.map(({ json }) => json) },
    notices: data.notices,
    page: {
      views: viewsFor(
        views,
        kept.map(({ view }) => view),
      ),
      games: kept.map((game) => game.files),
      list,
      file: join(folder, "analysis.html"),
    },
  };
}
