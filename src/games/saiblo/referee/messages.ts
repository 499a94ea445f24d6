/** What a logic program and the judger say to each other. */
import * as v from "valibot";
import type { Status } from "../../../game.ts";
import { SPEAKS_JSON_LINES } from "./json-lines.ts";

const HEADER_BYTES = 8;
const MAX_BODY_BYTES = 128 * 2 ** 20;
const TO_JUDGER = -1;
const SHOWN_BYTES = 200;

/** The logic broke the protocol. The message follows "the logic". */
export class ProtocolError extends Error {}

export type Order =
  | { readonly kind: "send"; readonly seat: number; readonly bytes: Uint8Array }
  | { readonly kind: "limits"; readonly time?: number; readonly length?: number }
  | {
      readonly kind: "round";
      readonly state: number;
      readonly listen: readonly number[];
      readonly player: readonly number[];
      readonly content: readonly string[];
    }
  | { readonly kind: "watch" }
  | { readonly kind: "request_end_state" }
  | { readonly kind: "end"; readonly scores: Readonly<Record<string, number>>; readonly verdicts?: string[] };

// Real logics leave out empty lists, quote numbers, and forget to turn JSON into text.
const quotedNumber = v.pipe(v.string(), v.nonEmpty(), v.transform(Number));
const number = v.pipe(v.union([v.number(), quotedNumber]), v.finite());
const seats = v.nullish(v.array(number), []);
const asText = v.pipe(
  v.unknown(),
  v.transform((value) => (typeof value === "string" ? value : JSON.stringify(value))),
);
const jsonOf = <Schema extends v.GenericSchema>(schema: Schema) => v.pipe(asText, v.parseJson(), schema);

const Head = v.object({ state: v.optional(number), action: v.optional(v.unknown()) });
const Limits = v.object({ time: v.optional(number), length: v.optional(number) });
const Round = v.object({ listen: seats, player: seats, content: v.nullish(v.array(asText), []) });
const End = v.object({
  end_info: jsonOf(v.record(v.string(), number)),
  end_state: v.fallback(v.optional(jsonOf(v.array(v.string()))), undefined),
});

const show = (bytes: Buffer): string =>
  JSON.stringify(bytes.toString("utf8", 0, SHOWN_BYTES)) + (bytes.length > SHOWN_BYTES ? "..." : "");

function parseOrder(body: Buffer): Order {
  const broken = (flaw: string): ProtocolError => new ProtocolError(`sent a message ${flaw}: ${show(body)}`);
  let json: unknown;
  try {
    json = JSON.parse(body.toString());
  } catch {
    throw broken("that is not JSON");
  }
  const read = <Schema extends v.GenericSchema>(schema: Schema): v.InferOutput<Schema> => {
    const result = v.safeParse(schema, json, { abortEarly: true });
    if (result.success) return result.output;
    throw broken(`with a bad or missing "${v.getDotPath(result.issues[0]) ?? "state"}"`);
  };
  const { state, action } = read(Head);
  if (action === "request_end_state") return { kind: action };
  if (state === undefined) {
    if ("watch" in (json as object)) return { kind: "watch" };
    throw broken('with no "state"');
  }
  if (state === 0) return { kind: "limits", ...read(Limits) };
  if (state < 0) {
    const { end_info, end_state } = read(End);
    return { kind: "end", scores: end_info, verdicts: end_state };
  }
  const round = read(Round);
  if (round.content.length > round.player.length) throw broken('with more in "content" than in "player"');
  return { kind: "round", state, ...round };
}

/** Cuts a logic's standard output into orders: a length, a target, then the body. */
export class OrderReader {
  private chunks: Buffer[] = [];
  private size = 0;
  /** Chunks are joined only once this much has come, so that a long frame is copied once. */
  private needed = HEADER_BYTES;

  /** What is left of an unfinished frame, in quotes. */
  get rest(): string | undefined {
    return this.size > 0 ? show(Buffer.concat(this.chunks)) : undefined;
  }

  discard(): void {
    this.chunks = [];
    this.size = 0;
  }

  push(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
  }

  /** Undefined until more has come. Throws a ProtocolError. */
  next(): Order | undefined {
    while (this.size >= this.needed) {
      const bytes = this.chunks.length === 1 ? this.chunks[0] : Buffer.concat(this.chunks);
      const length = bytes.readUInt32BE();
      if (length > MAX_BODY_BYTES) {
        if (bytes.includes('"command"') && bytes.indexOf("{") === 0)
          throw new ProtocolError(SPEAKS_JSON_LINES);
        throw new ProtocolError(`wrote ${show(bytes)} on standard output, which is not a frame`);
      }
      const end = HEADER_BYTES + length;
      if (bytes.length < end) {
        this.chunks = [bytes];
        this.needed = end;
        return undefined;
      }
      this.chunks = bytes.length > end ? [bytes.subarray(end)] : [];
      this.size -= end;
      this.needed = HEADER_BYTES;
      if (length === 0) continue;
      const [seat, body] = [bytes.readInt32BE(4), bytes.subarray(HEADER_BYTES, end)];
      return seat === TO_JUDGER ? parseOrder(body) : { kind: "send", seat, bytes: body };
    }
    return undefined;
  }
}

const ERRORS: Readonly<Record<Status, { error: number; error_log: string } | undefined>> = {
  OK: undefined,
  RE: { error: 0, error_log: "runError" },
  TLE: { error: 1, error_log: "timeOutError" },
  OLE: { error: 2, error_log: "outputLimitError" },
};

export const faultMessage = (player: number, state: number, status: Status): object => ({
  player: -1,
  content: JSON.stringify({ player, state, ...ERRORS[status] }),
});

export function frameForLogic(message: object): Buffer {
  const frame = Buffer.from(`    ${JSON.stringify(message)}`);
  frame.writeInt32BE(frame.length - 4);
  return frame;
}
