/** Keys for states and moves, worked out from their content. */

/** No state nests this deep unless it refers to itself. */
const DEEPEST = 24;
const CIRCULAR = Symbol("circular");
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

// Two lanes of 32 bits. Each step can be undone, so that it loses nothing of what came before.
function mixLow(low: number, word: number): number {
  const mixed = Math.imul(low ^ word, 0x2c1b3c6d);
  return mixed ^ (mixed >>> 15);
}

function mixHigh(high: number, word: number): number {
  const mixed = Math.imul(high + word + 1, 0x297a2d39);
  return mixed ^ (mixed >>> 13);
}

const toKey = (low: number, high: number): number => (high >>> 11) * 2 ** 32 + (low >>> 0);

/** Hashes anything that `structuredClone` copies. */
export class Hasher {
  /** About how much memory the last value takes. */
  bytes = 0;
  private low = 0;
  private high = 0;
  /** Numbers the objects that were met. It is slow, so it is only made for a game that has a circular state. */
  private met: Map<object, number> | undefined;

  /** A safe integer. */
  hash(value: unknown): number {
    this.low = this.high = this.bytes = 0;
    this.met?.clear();
    try {
      this.add(value, 0);
    } catch (error) {
      if (error !== CIRCULAR) throw error;
      this.met = new Map();
      return this.hash(value);
    }
    return toKey(this.low, this.high);
  }

  private addWord(word: number): void {
    this.low = mixLow(this.low, word);
    this.high = mixHigh(this.high, word) ^ this.low;
  }

  private addNumber(value: number): void {
    if ((value | 0) !== value) {
      double[0] = value;
      this.addWord(halves[0]);
      this.addWord(halves[1]);
    } else this.addWord(value);
  }

  private addText(text: string): void {
    for (let index = 0; index < text.length; index++) this.addWord(text.charCodeAt(index));
    this.addWord(~text.length);
  }

  private add(value: unknown, depth: number): void {
    this.bytes += 8;
    if (typeof value === "number") this.addNumber(value);
    else if (typeof value === "string") this.addText(value);
    else if (typeof value === "boolean") this.addWord(value ? 0x3b9aca07 : 0x3b9aca09);
    else if (typeof value === "bigint") this.addText(value.toString(32));
    else if (typeof value === "object" && value !== null) this.addObject(value, depth + 1);
    else this.addWord(value === null ? 0x3b9aca15 : 0x3b9aca21);
  }

  private addObject(value: object, depth: number): void {
    const { met } = this;
    if (met?.has(value)) {
      this.addWord(met.get(value) as number);
      return;
    }
    if (met) met.set(value, met.size);
    else if (depth > DEEPEST) throw CIRCULAR;
    this.bytes += 48;
    if (Array.isArray(value))
      for (let index = 0; index < value.length; index++) this.add(value[index], depth);
    else if (value instanceof DataView)
      this.addItems(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    else if (ArrayBuffer.isView(value)) this.addItems(value as Uint8Array);
    else if (value instanceof ArrayBuffer) this.addItems(new Uint8Array(value));
    else if (value instanceof Map || value instanceof Set) for (const item of value) this.add(item, depth);
    else if (value instanceof Date) this.addNumber(value.getTime());
    else
      for (const name in value) {
        this.addText(name);
        this.add(value[name as keyof object], depth);
      }
    this.addWord(0x3b9aca57);
  }

  private addItems(items: Uint8Array | BigInt64Array): void {
    this.bytes += 150 + items.byteLength;
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (typeof item === "number") this.addNumber(item);
      else this.addText(item.toString(32));
    }
  }
}

/** A key for what lies one step beyond `key`. Both are safe integers, and all their bits count. */
export function extendKey(key: number, step: number): number {
  let low = 0;
  let high = 0;
  for (let part = 0; part < 5; part++) {
    const whole = part < 2 ? key : part < 4 ? step : 0;
    const word = (part % 2 === 0 ? whole : Math.floor(whole / 2 ** 32)) | 0;
    low = mixLow(low, word);
    high = mixHigh(high, word) ^ low;
  }
  return toKey(low, high);
}

/** A quick and rough key for a move. Two moves with one key only share what is learnt about them. */
export function roughKey(move: unknown): number {
  if (typeof move === "number") return (move | 0) === move ? move : (move * 4099) | 0;
  let key = 7;
  if (typeof move === "string") {
    for (let index = 0; index < move.length; index++)
      key = (Math.imul(key, 131) + move.charCodeAt(index)) | 0;
  } else if (Array.isArray(move)) {
    for (let index = 0; index < move.length; index++)
      key = (Math.imul(key, 1021) + roughKey(move[index])) | 0;
  } else if (typeof move === "object" && move !== null) {
    for (const name in move)
      key = (Math.imul(key + name.charCodeAt(0), 1021) + roughKey(move[name as keyof object])) | 0;
  } else if (move) key = 8;
  return key;
}

/** Whether two JSON values are equal, in whatever order their fields were written. */
export function isSameMove(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  for (const name in a) if (!isSameMove(a[name as keyof object], b[name as keyof object])) return false;
  for (const name in b) if (!(name in a) && b[name as keyof object] !== undefined) return false;
  return true;
}
