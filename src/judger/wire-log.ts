import { closeSync, openSync, writeFileSync } from "node:fs";
import type { Seat } from "../game.ts";
import { writing } from "../system/files.ts";
import { prepareOutput } from "../system/output-file.ts";
import type { Direction } from "./match.ts";

const FIRST_LINE = `${JSON.stringify({ format: "wire-log", version: 1 })}\n`;
const isWireLog = (head: Uint8Array): boolean =>
  Buffer.from(head).toString().startsWith('{"format":"wire-log"');

/** Every message, one JSON line each. It is written as it happens, so an interrupted game leaves all of it. */
export class WireLog {
  private readonly file: string;
  private readonly descriptor: number;
  private readonly start = performance.now();

  constructor(file: string) {
    prepareOutput(file, "wire log", isWireLog);
    this.file = file;
    this.descriptor = writing(file, () => openSync(file, "w"));
    this.write(FIRST_LINE);
  }

  add(seat: Seat, direction: Direction, text: string): void {
    const ms = Math.round((performance.now() - this.start) * 10) / 10;
    // A JSON message stands as it was sent, which keeps it readable; any other is quoted.
    const body = isJsonLine(text) ? `"message":${text}` : `"text":${JSON.stringify(text)}`;
    this.write(`{"ms":${ms},"${direction}":${seat},${body}}\n`);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private write(line: string): void {
    writing(this.file, () => writeFileSync(this.descriptor, line));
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
