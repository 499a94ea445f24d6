/** A results file is JSON lines: a header that says what is being played, then one line for each game. */
import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { InputError } from "../../game.ts";
import type { ArenaBot } from "../play/jobs.ts";
import type { Conditions } from "../play/pairs.ts";
import { type GameRecord, GameRecordSchema } from "../play/records.ts";

const FORMAT = "miracle-results";
const VERSION = 3;
const NEWLINE = 0x0a;
const MAX_LINE_BYTES = 2 ** 20;
export const USE_ANOTHER_FILE = "Nothing was changed. Name another file with --out.";

/** All that decides which games a run plays. Only a run with an equal identity may add to a file. */
export interface Identity {
  readonly mode: "round robin" | "gauntlet" | "tuning" | "decks";
  readonly game: string;
  /** The hash of the data file. */
  readonly data?: string;
  /** The hash of the logic that referees, with its config. */
  readonly logic?: string;
  /** The hash of the project's own rules, which referee unless there is a logic. */
  readonly definition?: string;
  readonly conditions: Conditions;
  readonly bots: readonly ArenaBot[];
  /** Where the number of games shapes the schedule, so that the run cannot be lengthened. */
  readonly games?: number;
  /** Where the results shape the schedule: whether margins decide the pairs. */
  readonly margin?: true;
  /** The hash of the variables, interpreters and packages that the bots and the logic can see. */
  readonly environment?: string;
  /** The hash of the kit's code. */
  readonly kit?: string;
}

export const headerLine = (identity: Identity): string =>
  `${JSON.stringify({ format: FORMAT, version: VERSION, ...identity })}\n`;

export interface Content {
  readonly games: GameRecord[];
  /** Where the good lines end. What follows is a line that a kill or a full disk cut short. */
  readonly soundBytes: number;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const HeaderSchema = v.object({
  version: v.number(),
  bots: v.array(v.object({ name: v.string(), bot: v.string() })),
  logic: v.optional(v.string()),
});

export type Header = v.InferOutput<typeof HeaderSchema>;

/** Trimming also drops a byte order mark. */
const firstLine = (bytes: Buffer): unknown =>
  parseJson(bytes.toString("utf8", 0, MAX_LINE_BYTES).split("\n", 1)[0].trim());

/** What a file's first line says of its run, if it is a header. */
export function peekHeader(bytes: Buffer): Header | undefined {
  const header = firstLine(bytes);
  return v.is(HeaderSchema, header) ? header : undefined;
}

const CHANGES: Readonly<Record<string, string>> = {
  logic: "the logic or its config has changed",
  definition: "the project's rules have changed",
  environment:
    "an environment variable, an interpreter or a package that a bot or the logic can see has changed",
  kit: "the kit has changed, and its rules may have too",
};

const isBot = (value: object): value is ArenaBot => "bot" in value;

/** The first place where two JSON values differ. */
function difference(stored: unknown, wanted: unknown, path: string): string | undefined {
  if (isDeepStrictEqual(stored, wanted)) return undefined;
  if (Object.hasOwn(CHANGES, path)) return CHANGES[path];
  if (stored && wanted && typeof stored === "object" && typeof wanted === "object") {
    if (isBot(stored) && isBot(wanted) && stored.name === wanted.name && stored.bot !== wanted.bot) {
      return `the code of ${wanted.name} has changed`;
    }
    for (const key of Object.keys({ ...wanted, ...stored })) {
      const found = difference(
        Reflect.get(stored, key),
        Reflect.get(wanted, key),
        path ? `${path}.${key}` : key,
      );
      if (found) return found;
    }
  }
  const show = (value: unknown): string =>
    typeof value === "object" ? "another value" : String(value ?? "not set").slice(0, 40);
  return `${path} is ${show(stored)} there, and ${show(wanted)} now`;
}

function checkHeader(header: unknown, identity: Identity, source: string): void {
  const refuse = (cause: string): InputError => new InputError(`${source} ${cause}. ${USE_ANOTHER_FILE}`);
  if (!v.is(v.object({ format: v.literal(FORMAT), version: v.number() }), header)) {
    throw refuse("exists, and is not a results file");
  }
  if (header.version > VERSION) {
    throw refuse(`has version ${header.version}, and this kit reads up to ${VERSION}`);
  }
  if (header.version < VERSION)
    throw refuse("is from an older kit, so its run cannot go on. It still opens with view");
  const found = difference(header, JSON.parse(headerLine(identity)), "");
  if (found) throw refuse(`holds the games of other bots or settings: ${found}`);
}

/** Returns a check of each further game against the header and the games before it. */
function gameChecker(identity: Identity): (game: GameRecord) => string | undefined {
  const names = new Set(identity.bots.map(({ name }) => name));
  const { seats = 2, keepSeats } = identity.conditions;
  const earlier = new Map<number, GameRecord>();
  return (game) => {
    const sides = [...new Set(game.bots)];
    if (sides.length !== 2 || !sides.every((name) => names.has(name))) return "its bots are not this run's";
    const bySeat = [game.bots, game.scores, game.troubles, game.decks, game.illegalExample];
    if (bySeat.some((list) => list && list.length !== seats) || (game.winner ?? 0) >= seats) {
      return `it is not a game of ${seats} seats`;
    }
    if (earlier.has(2 * game.pair + game.leg)) return "it repeats an earlier line";
    earlier.set(2 * game.pair + game.leg, game);
    const other = earlier.get(2 * game.pair + 1 - game.leg);
    const expected = keepSeats ? game.bots : game.bots.map((name) => sides[1 - sides.indexOf(name)]);
    return !other || isDeepStrictEqual(other.bots, expected)
      ? undefined
      : "its bots are not those of the pair's other game";
  };
}

/** Throws an InputError that names `source` unless the bytes are the results of this very run. */
export function parseResults(bytes: Buffer, identity: Identity, source: string): Content {
  const wantedHeader = Buffer.from(headerLine(identity));
  if (bytes.equals(wantedHeader.subarray(0, bytes.length))) return { games: [], soundBytes: 0 };
  checkHeader(firstLine(bytes), identity, source);
  return parseGames(bytes, identity, source);
}

function parseGames(bytes: Buffer, identity: Identity, source: string): Content {
  const games: GameRecord[] = [];
  const faultOf = gameChecker(identity);
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const newline = bytes.indexOf(NEWLINE, start);
    const end = newline < 0 ? bytes.length : newline + 1;
    // An overlong line is not worth decoding.
    const text = end - start > MAX_LINE_BYTES ? "null" : bytes.toString("utf8", start, end).trim();
    if (line > 1 && text) {
      const value = parseJson(text);
      if (value === undefined && newline < 0) return { games, soundBytes: start };
      const parsed = v.safeParse(GameRecordSchema, value, { abortEarly: true });
      const fault = parsed.success
        ? faultOf(parsed.output)
        : `${v.getDotPath(parsed.issues[0]) ?? "its JSON"} is not valid`;
      if (fault || !parsed.success) {
        throw new InputError(`${source}, line ${line}: ${fault}. Delete that line, and the run can go on.`);
      }
      games.push(parsed.output);
    }
    start = end;
  }
  return { games, soundBytes: bytes.length };
}

