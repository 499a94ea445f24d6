/** Gives the next bytes from the logic, and waits for them. At the end of the game it does not return. */
export type ByteSource = () => Uint8Array;

const codesOf = (characters: string): Set<number> => new Set(Buffer.from(characters));
const [NEWLINE, QUOTE, BACKSLASH] = Buffer.from('\n"\\');
const SPACES = codesOf(" \t\r\n");
const OPENING = codesOf("{[");
const CLOSING = codesOf("}]");
const SHOWN_LENGTH = 80;

function misread(call: string, expected: string, found: string): Error {
  const shown = JSON.stringify(found.slice(0, SHOWN_LENGTH)) + (found.length > SHOWN_LENGTH ? "..." : "");
  return new Error(
    `${call}() expected ${expected}, but the logic sent ${shown}. ` +
      "To see all that it sends, judge a game with --wire-log FILE.",
  );
}

/**
 * Cuts the logic's bytes into messages. Saiblo puts nothing between two messages, so each game has its own way
 * to end one. Every read waits until its message is whole.
 */
export class Reader {
  readonly #source: ByteSource;
  #bytes = Buffer.alloc(0);
  /** The unread bytes lie from `#start` up to `#end`. */
  #start = 0;
  #end = 0;
  /** A line break may follow JSON, and is no empty line then. */
  #isAfterJson = false;

  constructor(source: ByteSource) {
    this.#source = source;
  }

  /** The next line, without its line break. */
  readLine(): string {
    const isAfterJson = this.#isAfterJson;
    let length = 0;
    while (this.#peek(length) !== NEWLINE) length++;
    const line = this.#takeText(length + 1).replace(/\r?\n$/, "");
    return isAfterJson && line === "" ? this.readLine() : line;
  }

  /** The numbers on the next line, which has spaces between them. */
  readNumbers(): number[] {
    const line = this.readLine();
    const numbers = line.match(/\S+/g)?.map(Number) ?? [];
    if (numbers.some(Number.isNaN)) throw misread("readNumbers", "a line of numbers", line);
    return numbers;
  }

  /** The next JSON value, with or without a line break after it. `Value` is not checked. */
  readJson<Value = unknown>(): Value {
    while (SPACES.has(this.#peek(0))) this.#start++;
    const text = this.#takeText(this.#jsonLength());
    this.#isAfterJson = true;
    try {
      return JSON.parse(text);
    } catch {
      throw misread("readJson", "JSON", text);
    }
  }

  /** The text after a length of this many digits: `readSized(4)` gives "hello" for "0005hello". */
  readSized(digits: number): string {
    const header = this.readBytes(digits).toString();
    if (!/^ *\d+$/.test(header)) throw misread("readSized", `a length of ${digits} digits`, header);
    return this.#takeText(Number(header));
  }

  /** Exactly this many bytes. Take numbers from them with calls such as `readInt16BE`. */
  readBytes(count: number): Buffer {
    if (!Number.isInteger(count) || count < 0) throw new RangeError(`Cannot read ${count} bytes.`);
    return this.#take(count);
  }

  /** What has come and has not been read. */
  protected get unread(): Buffer {
    return this.#bytes.subarray(this.#start, this.#end);
  }

  /** Returns a function that takes back all reads since, as long as no input has been added. */
  protected mark(): () => void {
    const [start, isAfterJson] = [this.#start, this.#isAfterJson];
    return () => {
      [this.#start, this.#isAfterJson] = [start, isAfterJson];
    };
  }

  /** Only a bare word or number needs the byte after it to show where it ends. */
  #jsonLength(): number {
    const startsValue = (byte: number): boolean => byte === QUOTE || OPENING.has(byte);
    let length = 0;
    if (!startsValue(this.#peek(0))) {
      while (!SPACES.has(this.#peek(length)) && !startsValue(this.#peek(length))) length++;
      return length;
    }
    let depth = 0;
    do {
      const byte = this.#peek(length++);
      if (byte === QUOTE) length = this.#endOfString(length);
      else if (OPENING.has(byte)) depth++;
      else if (CLOSING.has(byte)) depth--;
    } while (depth > 0);
    return length;
  }

  #endOfString(from: number): number {
    let offset = from;
    while (this.#peek(offset) !== QUOTE) offset += this.#peek(offset) === BACKSLASH ? 2 : 1;
    return offset + 1;
  }

  #peek(offset: number): number {
    while (this.#start + offset >= this.#end) this.append(this.#source());
    return this.#bytes[this.#start + offset];
  }

  #takeText(length: number): string {
    return this.#take(length).toString();
  }

  /** Bytes that were read are never written over, so they need no copy. */
  #take(length: number): Buffer {
    if (length > 0) this.#peek(length - 1);
    this.#isAfterJson = false;
    this.#start += length;
    return this.#bytes.subarray(this.#start - length, this.#start);
  }

  protected append(chunk: Uint8Array): void {
    if (this.#end + chunk.length > this.#bytes.length) {
      const { unread } = this;
      // Twice the need, so that a long message in many pieces is not copied for each.
      this.#bytes = Buffer.allocUnsafe(2 * (unread.length + chunk.length));
      this.#start = 0;
      this.#end = unread.copy(this.#bytes);
    }
    this.#bytes.set(chunk, this.#end);
    this.#end += chunk.length;
  }
}

/** No Error, so that it passes through whatever explains errors. */
const STARVED = Symbol("more input is needed");

/** A reader for code that must not wait. It is given its bytes, and a read that lacks some is tried again later. */
export class PushReader extends Reader {
  constructor() {
    super(() => {
      throw STARVED;
    });
  }

  get unreadBytes(): number {
    return this.unread.length;
  }

  push(bytes: Uint8Array): void {
    this.append(bytes);
  }

  /** Returns false, with nothing read, if `read` needs more than has come. */
  attempt(read: () => void): boolean {
    const takeBack = this.mark();
    try {
      read();
      return true;
    } catch (error) {
      if (error !== STARVED) throw error;
      takeBack();
      return false;
    }
  }
}
