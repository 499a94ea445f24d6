import { isUtf8 } from "node:buffer";
import type { Fault } from "./outcome.ts";

const HEADER_BYTES = 4;
const LENGTH_DIGITS = 6;
const SHOWN_BYTES = 200;

/** A message to a bot: its length in six digits, then the text. */
export function frameForBot(text: string): string {
  return String(Buffer.byteLength(text)).padStart(LENGTH_DIGITS, "0") + text;
}

/** Cuts a bot's standard output into messages: a 4-byte big-endian length, then that much UTF-8. */
export class FrameReader {
  private readonly maxBytes: number;
  private unread: Buffer = Buffer.alloc(0);

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  /** The size of an unfinished frame, once `next` has nothing more. */
  get unreadBytes(): number {
    return this.unread.length;
  }

  push(chunk: Buffer): void {
    this.unread = this.unread.length === 0 ? chunk : Buffer.concat([this.unread, chunk]);
  }

  /** The next message, or the fault that ends the stream, or undefined until more has come. */
  next(): string | Fault | undefined {
    while (this.unread.length > 0) {
      // No allowed length has a first byte, so even one stray character is caught at once.
      if (this.unread[0] !== 0) return { kind: "protocol", status: "OLE", message: this.explainHeader() };
      if (this.unread.length < HEADER_BYTES) return undefined;

      const length = this.unread.readInt32BE();
      if (length > this.maxBytes) return { kind: "protocol", status: "OLE", message: this.tooLong(length) };
      if (this.unread.length < HEADER_BYTES + length) return undefined;

      const body = this.unread.subarray(HEADER_BYTES, HEADER_BYTES + length);
      if (!isUtf8(body)) {
        return { kind: "protocol", status: "RE", message: `sent a frame that is not UTF-8: ${show(body)}` };
      }
      this.unread = this.unread.subarray(HEADER_BYTES + length);
      if (length > 0) return body.toString();
    }
    return undefined;
  }

  private tooLong(length: number): string {
    return `sent a frame of ${length} bytes, over the limit of ${this.maxBytes}`;
  }

  private explainHeader(): string {
    const bytes = this.unread;
    if (bytes[HEADER_BYTES] === "{".charCodeAt(0) && bytes.readUInt32LE() <= this.maxBytes) {
      return "sent a little-endian length; a frame starts with a 4-byte big-endian one";
    }
    const printed = beforeZero(bytes);
    const isText =
      printed.length < HEADER_BYTES ? isUtf8(printed) : printed.subarray(0, HEADER_BYTES).every(isTextByte);
    if (isText || bytes.length < HEADER_BYTES) {
      return `printed ${show(printed)} on standard output, which is for frames only; log to standard error`;
    }
    const length = bytes.readInt32BE();
    return length < 0 ? `sent a frame with a negative length (${length})` : this.tooLong(length);
  }
}

/** Printed text ends where the next frame's length begins. */
function beforeZero(bytes: Buffer): Buffer {
  const zero = bytes.indexOf(0);
  return zero < 0 ? bytes : bytes.subarray(0, zero);
}

/** Takes in colour codes, and Chinese in UTF-8 or GBK. */
function isTextByte(byte: number): boolean {
  return (byte >= 0x20 && byte < 0xff) || "\t\n\r\x1b".includes(String.fromCharCode(byte));
}

function show(bytes: Buffer): string {
  return JSON.stringify(bytes.toString("utf8", 0, SHOWN_BYTES)) + (bytes.length > SHOWN_BYTES ? "..." : "");
}
