import { closeSync, openSync, writeFileSync } from "node:fs";
import type { Seat } from "../game.ts";
import type { Direction } from "./match.ts";

const FIRST_LINE = `${JSON.stringify({ format: "wire-log", version: 1 })}\n`;

export function isWireLog(head: Uint8Array): boolean {
  return Buffer.from(head).toString().startsWith('{"format":"wire-log"');
}

/** Every message, one JSON line each. It is written as it happens, so an interrupted game leaves all of it. */
export class WireLog {
  private readonly descriptor: number;
  private readonly start = performance.now();

  constructor(file: string) {
    this.descriptor = openSync(file, "w");
    writeFileSync(this.descriptor, FIRST_LINE);
  }

  add(seat: Seat, direction: Direction, text: string): void {
    const ms = Math.round((performance.now() - this.start) * 10) / 10;
    // A JSON message stands as it was sent, which keeps it readable; any other is quoted.
    const body = isJsonLine(text) ? `"message":${text}` : `"text":${JSON.stringify(text)}`;
    writeFileSync(this.descriptor, `{"ms":${ms},"${direction}":${seat},${body}}\n`);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

function isJsonLine(text: string): boolean {
  try {
    JSON.parse(text);
    return !/[\r\n]/.test(text);
  } catch {
    return false;
  }
}
