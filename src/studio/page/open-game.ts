import { InputError } from "../../game.ts";
import type { GameView, Recording } from "../../games/view/game-view.ts";
import { type Mind, parseMind } from "../../judger/mind.ts";
import { type Analysis, withChances } from "./analysis.ts";

/** A game may set a lower limit of its own. */
export const MAX_REPLAY_BYTES = 64 * 2 ** 20;

/** This much of a file's start tells what it is. */
export const HEAD_BYTES = 4096;

export interface NamedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface GameFiles {
  readonly replay: NamedFile;
  readonly mind?: NamedFile;
  readonly analysis?: Analysis;
}

export interface OpenGame {
  readonly files: GameFiles;
  readonly view: GameView;
  readonly recording: Recording;
  readonly mind?: Mind;
  /** Why the mind file was left out. */
  readonly mindFault?: string;
}

function readMind({ replay, mind }: GameFiles): Pick<OpenGame, "mind" | "mindFault"> {
  try {
    return { mind: mind && parseMind(mind.bytes, mind.name, replay.bytes) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { mindFault: error.message };
  }
}

/** Throws an InputError if the replay cannot be shown. A bad mind file only costs what it would have added. */
export function openGame(views: readonly GameView[], files: GameFiles): OpenGame {
  const { name, bytes } = files.replay;
  const view = views.find((each) => each.isReplay(bytes));
  if (!view) {
    const what = bytes.length === 0 ? "is empty" : "is not a replay";
    throw new InputError(`${name} ${what}. Take a file that a judger saved, or one downloaded from Saiblo.`);
  }
  const { mind, mindFault } = readMind(files);
  try {
    const recording = withChances(view.open(bytes, mind?.setup ?? {}), files.analysis);
    return { files, view, recording, mind, mindFault };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${name} cannot be shown: ${error.message.replace(/\.$/, "")}.`);
  }
}

/** To be asked before a file is read. */
export function sizeFault(name: string, bytes: number, maxBytes: number): string | undefined {
  return bytes > maxBytes ? `${name} is over ${maxBytes / 2 ** 20} MB, too large to be shown.` : undefined;
}
