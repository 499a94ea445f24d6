import { appendFileSync, existsSync, readFileSync, renameSync, statSync, truncateSync } from "node:fs";
import { join, parse } from "node:path";
import type { ResolvedBots } from "../../bots/frozen.ts";
import { InputError } from "../../game.ts";
import { writing } from "../../system/files.ts";
import { type Lock, lockFile } from "../../system/lock.ts";
import { prepareOutput } from "../../system/output-file.ts";
import type { PlayedGame } from "../play/jobs.ts";
import type { GameRecord } from "../play/records.ts";
import { shortHash } from "./hashes.ts";
import { type Call, KeptGames, keptPaths } from "./kept-games.ts";
import {
  type Header,
  headerLine,
  type Identity,
  parseResults,
  peekHeader,
  USE_ANOTHER_FILE,
} from "./results-format.ts";

const DEFAULT_FOLDER = "results";
const MAX_MEGABYTES = 128;

export function readBytes(path: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return Buffer.alloc(0);
  if (stats.size > MAX_MEGABYTES * 2 ** 20) {
    throw new InputError(
      `${path} is over a results file's limit of ${MAX_MEGABYTES} MB. ${USE_ANOTHER_FILE}`,
    );
  }
  return readFileSync(path);
}

/** The results file of a run, and all that decides its games. */
export interface ResultsPlace {
  readonly path: string;
  readonly identity: Identity;
  readonly call?: Call;
  /** Why stored games may not be those that this run would play, though the identity is the same. */
  readonly doubt?: string;
}

const lineOf = (game: GameRecord): string => `${JSON.stringify(game)}\n`;

/** Named after the identity, so that the same command goes on with it and an edited bot starts a new one. */
export const defaultPath = (identity: Identity): string =>
  join(DEFAULT_FOLDER, `${shortHash(headerLine(identity))}.jsonl`);

/** The identity under which the same command would have stored its games. A hash of unknown files shows no edit. */
function asStored(identity: Identity, header: Header | undefined, { bots, logic }: ResolvedBots): Identity {
  if (!header) return identity;
  const isUnknown = (hash: string): boolean => bots.some((bot) => bot.hash === hash && bot.hasUnknownFiles);
  return {
    ...identity,
    bots: identity.bots.map((each, at) =>
      isUnknown(each.bot) ? { ...each, bot: header.bots[at]?.bot } : each,
    ),
    logic: logic?.hasUnknownFiles ? header.logic : identity.logic,
  };
}

/** Renames a results file and its kept games, and returns the new name. */
function setAside(path: string): string {
  const { dir, name, ext } = parse(path);
  for (let number = 1; ; number++) {
    const aside = join(dir, `${name}.old-${number}${ext}`);
    if ([aside, ...keptPaths(aside)].some(existsSync)) continue;
    writing(aside, () => {
      for (const [at, kept] of keptPaths(path).entries()) {
        if (existsSync(kept)) renameSync(kept, keptPaths(aside)[at]);
      }
      renameSync(path, aside);
    });
    return aside;
  }
}

/** A results file that is open for adding games, by one run at a time. */
export class ResultsFile {
  readonly path: string;
  private readonly resolved: ResolvedBots;
  private readonly doubt?: string;
  private readonly tell: (line: string) => void;
  private readonly kept: KeptGames;
  /** What must precede the next line. A new file gets its header only with its first game. */
  private prefix = "";
  private lock?: Lock;

  constructor({ path, call, doubt }: ResultsPlace, resolved: ResolvedBots, tell: (line: string) => void) {
    this.kept = new KeptGames(path, resolved.game, call, tell);
    this.tell = tell;
    this.doubt = doubt;
    this.path = path;
    this.resolved = resolved;
  }

  /** Returns the stored games that can be used again. The others are set aside, which `tell` hears of. */
  async open(identity: Identity): Promise<GameRecord[]> {
    const games = await this.reusableGames(identity);
    this.kept.open(games.length > 0);
    return games;
  }

  private async reusableGames(identity: Identity): Promise<GameRecord[]> {
    const { path, tell, doubt } = this;
    prepareOutput(path, "results file", () => true);
    const isDevice = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
    if (isDevice) throw new InputError(`${path} is not a file. ${USE_ANOTHER_FILE}`);
    this.lock = await lockFile(path, USE_ANOTHER_FILE);

    const bytes = readBytes(path);
    const stored = asStored(identity, peekHeader(bytes), this.resolved);
    const content = parseResults(bytes, stored, path);
    const { games } = content;

    this.lock.check();
    if (doubt && games.length > 0) {
      tell(`Playing the ${games.length} stored games again: ${doubt}. They are now in ${setAside(path)}`);
      this.prefix = headerLine(identity);
      return [];
    }
    const soundBytes = games.length > 0 ? content.soundBytes : 0;
    if (soundBytes < bytes.length) writing(path, () => truncateSync(path, soundBytes));
    if (soundBytes === 0) this.prefix = headerLine(identity);
    else if (bytes.toString("latin1", soundBytes - 1, soundBytes) !== "\n") this.prefix = "\n";
    return games;
  }

  add({ record, kept }: PlayedGame): void {
    this.lock?.check();
    // First, so that a kill never leaves a counted game without its replay.
    this.kept.add(record, kept);
    this.lock?.check();
    writing(this.path, () => appendFileSync(this.path, this.prefix + lineOf(record)));
    this.prefix = "";
  }

  close(): void {
    this.lock?.release();
  }
}
