import type { Marks } from "./features.ts";
import { Block, type Layout } from "./layout.ts";

export const MAX_ENTRIES = 2 ** 16;
export const MAX_GROUPS = 1024;
/** In place of a pool, as in the kernel. */
const HEAD = 255;

/** What the kernel reads: rows to add up, each with an amount, in groups. Features write to it. */
export class Input implements Marks {
  /** Each entry is a row and then its amount, which is a float. */
  readonly words: Int32Array;
  private readonly floats: Float32Array;
  private count = 0;
  private groups = 0;
  /** The entry that begins the open group, or -1. */
  private header = -1;
  /** The feature that is being asked, and its first row for the side in question. */
  private block = new Block("", [], 0);
  private firstRow = 0;
  /** If not 0, each mark also marks the row that is this far on. */
  private twin = 0;

  constructor(
    private readonly layout: Layout,
    buffer: ArrayBuffer,
    address: number,
  ) {
    this.words = new Int32Array(buffer, address, 2 * MAX_ENTRIES);
    this.floats = new Float32Array(buffer, address, 2 * MAX_ENTRIES);
  }

  clear(): void {
    this.count = 0;
    this.groups = 0;
    this.header = -1;
  }

  /** Closes the open group, and returns the number of entries. */
  finish(): number {
    if (this.header >= 0) this.words[2 * this.header] |= (this.count - this.header - 1) << 8;
    this.header = -1;
    return this.count;
  }

  /** Begins a group that has no rows yet. `scale` is its weight in the pool. */
  beginGroup(pool: number, scale: number): void {
    if (++this.groups > MAX_GROUPS)
      throw new RangeError(`A network can see ${MAX_GROUPS - 2} pieces at most.`);
    this.header = this.finish();
    this.push(pool, scale);
  }

  /** Begins a group with the pool's bias. */
  beginAccumulator(pool: number, scale: number): void {
    this.beginGroup(pool, scale);
    this.push(this.layout.poolBiasRows + pool, 1);
  }

  /** Begins the group whose rows go straight to the head. */
  beginHead(): void {
    this.beginGroup(HEAD, 1);
    this.push(this.layout.headBiasRow, 1);
  }

  push(row: number, amount: number): void {
    const at = 2 * this.count++;
    if (at >= 2 * MAX_ENTRIES) throw new RangeError(`The feature ${this.block.name} marks too many cases.`);
    this.words[at] = row;
    this.floats[at + 1] = amount;
  }

  /** Sends the marks that follow to a feature's rows for `side`, and to those for `twinSide` if that is another. */
  select(block: Block, side: number, twinSide = side): Marks {
    this.block = block;
    this.firstRow = block.firstRow + side * block.cases;
    this.twin = (twinSide - side) * block.cases;
    return this;
  }

  mark(a = 0, b = 0, c = 0, d = 0): void {
    this.pushCase(this.rowOf(a, b, c, d), 1);
  }

  add(amount: number, a = 0, b = 0, c = 0): void {
    if (!Number.isFinite(amount)) throw new RangeError(`The feature ${this.block.name} added ${amount}.`);
    const row = this.rowOf(a, b, c, 0);
    if (amount !== 0) this.pushCase(row, amount);
  }

  /** The entries, until the next change. */
  view(): Int32Array {
    return this.words.subarray(0, 2 * this.finish());
  }

  /** Whether `view` would give the same as it once did. */
  equals(earlier: Int32Array | undefined): boolean {
    if (earlier?.length !== 2 * this.finish()) return false;
    for (let at = 0; at < earlier.length; at++) if (this.words[at] !== earlier[at]) return false;
    return true;
  }

  /** Takes what `view` gave. */
  load(words: Int32Array): void {
    this.clear();
    this.words.set(words);
    this.count = words.length / 2;
  }

  private pushCase(row: number, amount: number): void {
    this.push(row, amount);
    if (this.twin !== 0) this.push(row + this.twin, amount);
  }

  private rowOf(a: number, b: number, c: number, d: number): number {
    const { sizeA, sizeB, sizeC, sizeD } = this.block;
    const pair = this.fit(a, sizeA) * sizeB + this.fit(b, sizeB);
    return this.firstRow + (pair * sizeC + this.fit(c, sizeC)) * sizeD + this.fit(d, sizeD);
  }

  private fit(value: number, size: number): number {
    return value >= 0 && value < size ? value | 0 : this.clamp(value, size);
  }

  private clamp(value: number, size: number): number {
    if (size === 1 && value > 0)
      throw new RangeError(`The feature ${this.block.name} marked more numbers than it has sizes.`);
    if (value > 0) return size - 1;
    throw new RangeError(`The feature ${this.block.name} marked ${value}. A mark must be 0 or more.`);
  }
}