const optionalNumber = v.optional(v.number());
const optionalText = v.optional(v.string());
const IdentitySchema = v.looseObject({
  mode: v.picklist(["round robin", "gauntlet", "tuning", "decks"]),
  game: v.string(),
  conditions: v.looseObject({
    seed: v.number(),
    turnMs: optionalNumber,
    variant: optionalText,
    openingTurns: optionalNumber,
    seats: optionalNumber,
    maxRounds: optionalNumber,
  }),
  bots: v.pipe(
    v.array(
      v.looseObject({
        name: v.string(),
        bot: v.string(),
        settings: v.looseObject({ thinkMs: optionalNumber, nodes: optionalNumber, deck: optionalText }),
      }),
    ),
    v.minLength(2),
  ),
});

export const isResults = (head: Uint8Array): boolean =>
  new RegExp(`^\\s*\\{\\s*"format"\\s*:\\s*"${FORMAT}"`).test(Buffer.from(head).toString());

/** The run that a file holds, whichever it is. Throws an InputError that names `source`. */
export function parseAnyResults(bytes: Buffer, source: string): { identity: Identity; games: GameRecord[] } {
  const header = peekHeader(bytes);
  if (header && header.version > VERSION) {
    throw new InputError(
      `${source} was written by a newer kit (version ${header.version}). Upgrade this one.`,
    );
  }
  if (!isResults(bytes.subarray(0, MAX_LINE_BYTES)) || !v.is(IdentitySchema, header)) {
    throw new InputError(`${source} is not a results file, or its first line is damaged.`);
  }
  return { identity: header, games: parseGames(bytes, header, source).games };
}
