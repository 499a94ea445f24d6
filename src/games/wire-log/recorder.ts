import { crc32 } from "node:zlib";
import { bytesField } from "./bytes-field.ts";
import { HEARD, SENT } from "./start.ts";
import { type SeatFault, WIRE_LOG_VERSION, type WireHead, type WireResult } from "./wire-log.ts";

/** Several times what the wordiest real game sends. */
const MAX_CHARACTERS = 64 * 2 ** 20;
const START_MESSAGES = 30;
const START_HASHES = 2 ** 16;

/** Keeps the wire log of one game under a logic, in bounded memory. */
export class WireRecorder {
  /** See `startsDiffer`. */
  start = "";
  private readonly lines: string[];
  private readonly startedAt = performance.now();
  private characters = 0;

  constructor(head: WireHead) {
    this.lines = [`${JSON.stringify({ format: "wire-log", version: WIRE_LOG_VERSION, ...head })}\n`];
  }

  get text(): string {
    return this.lines.join("");
  }

  private get isFull(): boolean {
    return this.characters > MAX_CHARACTERS;
  }

  to(round: number, seat: number, bytes: Uint8Array): void {
    this.addToStart(SENT, seat, bytes);
    if (!this.isFull) this.addWhileRoom(round, `"to":${seat},${bytesField(bytes)}`);
  }

  from(round: number, seat: number, text: string, time: number): void {
    this.addToStart(HEARD, seat, text);
    if (!this.isFull)
      this.addWhileRoom(round, `"from":${seat},"text":${JSON.stringify(text)},"time":${time}`);
  }

  /** A seat's first fault is kept even in a full log. */
  fault({ round, seat, ...fault }: Omit<SeatFault, "kind" | "ms" | "line">, isFirst: boolean): void {
    this.addToStart(HEARD, seat, fault.message);
    const fields = `"fault":${seat},${JSON.stringify(fault).slice(1, -1)}`;
    if (isFirst) this.lines.push(this.line(round, fields));
    else if (!this.isFull) this.addWhileRoom(round, fields);
  }

  end(round: number, result: WireResult): void {
    this.lines.push(this.line(round, `"result":${JSON.stringify(result)}`));
  }

  private addToStart(way: string, seat: number, message: string | Uint8Array): void {
    if (this.lines.length <= START_MESSAGES && !this.isFull)
      this.start += way + (crc32(message, seat) % START_HASHES).toString(16);
  }

  private addWhileRoom(round: number, fields: string): void {
    const line = this.line(round, fields);
    this.characters += line.length;
    this.lines.push(this.isFull ? this.line(round, '"cut":true') : line);
  }

  private line(round: number, fields: string): string {
    return `{"ms":${Math.round((performance.now() - this.startedAt) * 10) / 10},"round":${round},${fields}}\n`;
  }
}
