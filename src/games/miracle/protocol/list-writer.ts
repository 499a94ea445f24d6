const COMMA = ",".charCodeAt(0);
const MINUS = "-".charCodeAt(0);
const OPEN = "[".charCodeAt(0);
const ZERO = "0".charCodeAt(0);
/** Above the longest message: 64 units, and the 20,000 new ids that a position may give each camp. */
const MAX_BYTES = 2 ** 18;

const decoder = new TextDecoder();

/** Writes JSON that is mostly lists of 32-bit whole numbers. Each value ends with a comma, which `close` takes back. */
export class ListWriter {
  private readonly bytes = new Uint8Array(MAX_BYTES);
  private length = 0;

  /** ASCII, as it is. */
  text(text: string): this {
    for (let at = 0; at < text.length; at++) this.bytes[this.length++] = text.charCodeAt(at);
    return this;
  }

  open(): this {
    this.bytes[this.length++] = OPEN;
    return this;
  }

  add(value: number): this {
    if (value < 0 || value > 9) this.digits(value);
    else this.bytes[this.length++] = ZERO + value;
    this.bytes[this.length++] = COMMA;
    return this;
  }

  close(bracket: "]" | "}" = "]"): this {
    if (this.bytes[this.length - 1] === COMMA) this.length--;
    this.bytes[this.length++] = bracket.charCodeAt(0);
    this.bytes[this.length++] = COMMA;
    return this;
  }

  /** Returns the value that was written, and starts again. */
  take(): string {
    const text = decoder.decode(this.bytes.subarray(0, this.length - 1));
    this.length = 0;
    return text;
  }

  private digits(value: number): void {
    if (value < 0) this.bytes[this.length++] = MINUS;
    const size = Math.abs(value);
    if (size > 9) this.digits(Math.floor(size / 10));
    this.bytes[this.length++] = ZERO + (size % 10);
  }
}
