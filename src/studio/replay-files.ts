/** Finds replays on disk, and opens them with their mind files. */
import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError } from "../game.ts";
import type { GameView } from "../games/view/game-view.ts";
import { textIn } from "../games/view/language.ts";
import { WIRE_LOG_SUFFIX } from "../games/wire-log/wire-log.ts";
import { MAX_MIND_BYTES, MIND_SUFFIX } from "../judger/mind.ts";
import { isFile } from "../system/files.ts";
import { printable } from "../system/terminal.ts";
import {
  checkSize,
  HEAD_BYTES,
  MAX_REPLAY_BYTES,
  type NamedFile,
  type OpenGame,
  openGame,
} from "./page/open-game.ts";

export const REPLAY_FOLDER = "replays";

/** Empty if the file cannot be read. */
export const headOf = (file: string): Promise<Uint8Array> =>
  buffer(createReadStream(file, { end: HEAD_BYTES - 1 })).catch(() => new Uint8Array());

export const isFolder = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

export function newestFirst(folder: string): string[] {
  return (existsSync(folder) ? readdirSync(folder) : [])
    .map((name) => join(folder, name))
    .filter(isFile)
    .map((file) => ({ file, time: statSync(file).mtimeMs }))
    .sort((a, b) => b.time - a.time)
    .map(({ file }) => file);
}

const without = (path: string, suffix: string): string =>
  path.endsWith(suffix) ? path.slice(0, -suffix.length) : path;

async function isReplay(file: string, views: readonly GameView[]): Promise<boolean> {
  const head = await headOf(file);
  return views.some((view) => view.isReplay(head));
}

/** A logic's replay that no view can read stands for the wire log beside it. */
async function recordOf(file: string, views: readonly GameView[]): Promise<string> {
  const wireLog = file + WIRE_LOG_SUFFIX;
  return isFile(wireLog) && !(await isReplay(file, views)) ? wireLog : file;
}

/** Newest first, and one for each game. They are known by content, since a download from Saiblo may have any name. */
export async function* replaysIn(folder: string, views: readonly GameView[]): AsyncGenerator<string> {
  for (const file of newestFirst(folder)) {
    const isSecond = (await recordOf(without(file, WIRE_LOG_SUFFIX), views)) !== file;
    if (!isSecond && (await isReplay(file, views))) yield file;
  }
}

/** A folder stands for its newest replay, and a mind file for its own. */
export async function findReplay(path: string, views: readonly GameView[]): Promise<string> {
  const file = await recordOf(without(path, MIND_SUFFIX), views);
  if (isFile(file)) return file;
  if (!isFolder(file) && file !== REPLAY_FOLDER)
    throw new InputError(`There is no file ${file}. Name a replay.`);
  for await (const newest of replaysIn(file, views)) return newest;
  throw new InputError(`There is no replay in ${file}. Name one, or play a game with: npm run judge -- . .`);
}

function read(file: string, maxBytes: number): NamedFile {
  checkSize(file, statSync(file).size, maxBytes);
  try {
    return { name: basename(file), bytes: readFileSync(file) };
  } catch (error) {
    throw new InputError(`${file} cannot be read (${(error as Error).message}).`);
  }
}

const warnOfMind = (fault: string): void => console.error(`warning: ${fault} The page has the replay alone.`);

function readMind(replayFile: string): NamedFile | undefined {
  const file = without(replayFile, WIRE_LOG_SUFFIX) + MIND_SUFFIX;
  try {
    return isFile(file) ? read(file, MAX_MIND_BYTES) : undefined;
  } catch (error) {
    warnOfMind((error as Error).message);
    return undefined;
  }
}

/** Warns of what is amiss. A bad mind file is left out of the game's files. */
export function readGame(file: string, views: readonly GameView[]): OpenGame {
  const replay = read(file, MAX_REPLAY_BYTES);
  const game = openGame(views, { replay, mind: readMind(file) });
  if (game.mindFault) warnOfMind(textIn(game.mindFault, "en"));
  for (const { text } of game.recording.notices)
    console.error(printable(`warning: ${file}: ${textIn(text, "en")}`));
  return game.mindFault ? { ...game, files: { replay } } : game;
}
