import { createReadStream, existsSync, mkdtempSync, readdirSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError } from "../game.ts";
import { GAME_NAMES } from "../games/index.ts";
import type { GameView } from "../games/view/game-view.ts";
import { MAX_MIND_BYTES, MIND_SUFFIX } from "../judger/mind.ts";
import { isFile } from "../system/files.ts";
import { prepareOutput, saveOutput } from "../system/output-file.ts";
import { buildPage, isPage, loadViews } from "./build-page.ts";
import {
  type GameFiles,
  HEAD_BYTES,
  MAX_REPLAY_BYTES,
  type NamedFile,
  openGame,
  sizeFault,
} from "./page/open-game.ts";

const REPLAY_FOLDER = "replays";

/** Empty if the file cannot be read. */
const headOf = (file: string): Promise<Uint8Array> =>
  buffer(createReadStream(file, { end: HEAD_BYTES - 1 })).catch(() => new Uint8Array());

/** By content, since a download from Saiblo may have any name. */
async function newestReplay(folder: string, views: readonly GameView[]): Promise<string | undefined> {
  const newestFirst = (existsSync(folder) ? readdirSync(folder) : [])
    .map((name) => join(folder, name))
    .filter(isFile)
    .map((file) => ({ file, time: statSync(file).mtimeMs }))
    .sort((a, b) => b.time - a.time);
  for (const { file } of newestFirst) {
    const head = await headOf(file);
    if (views.some((view) => view.isReplay(head))) return file;
  }
  return undefined;
}

/** A folder stands for its newest replay, and a mind file for its own. */
async function findReplay(path: string, views: readonly GameView[]): Promise<string> {
  const file = path.endsWith(MIND_SUFFIX) ? path.slice(0, -MIND_SUFFIX.length) : path;
  if (isFile(file)) return file;
  const isFolder = statSync(file, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder && file !== REPLAY_FOLDER) throw new InputError(`There is no file ${file}. Name a replay.`);
  const newest = await newestReplay(file, views);
  if (newest) return newest;
  throw new InputError(
    `There is no replay in ${file}. Name one, or play a game with: npm run judge -- . rush`,
  );
}

function read(file: string, maxBytes: number): NamedFile {
  const fault = sizeFault(file, statSync(file).size, maxBytes);
  if (fault) throw new InputError(fault);
  try {
    return { name: basename(file), bytes: readFileSync(file) };
  } catch (error) {
    throw new InputError(`${file} cannot be read (${(error as Error).message}).`);
  }
}

const warnOfMind = (fault: string): void => console.error(`warning: ${fault} The page has the replay alone.`);

function readMind(replayFile: string): NamedFile | undefined {
  const file = replayFile + MIND_SUFFIX;
  try {
    return isFile(file) ? read(file, MAX_MIND_BYTES) : undefined;
  } catch (error) {
    warnOfMind((error as Error).message);
    return undefined;
  }
}

/** Beside the replay if that can be: a browser from a Snap or a Flatpak cannot see the temporary folder. */
function pageFileFor(replayFile: string): string {
  const beside = `${replayFile}.html`;
  try {
    prepareOutput(beside, "replay page", isPage);
    return beside;
  } catch {
    return join(mkdtempSync(join(tmpdir(), "miracle-view-")), "replay.html");
  }
}

/** Opens a replay in the browser, or only saves its page as `out`. */
export async function viewReplay(path: string = REPLAY_FOLDER, out?: string): Promise<void> {
  const views = await loadViews(GAME_NAMES);
  const replayFile = await findReplay(path, views);
  const files: GameFiles = { replay: read(replayFile, MAX_REPLAY_BYTES), mind: readMind(replayFile) };
  const { recording, mindFault } = openGame(views, files);
  if (mindFault) warnOfMind(mindFault);
  for (const { text } of recording.notices) console.error(`warning: ${text}`);

  if (out !== undefined) prepareOutput(out, "replay page", isPage);
  const pageFile = out ?? pageFileFor(replayFile);
  const page = await buildPage(views, mindFault ? { replay: files.replay } : files);
  await saveOutput(pageFile, page);
  console.error(`Saved ${pageFile}${out === undefined ? "; if no browser shows it, open it in one" : ""}`);
  if (out !== undefined) return;
  const { default: open } = await import("open");
  // The line above already says what to do on a machine that has no browser.
  await open(resolve(pageFile)).catch(() => {});
}
