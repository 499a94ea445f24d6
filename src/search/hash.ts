/** Keys for states and moves, worked out from their content. */
import { scramble } from "./table.ts";

/** No state nests this deep unless it refers to itself. */
const DEEPEST = 24;
const CIRCULAR = Symbol("circular");
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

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
    const low = Math.imul(this.low ^ word, 0x2c1b3c6d);
    const high = Math.imul(this.high + word + 1, 0x297a2d39);
    this.low = low ^ (low >>> 15);
    this.high = high ^ (high >>> 13) ^ low;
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

const toKey = (low: number, high: number): number =>
  (scramble(high) >>> 11) * 2 ** 32 + (scramble(low) >>> 0);

/** A key for what lies one step beyond `key`. */
export function extendKey(key: number, step: number): number {
  const low = scramble(key | 0) + scramble(step | 0) + 1;
  return toKey(low, scramble((key / 2 ** 32) | 0) + Math.imul(low, 0x2c1b3c6d) + ((step / 2 ** 32) | 0));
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
