/** Reads the wire log of a game under a logic. It runs in a page too. */
import { InputError, MAX_SEATS } from "../../game.ts";

/** After the name of the logic's replay. */
export const WIRE_LOG_SUFFIX = ".wire.jsonl";
/** Version 2, which `--wire-log` writes as the game goes, has only the messages. Version 1 is of a game with no logic. */
export const WIRE_LOG_VERSION = 3;
const FIRST_VERSION_UNDER_A_LOGIC = 2;
const HEAD = '{"format":"wire-log"';

interface Entry {
  readonly seat: number;
  /** The logic's `state`. It is 0 before the first one, and all through version 2. */
  readonly round: number;
  /** Since the game began. */
  readonly ms: number;
  /** In the file, from 1. */
  readonly line: number;
}

/** What the logic sent a seat, with whatever framing the game has. */
export interface ToSeat extends Entry {
  readonly kind: "to";
  readonly bytes: Uint8Array;
}

/** What the logic heard of a seat. */
export interface FromSeat extends Entry {
  readonly kind: "from";
  readonly text: string;
  /** The milliseconds on the seat's clock. */
  readonly time?: number;
}

/** What the judger saw a bot do wrong, or a verdict that only the logic gave, in the round of that bot's last message. */
export interface SeatFault extends Entry {
  readonly kind: "fault";
  /** "RE", "TLE", "OLE", "IA" and so on. */
  readonly verdict: string;
  /** Follows the bot's name. */
  readonly message: string;
}

export type WireEntry = ToSeat | FromSeat | SeatFault;

export interface WireHead {
  readonly game: string;
  /** The logic's name. */
  readonly logic: string;
  readonly seats: number;
  readonly seed: number;
  readonly config?: Readonly<Record<string, unknown>>;
}

export interface WireResult {
  readonly scores: readonly number[];
  readonly winner: number | null;
  readonly verdicts: readonly string[];
  readonly reason: string;
}

/** Version 2 has no head but for `seats`, no faults and no result. */
export interface WireLog extends Partial<WireHead> {
  readonly version: number;
  readonly seats: number;
  /** In the order in which the logic sent and heard them. */
  readonly entries: readonly WireEntry[];
  /** The game was too long to keep, so its later messages are missing. */
  readonly isCut: boolean;
  /** Absent if the logic failed. */
  readonly result?: WireResult;
}

type Line = Readonly<Partial<Record<string, unknown>>>;

/** Of any version, by the first bytes of a file. */
export const isWireLog = (head: Uint8Array): boolean =>
  new TextDecoder().decode(head.subarray(0, 2 * HEAD.length)).startsWith(HEAD);

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;
const isText = (value: unknown): value is string => typeof value === "string";
const encoder = new TextEncoder();

/** Undefined if it is damaged. */
function entryOf(fields: Line, line: number): WireEntry | undefined {
  const { to, from, fault, text, raw = text, base64, time, verdict, message, round = 0, ms = 0 } = fields;
  const seat = to ?? from ?? fault;
  if (!isCount(seat) || seat >= MAX_SEATS || typeof round !== "number" || typeof ms !== "number")
    return undefined;
  const place = { seat, round, ms, line };
  if (to !== undefined && isText(raw)) return { kind: "to", ...place, bytes: encoder.encode(raw) };
  if (to !== undefined && isText(base64) && /^[A-Za-z0-9+/]*={0,2}$/.test(base64) && base64.length % 4 === 0)
    return { kind: "to", ...place, bytes: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) };
  if (from !== undefined && isText(text))
    return { kind: "from", ...place, text, time: typeof time === "number" ? time : undefined };
  if (fault !== undefined && isText(verdict) && isText(message))
    return { kind: "fault", ...place, verdict, message };
  return undefined;
}

function isResult(value: unknown, seats: unknown): value is WireResult {
  const { scores, winner, verdicts, reason } = Object(value) as Line;
  const isBySeat = (list: unknown, type: string): boolean =>
    Array.isArray(list) && list.length === seats && list.every((each) => typeof each === type);
  const hasWinner = winner === null || (isCount(winner) && winner < Number(seats));
  return isBySeat(scores, "number") && isBySeat(verdicts, "string") && hasWinner && isText(reason);
}

function checkHead(
  { format, version, game, logic, seats, seed, config }: Line,
  source: string,
): Partial<WireHead> {
  if (format !== "wire-log" || !isCount(version)) throw new InputError(`${source} is no wire log.`);
  if (version > WIRE_LOG_VERSION)
    throw new InputError(`${source} was written by a newer kit (version ${version}). Upgrade this one.`);
  if (version < FIRST_VERSION_UNDER_A_LOGIC)
    throw new InputError(`${source} is the wire log of a game with no logic. Use that game's replay.`);
  if (version === FIRST_VERSION_UNDER_A_LOGIC) return {};
  if (!isText(game) || !isText(logic) || !isCount(seats) || seats > MAX_SEATS || !isCount(seed))
    throw new InputError(`Line 1 of ${source} is damaged.`);
  return { game, logic, seats, seed, config: config as WireHead["config"] };
}

/** Throws an InputError that names `source`. */
export function parseWireLog(content: string | Uint8Array, source: string): WireLog {
  const whole = isText(content) ? content.replace(/^\uFEFF/, "") : new TextDecoder().decode(content);
  const [first, ...lines] = whole.split("\n").map((text, index): Line | undefined => {
    try {
      return text.trim() ? Object(JSON.parse(text)) : undefined;
    } catch {
      throw new InputError(`Line ${index + 1} of ${source} is not JSON, so it is no whole wire log.`);
    }
  });
  const head = checkHead(first ?? {}, source);
  const entries: WireEntry[] = [];
  let result: WireResult | undefined;
  let isCut = false;
  for (const [index, fields] of lines.entries()) {
    if (!fields || "dropped" in fields) continue;
    const entry = entryOf(fields, index + 2);
    if (entry && entry.seat < (head.seats ?? MAX_SEATS)) entries.push(entry);
    else if (fields.cut === true) isCut = true;
    else if (isResult(fields.result, head.seats)) result = fields.result;
    else throw new InputError(`Line ${index + 2} of ${source} is damaged.`);
  }
  const seats = head.seats ?? entries.reduce((most, { seat }) => Math.max(most, seat + 1), 0);
  return { ...head, version: Number(first?.version), seats, entries, isCut, result };
}
