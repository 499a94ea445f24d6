import type { GameView, Recording } from "../../games/view/game-view.ts";
import { fill, LabelledError, type Text, textIn, textOfError } from "../../games/view/language.ts";
import { type Mind, parseMind } from "../../judger/mind.ts";
import { type Analysis, withChances } from "./analysis.ts";
import { FILE_MESSAGES } from "./file-messages.ts";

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
  readonly mindFault?: Text;
}

function readMind({ replay, mind }: GameFiles): Pick<OpenGame, "mind" | "mindFault"> {
  try {
    return { mind: mind && parseMind(mind.bytes, mind.name, replay.bytes) };
  } catch (error) {
    return { mindFault: textOfError(error) };
  }
}

/** Throws an InputError if the replay cannot be shown. A bad mind file only costs what it would have added. */
export function openGame(views: readonly GameView[], files: GameFiles): OpenGame {
  const { name, bytes } = files.replay;
  const view = views.find((each) => each.isReplay(bytes));
  if (!view) {
    throw new LabelledError(fill(FILE_MESSAGES[bytes.length === 0 ? "empty" : "noReplay"], { file: name }));
  }
  const { mind, mindFault } = readMind(files);
  try {
    const recording = withChances(view.open(bytes, mind?.setup ?? {}), files.analysis);
    return { files, view, recording, mind, mindFault };
  } catch (error) {
    const why = textOfError(error);
    const clause = { en: textIn(why, "en").replace(/\.$/, ""), zh: textIn(why, "zh").replace(/。$/, "") };
    throw new LabelledError(fill(FILE_MESSAGES.cannotShow, { file: name, why: clause }));
  }
}

/** To be asked before a file is read. */
export function checkSize(file: string, bytes: number, maxBytes: number): void {
  if (bytes > maxBytes)
    throw new LabelledError(fill(FILE_MESSAGES.tooLarge, { file, limit: maxBytes / 2 ** 20 }));
}
