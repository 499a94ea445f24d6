import { isUtf8 } from "node:buffer";
import type { Fault, Message } from "../game.ts";
import { FAULTS } from "../games/referee/sentences.ts";
import { fill } from "../games/view/language.ts";

const HEADER_BYTES = 4;
const LENGTH_DIGITS = 6;
const SHOWN_BYTES = 200;

/** What goes down a bot's standard input. */
export function frameForBot(message: Message): Message {
  if (typeof message !== "string") return message;
  return String(Buffer.byteLength(message)).padStart(LENGTH_DIGITS, "0") + message;
}

/** Cuts a bot's standard output into messages: a 4-byte big-endian length, then that much UTF-8. */
export class FrameReader {
  maxBytes: number;
  /** What is still to come of a frame that was too long. */
  private skipBytes = 0;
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

  /** The next message, or a fault, or undefined until more has come. Only a skipped frame has more after it. */
  next(): string | Fault | undefined {
    while (this.unread.length > 0) {
      if (this.skipBytes > 0) {
        const skipped = Math.min(this.skipBytes, this.unread.length);
        this.unread = this.unread.subarray(skipped);
        this.skipBytes -= skipped;
        continue;
      }
      // No allowed length has a first byte, so even one stray character is caught at once.
      if (this.unread[0] !== 0) return { kind: "protocol", status: "OLE", message: this.explainHeader() };
      if (this.unread.length < HEADER_BYTES) return undefined;

      const length = this.unread.readInt32BE();
      if (length > this.maxBytes) {
        this.skipBytes = HEADER_BYTES + length;
        return { kind: "protocol", status: "OLE", message: this.tooLong(length), isSkipped: true };
      }
      if (this.unread.length < HEADER_BYTES + length) return undefined;

      const body = this.unread.subarray(HEADER_BYTES, HEADER_BYTES + length);
      if (!isUtf8(body)) {
        return { kind: "protocol", status: "RE", message: fill(FAULTS.notUtf8, { bytes: show(body) }).en };
      }
      this.unread = this.unread.subarray(HEADER_BYTES + length);
      return body.toString();
    }
    return undefined;
  }

  private tooLong(length: number): string {
    return fill(FAULTS.longFrame, { n: length, limit: this.maxBytes }).en;
  }

  private explainHeader(): string {
    const bytes = this.unread;
    if (bytes[HEADER_BYTES] === "{".charCodeAt(0) && bytes.readUInt32LE() <= this.maxBytes) {
      return FAULTS.littleEndian.en;
    }
    const printed = beforeZero(bytes);
    const isText =
      printed.length < HEADER_BYTES ? isUtf8(printed) : printed.subarray(0, HEADER_BYTES).every(isTextByte);
    if (isText || bytes.length < HEADER_BYTES) {
      return fill(FAULTS.printed, { text: show(printed) }).en;
    }
    const length = bytes.readInt32BE();
    return length < 0 ? fill(FAULTS.negativeLength, { n: length }).en : this.tooLong(length);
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
