/** The report of a results file: one page that rates the bots, lists the games and opens each. */
import { rateStored } from "../arena/arena.ts";
import { type GameRecord, gameNumber, winningBot } from "../arena/play/records.ts";
import { plotOf } from "../arena/report/plot.ts";
import { summarise } from "../arena/report/summary.ts";
import { tablesOf } from "../arena/report/text.ts";
import { notesOn, verdictOf } from "../arena/report/verdict.ts";
import { readPlainGame } from "../arena/storage/plain-games.ts";
import { readRun, type StoredRun } from "../arena/storage/stored-game.ts";
import type { Game } from "../game.ts";
import { loadGame } from "../games/index.ts";
import type { GameView } from "../games/view/game-view.ts";
import { MIND_SUFFIX } from "../judger/mind.ts";
import { shellWord } from "../system/terminal.ts";
import { buildPage, embedPacked } from "./build-page.ts";
import type { ArenaGames, Ratings } from "./lists/arena-games.ts";
import { partOf } from "./page/files.ts";
import { showPage } from "./page-file.ts";

/** Up to this size the page holds its games, and is one file to pass on. */
const MAX_PAGE_BYTES = 16 * 2 ** 20;

/** The bots of a tuning run change from game to game, so they have none. */
function ratingsOf(run: StoredRun): Ratings | undefined {
  if (!["round robin", "gauntlet"].includes(run.identity.mode)) return undefined;
  const result = rateStored(run, run.games);
  const summary = summarise(result);
  const [table, crossTable] = tablesOf(summary);
  const tables = summary.bots.length > 2 ? [table, crossTable] : [table];
  return {
    verdict: verdictOf(result),
    notes: notesOn(result),
    anchor: summary.anchor,
    tables,
    plot: plotOf(result),
  };
}

/** Undefined if the game was not kept. */
function markupOf(run: StoredRun, record: GameRecord, game: Game): string | undefined {
  const number = gameNumber(record);
  const replayName = `game-${number}${game.replayExtension}`;
  const packed = run.find(record) ?? readPlainGame(run.path, game, record);
  return (
    packed &&
    embedPacked(number, { replayName, mindName: replayName + MIND_SUFFIX }, packed.replay, packed.mind)
  );
}

/** Scripts by their names, each of which adds some of the games to the page. */
function inParts(markups: ReadonlyMap<number, string>): Record<string, string> {
  const parts: Record<string, string> = {};
  for (const [number, markup] of markups) {
    parts[partOf(number)] ??= "";
    parts[partOf(number)] += `document.head.insertAdjacentHTML("beforeend", '${markup}');\n`;
  }
  return parts;
}

export async function viewResults(
  path: string,
  allViews: readonly GameView[],
  out: string | undefined,
): Promise<void> {
  const run = readRun(path);
  const { game: name, bots, mode } = run.identity;
  const views = allViews.filter((view) => view.name === name);
  const game = views.length > 0 ? await loadGame(name) : undefined;
  const markups = new Map<number, string>();
  const rows = run.games.map((record) => {
    const { bots, scores, reason, position, troubles } = record;
    const choices = record.decks?.map((choice) => (choice ? (views[0]?.choiceText?.(choice) ?? choice) : ""));
    const [number, markup] = [gameNumber(record), game && markupOf(run, record, game)];
    if (markup) markups.set(number, markup);
    const winner = winningBot(record);
    return { number, bots, winner, scores, reason, choices, position, troubles, isKept: Boolean(markup) };
  });
  const data: ArenaGames = {
    file: path,
    names: bots.map((bot) => bot.name),
    ratings: ratingsOf(run),
    rows: rows.sort((a, b) => a.number - b.number),
    again:
      mode === "tuning"
        ? undefined
        : `npm run judge -- --again ${shellWord(`${path}:${rows[0]?.number ?? 1}`)}`,
  };
  const isSmall = [...markups.values()].reduce((bytes, { length }) => bytes + length, 0) <= MAX_PAGE_BYTES;
  const markup = isSmall ? [...markups.values()].join("\n") : undefined;
  const page = await buildPage(views, [], { module: "studio/lists/arena-games.ts", data, markup });
  await showPage(page, `${path}.html`, out, isSmall ? {} : inParts(markups));
}
