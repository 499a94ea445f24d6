/** What a stored score says of the true one. Both bits together mean that it is exact. */
export const AT_LEAST = 1;
export const AT_MOST = 2;
/** The score rests on an evaluation, so a deeper search may change it. */
export const ESTIMATED = 4;

export const NOT_FOUND = -1;

// A slot is 24 bytes, seen as 3 doubles (key, score) and as 6 integers (move, then depth and flags).
const DOUBLES = 3;
const INTEGERS = 6;
const SLOT_BYTES = 24;
const FIRST_SLOTS = 256;

/**
 * The transposition table. It starts small and doubles up to its bound, so that a short search does not
 * pay for clearing megabytes. Each key has a pair of slots, of which the shallower is replaced.
 */
export class Table {
  private doubles = new Float64Array(FIRST_SLOTS * DOUBLES);
  private integers = new Int32Array(this.doubles.buffer);
  private slots = FIRST_SLOTS;
  private used = 0;
  private readonly maxSlots: number;

  constructor(megabytes: number) {
    this.maxSlots = (megabytes * 2 ** 20) / SLOT_BYTES;
  }

  find(key: number): number {
    const slot = this.firstSlot(key);
    if (this.holds(slot, key)) return slot;
    return this.holds(slot + 1, key) ? slot + 1 : NOT_FOUND;
  }

  score(slot: number): number {
    return this.doubles[slot * DOUBLES + 1];
  }

  /** The best move's place in the state's list. A place, unlike a move, stays legal if two keys collide. */
  moveIndex(slot: number): number {
    return this.integers[slot * INTEGERS + 4];
  }

  /** 0 in an empty slot. */
  depth(slot: number): number {
    return this.integers[slot * INTEGERS + 5] >> 8;
  }

  flags(slot: number): number {
    return this.integers[slot * INTEGERS + 5] & 0xff;
  }

  store(key: number, score: number, moveIndex: number, depth: number, flags: number): void {
    if (this.used * 2 > this.slots && this.slots * 2 <= this.maxSlots) this.grow();
    let slot = this.find(key);
    if (slot === NOT_FOUND) {
      slot = this.firstSlot(key);
      if (this.depth(slot + 1) < this.depth(slot)) slot++;
      if (this.depth(slot) === 0) this.used++;
    }
    this.doubles[slot * DOUBLES] = key;
    this.doubles[slot * DOUBLES + 1] = score;
    this.integers[slot * INTEGERS + 4] = moveIndex;
    this.integers[slot * INTEGERS + 5] = (depth << 8) | flags;
  }

  private key(slot: number): number {
    return this.doubles[slot * DOUBLES];
  }

  private holds(slot: number, key: number): boolean {
    return this.key(slot) === key && this.depth(slot) > 0;
  }

  private firstSlot(key: number): number {
    return scramble((key | 0) ^ scramble((key / 2 ** 32) | 0)) & (this.slots - 2);
  }

  private grow(): void {
    const { doubles, integers, slots } = this;
    this.slots *= 2;
    this.doubles = new Float64Array(this.slots * DOUBLES);
    this.integers = new Int32Array(this.doubles.buffer);
    // A pair splits into two pairs, so every entry finds room.
    for (let from = 0; from < slots; from++) {
      let to = this.firstSlot(doubles[from * DOUBLES]);
      if (integers[from * INTEGERS + 5] === 0) continue;
      if (this.depth(to) > 0) to++;
      for (let i = 0; i < INTEGERS; i++) this.integers[to * INTEGERS + i] = integers[from * INTEGERS + i];
    }
  }
}

/** Spreads similar numbers apart, so that a game's hash need only be unique, not random. */
export function scramble(value: number): number {
  const mixed = Math.imul(value ^ (value >>> 16), 0x45d9f3b);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) ^ (mixed >>> 16);
}
