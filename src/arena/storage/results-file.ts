import { appendFileSync, existsSync, readFileSync, renameSync, statSync, truncateSync } from "node:fs";
import { join, parse } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type ResolvedBots, withUnknownFiles } from "../../bots/frozen.ts";
import { InputError } from "../../game.ts";
import { writing } from "../../system/files.ts";
import { type Lock, lockFile } from "../../system/lock.ts";
import { prepareOutput, saveOutput } from "../../system/output-file.ts";
import { OPENING_TURNS } from "../play/defaults.ts";
import type { PlayedGame } from "../play/jobs.ts";
import type { GameRecord } from "../play/records.ts";
import { hasVersion1Rules, shortHash } from "./hashes.ts";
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
}

const lineOf = (game: GameRecord): string => `${JSON.stringify(game)}\n`;

const defaultPath = (identity: Identity): string =>
  join(DEFAULT_FOLDER, `${shortHash(headerLine(identity))}.jsonl`);

/** A name without what tells namesakes apart, as in "bot (old/bot.zip)" or "bot #2". */
const stemOf = (name: string): string => name.replace(/( \(.*\))?( #\d+)?$/, "");

/** Namesakes keep the names that their stored games know them by. */
function namedAsStored(identity: Identity, header: Header | undefined): Identity {
  const names = header?.bots.map(({ name }) => name) ?? [];
  const stems = identity.bots.map(({ name }) => stemOf(name));
  if (!isDeepStrictEqual(names.map(stemOf), stems)) return identity;
  return { ...identity, bots: identity.bots.map((bot, at) => ({ ...bot, name: names[at] })) };
}

/**
 * The file of a run, and the run with its opening settled. By default the file is named after the identity,
 * so the same command goes on with it and an edited bot starts a new one. Version 1 had no opening unless
 * one was asked for, and a run that began so goes on so.
 */
export function findResults(asked: Identity, out?: string): ResultsPlace {
  const [usual, version1] = [OPENING_TURNS, 0].map((turns) => ({
    ...asked,
    conditions: { ...asked.conditions, openingTurns: asked.conditions.openingTurns ?? turns },
  }));
  const path = out ?? defaultPath({ ...version1, rules: undefined });
  const header = peekHeader(writing(path, () => readBytes(path)));
  if (out)
    return {
      path,
      identity: namedAsStored(header?.conditions.openingTurns === 0 ? version1 : usual, header),
    };
  const isBegun = header && (header.version === 1 || header.rules === asked.rules);
  return isBegun ? { path, identity: version1 } : { path: defaultPath(usual), identity: usual };
}

/**
 * The identity under which the same command would have stored its games. A hash shows no edit by the user
 * if it is from version 1, since it covers the kit's code too, or if the bot's files are not known.
 */
function asStored(identity: Identity, header: Header | undefined, { bots, logic }: ResolvedBots): Identity {
  if (!header) return identity;
  const isVersion1 = header.version === 1;
  const isUnknown = (hash: string): boolean => bots.some((bot) => bot.hash === hash && bot.hasUnknownFiles);
  return {
    ...identity,
    bots: identity.bots.map((each, at) =>
      isVersion1 || isUnknown(each.bot) ? { ...each, bot: header.bots[at]?.bot } : each,
    ),
    logic: logic?.hasUnknownFiles ? header.logic : identity.logic,
    rules: isVersion1 ? undefined : identity.rules,
  };
}

/** Why games that were stored for `stored` may not be those that `wanted` would play. */
function doubtAbout(stored: Identity, wanted: Identity, resolved: ResolvedBots): string | undefined {
  const [unknown] = withUnknownFiles(resolved);
  if (unknown) return `the kit cannot know all files of ${unknown.name}`;
  if (stored.rules) return undefined;
  const other = wanted.bots.find(({ bot }, at) => bot !== stored.bots[at].bot);
  if (other) return `an older kit played them, and ${other.name} may not be the same under this one`;
  return hasVersion1Rules(resolved.game) ? undefined : "an older kit played them, with other rules";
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
  private readonly tell: (line: string) => void;
  private readonly kept: KeptGames;
  /** What must precede the next line. A new file gets its header only with its first game. */
  private prefix = "";
  /** The size of the file before this run added to it. */
  private storedBytes?: number;
  private lock?: Lock;

  constructor({ path, call }: ResultsPlace, resolved: ResolvedBots, tell: (line: string) => void) {
    this.kept = new KeptGames(path, resolved.game, call, tell);
    this.tell = tell;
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
    const { path, tell } = this;
    prepareOutput(path, "results file", () => true);
    const isDevice = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
    if (isDevice) throw new InputError(`${path} is not a file. ${USE_ANOTHER_FILE}`);
    this.lock = await lockFile(path, USE_ANOTHER_FILE);

    const bytes = readBytes(path);
    const stored = asStored(identity, peekHeader(bytes), this.resolved);
    const { games, soundBytes } = parseResults(bytes, stored, path);

    const doubt = games.length > 0 && doubtAbout(stored, identity, this.resolved);
    if (doubt) {
      tell(`Playing the ${games.length} stored games again: ${doubt}. They are now in ${setAside(path)}`);
      this.prefix = headerLine(identity);
      return [];
    }
    if (!isDeepStrictEqual(stored, identity)) {
      await saveOutput(path, headerLine(identity) + games.map(lineOf).join(""));
      return games;
    }
    if (soundBytes < bytes.length) writing(path, () => truncateSync(path, soundBytes));
    if (soundBytes === 0) this.prefix = headerLine(identity);
    else if (bytes.toString("latin1", soundBytes - 1, soundBytes) !== "\n") this.prefix = "\n";
    return games;
  }

  add({ record, kept }: PlayedGame): void {
    this.lock?.check();
    // First, so that a kill never leaves a counted game without its replay.
    this.kept.add(record, kept);
    this.storedBytes ??= statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
    this.lock?.check();
    writing(this.path, () => appendFileSync(this.path, this.prefix + lineOf(record)));
    this.prefix = "";
  }

  /** Removes the games that were added since it was opened. */
  takeBack(): void {
    const { path, storedBytes } = this;
    this.lock?.check();
    if (storedBytes !== undefined) writing(path, () => truncateSync(path, storedBytes));
  }

  async close(): Promise<void> {
    this.lock?.release();
  }
}
