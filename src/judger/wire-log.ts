import { closeSync, openSync, writeFileSync } from "node:fs";
import type { Message } from "../game.ts";
import { bytesField } from "../games/wire-log/bytes-field.ts";
import { isWireLog } from "../games/wire-log/wire-log.ts";
import { writing } from "../system/files.ts";
import { prepareOutput } from "../system/output-file.ts";
import type { Direction } from "./timed-seat.ts";

/** Every message, one JSON line each. It is written as it happens, so an interrupted game leaves all of it. */
export class WireLogFile {
  private readonly file: string;
  private readonly descriptor: number;
  private readonly version: number;
  private readonly start = performance.now();

  /** Version 2 adds the bytes that a logic sends, as `raw` or `base64`. Any other log stays version 1. */
  constructor(file: string, version: 1 | 2) {
    prepareOutput(file, "wire log", isWireLog);
    this.file = file;
    this.version = version;
    this.descriptor = writing(file, () => openSync(file, "w"));
    this.write(`${JSON.stringify({ format: "wire-log", version })}\n`);
  }

  add(seat: number, direction: Direction, message: Message): void {
    const ms = Math.round((performance.now() - this.start) * 10) / 10;
    this.write(`{"ms":${ms},"${direction}":${seat},${bodyOf(message, this.version)}}\n`);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private write(line: string): void {
    writing(this.file, () => writeFileSync(this.descriptor, line));
  }
}

function bodyOf(message: Message, version: number): string {
  if (typeof message === "string") {
    // A JSON message stands as it was sent, which keeps it readable. A logic may care for its exact text.
    return version === 1 && isJsonLine(message)
      ? `"message":${message}`
      : `"text":${JSON.stringify(message)}`;
  }
  return bytesField(message);
}

function isJsonLine(text: string): boolean {
  try {
    JSON.parse(text);
    return !/[\r\n]/.test(text);
  } catch {
    return false;
  }
}
