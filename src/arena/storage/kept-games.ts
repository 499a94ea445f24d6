/**
 * What is kept beside a results file, so that its games can be watched. FILE.replays is JSON lines: a header,
 * a line for each run's call, and one for each game. FILE.games has the games with trouble as plain files too.
 */
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { type Game, InputError } from "../../game.ts";
import { MIND_SUFFIX } from "../../judger/mind.ts";
import { isFile, readHead, writing } from "../../system/files.ts";
import { prepareOutput } from "../../system/output-file.ts";
import { PACKED, unpack } from "../../system/packed.ts";
import type { PlayedGame } from "../play/jobs.ts";
import type { GameRecord } from "../play/records.ts";

const HEADER = JSON.stringify({ format: "miracle-replays", version: 1 });
const MAX_REPLAYS_MEGABYTES = 500;
const MAX_FOLDER_MEGABYTES = 100;

const CallSchema = v.object({
  /** The BOT arguments. */
  bots: v.optional(v.array(v.string())),
  data: v.optional(v.string()),
  logic: v.optional(v.union([v.string(), v.literal(false)])),
  config: v.optional(v.string()),
  /** The project's rules as they were, without which the games could not be drawn after an edit. */
  definition: v.optional(v.object({ code: v.string(), sourceMap: v.string() })),
  margin: v.optional(v.boolean()),
  sprtBounds: v.optional(v.object({ low: v.number(), high: v.number() })),
});
/** How a run was called, as far as the results file does not say. */
export type Call = v.InferOutput<typeof CallSchema>;

/** It goes into a page as it is. */
const packedText = v.pipe(v.string(), v.regex(PACKED));
const LineSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([
    v.object({ call: CallSchema }),
    v.object({ game: v.string(), replay: packedText, mind: packedText }),
  ]),
);

export type PackedGame = Pick<NonNullable<PlayedGame["kept"]>, "replay" | "mind">;

export const keptFolder = (path: string): string => `${path}.games`;
const replaysFile = (path: string): string => `${path}.replays`;
export const keptPaths = (path: string): string[] => [keptFolder(path), replaysFile(path)];

/** The name of a troubled game's files, without their ending. */
export const keptStem = (path: string, { pair, leg }: GameRecord): string =>
  join(keptFolder(path), `${pair}-${leg}`);

/** A game that was played again after a kill may have gone another way. */
const keyOf = ({ pair, leg, fingerprint }: GameRecord): string => `${pair}-${leg}-${fingerprint}`;
const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
/** A kill may have cut the header short. */
const isReplaysFile = (head: Uint8Array): boolean =>
  HEADER.startsWith(new TextDecoder().decode(head).slice(0, HEADER.length));

/** Adds to the kept games of a results file whose lock is held. */
export class KeptGames {
  private readonly path: string;
  private readonly game: Game;
  private readonly call: Call;
  private readonly tell: (line: string) => void;
  /** Undefined until this run's call has been written. */
  private replaysBytes?: number;
  private folderBytes = 0;
  private readonly told = new Set<string>();

  constructor(path: string, game: Game, call: Call | undefined, tell: (line: string) => void) {
    this.path = path;
    this.game = game;
    const { definition } = game;
    this.call = {
      ...call,
      definition: definition && { code: definition.code, sourceMap: definition.sourceMap },
    };
    this.tell = tell;
  }

  /** A run that has no games yet leaves nothing on the disk before its first. */
  open(hasGames: boolean): void {
    const [folder, file] = keptPaths(this.path);
    prepareOutput(file, "replays file of this kit", isReplaysFile);
    const names = existsSync(folder) ? writing(folder, () => readdirSync(folder)) : [];
    this.folderBytes = names.reduce((bytes, name) => bytes + sizeOf(join(folder, name)), 0);
    if (hasGames) this.begin(sizeOf(file) < HEADER.length);
  }

  add(record: GameRecord, kept: PlayedGame["kept"]): void {
    const file = replaysFile(this.path);
    const bytes = this.replaysBytes ?? this.begin(true);
    if (!kept) return;
    const { replay, mind, log } = kept;
    // The line break comes first, to end a line that a kill has cut short.
    const line = `\n${JSON.stringify({ game: keyOf(record), replay, mind })}`;
    if (this.fits(file, bytes + line.length, MAX_REPLAYS_MEGABYTES)) {
      writing(file, () => appendFileSync(file, line));
      this.replaysBytes = bytes + line.length;
    }
    if (log !== undefined) this.addTroubled(record, kept, log);
  }

  private begin(isNew: boolean): number {
    const file = replaysFile(this.path);
    const line = `\n${JSON.stringify({ call: this.call })}`;
    writing(file, () => (isNew ? writeFileSync(file, HEADER + line) : appendFileSync(file, line)));
    this.replaysBytes = sizeOf(file);
    return this.replaysBytes;
  }

  private addTroubled(record: GameRecord, { replay, mind }: PackedGame, log: string): void {
    const folder = keptFolder(this.path);
    const { replayExtension } = this.game;
    const files = Object.entries({
      [replayExtension]: unpack(replay),
      [replayExtension + MIND_SUFFIX]: unpack(mind),
      ".log": Buffer.from(log),
    });
    const bytes = files.reduce((total, [, content]) => total + content.length, this.folderBytes);
    if (!this.fits(folder, bytes, MAX_FOLDER_MEGABYTES)) return;
    this.folderBytes = bytes;
    writing(folder, () => {
      mkdirSync(folder, { recursive: true });
      for (const [ending, content] of files) writeFileSync(keptStem(this.path, record) + ending, content);
    });
  }

  private fits(place: string, bytes: number, megabytes: number): boolean {
    if (bytes <= megabytes * 2 ** 20) return true;
    if (!this.told.has(place))
      this.tell(`${place} is at its limit of ${megabytes} MB. Later games still count.`);
    this.told.add(place);
    return false;
  }
}

export interface Kept {
  /** The latest run's. */
  readonly call?: Call;
  find(record: GameRecord): PackedGame | undefined;
}

/** Leaves out damaged lines, each of which only costs one game's replay. */
export function readKept(path: string): Kept {
  const file = replaysFile(path);
  // Each run's call is added also past the limit.
  if (sizeOf(file) > (MAX_REPLAYS_MEGABYTES + 1) * 2 ** 20) {
    throw new InputError(`${file} is over its limit of ${MAX_REPLAYS_MEGABYTES} MB. Move that file.`);
  }
  if (isFile(file) && !isReplaysFile(readHead(file))) {
    throw new InputError(
      `${file} is from a newer kit, or is not the arena's. Upgrade this kit, or move that file.`,
    );
  }
  const bytes = isFile(file) ? readFileSync(file) : Buffer.alloc(0);
  const games = new Map<string, PackedGame>();
  let call: Call | undefined;
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf("\n", start) + 1 || bytes.length;
    const { success, output } = v.safeParse(LineSchema, bytes.toString("utf8", start, end));
    if (success && "call" in output) call = output.call;
    else if (success && "game" in output) games.set(output.game, output);
  }
  return { call, find: (record) => games.get(keyOf(record)) };
}
