/** The recorded games that a training learns from. */
import { existsSync, readFileSync, statSync } from "node:fs";
import { type Game, InputError } from "../../game.ts";
import type { GameOrder } from "../../games/learn/trainee.ts";
import { isWireLog, WIRE_LOG_SUFFIX } from "../../games/wire-log/wire-log.ts";
import { MIND_SUFFIX, parseMind } from "../../judger/mind.ts";
import type { Random } from "../../search/random.ts";
import { readHead } from "../../system/files.ts";
import { isHidden, walk } from "../../system/walk.ts";
import type { Thread } from "./threads.ts";

/** The share of games that go on from a position of a replay, if there are any. */
const START_SHARE = 0.25;

export interface ReplaySetting {
  readonly game: Game;
  /** The text of the project's data file. */
  readonly data?: string;
  readonly thread: Thread;
  tell(line: string): void;
}

/** A file that is named like a replay counts even if it is garbled, so that it is not left out in silence. */
function looksLikeReplay({ isReplay, replayExtension, definition }: Game, file: string): boolean {
  const head = readHead(file);
  return (
    isReplay(head) ||
    file.toLowerCase().endsWith(replayExtension) ||
    (definition !== undefined && isWireLog(head))
  );
}

/** The kit cannot read a logic's own replay, so that stands for the wire log beside it. */
const recordOf = ({ definition }: Game, file: string): string =>
  definition && existsSync(file + WIRE_LOG_SUFFIX) ? file + WIRE_LOG_SUFFIX : file;

/** Other numbers may leave no trace in the replay itself, but the mind file beside it has them. */
function faultOfData({ game, data }: ReplaySetting, file: string): string | undefined {
  if (!game.data || !existsSync(file + MIND_SUFFIX)) return undefined;
  const { fileName, stockText } = game.data;
  try {
    const { setup } = parseMind(readFileSync(file + MIND_SUFFIX), file + MIND_SUFFIX, readFileSync(file));
    const [first] = game.data.changes(setup.data ?? stockText, data ?? stockText);
    return first && `${file} was played with other cards than the project's ${fileName}: ${first} differs.`;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Only their names, since the positions of thousands would fill the memory. */
export class Replays {
  private readonly unread: string[];

  constructor(private readonly files: readonly string[]) {
    this.unread = [...files];
  }

  /** A folder stands for the replays in it and below it. A bad one among those is only left out. */
  static async find(paths: readonly string[], setting: ReplaySetting): Promise<Replays> {
    const found: string[] = [];
    for (const path of paths) {
      if (!existsSync(path)) throw new InputError(`There is no replay or folder ${path}.`);
      const isFolder = statSync(path).isDirectory();
      const files = isFolder
        ? [...walk(path, "", isHidden)]
            .map((file) => file.path)
            .filter((file) => looksLikeReplay(setting.game, file))
        : [path];
      const before = found.length;
      for (const file of new Set(files.map((each) => recordOf(setting.game, each)))) {
        const fault = (await setting.thread.call("faultOfReplay", file)) ?? faultOfData(setting, file);
        if (fault && !isFolder) throw new InputError(fault);
        if (fault) setting.tell(`warning: ${fault} It is left out.`);
        else found.push(file);
      }
      if (found.length === before) throw new InputError(`There is no replay in ${path} to learn from.`);
    }
    return new Replays(found);
  }

  /** Each replay is first followed once. */
  nextOrder(random: Random): GameOrder {
    if (this.unread.length > 0) return { follow: this.unread.pop() };
    return this.files.length > 0 && random.next() < START_SHARE ? { startFrom: random.pick(this.files) } : {};
  }
}
