import type { UnitId, UnitRef } from "../cards/names.ts";
import type { Cell } from "./board.ts";

/** A Priest, a member's id, and either the living member or the cell where it died. */
export type AuraEntry = number;

const MEMBER_MASK = 0x7ff;
const DEAD = 0x800;
// A UnitRef is a multiple of 8 below 1024, so it takes 7 bits.
const PRIEST_SHIFT = 9;
const PRIEST_MASK = 0x3f8;
const ID_SHIFT = 19;

export const auraEntry = (priest: UnitRef, member: UnitRef, id: UnitId): AuraEntry =>
  (id << ID_SHIFT) | (priest << PRIEST_SHIFT) | member;
export const priestOf = (entry: AuraEntry): UnitRef => (entry >> PRIEST_SHIFT) & PRIEST_MASK;
export const memberIdOf = (entry: AuraEntry): UnitId => entry >>> ID_SHIFT;
export const isDead = (entry: AuraEntry): boolean => (entry & DEAD) !== 0;
/** The member while it lives, and after that the cell where it died. */
export const memberOf = (entry: AuraEntry): number => entry & MEMBER_MASK;
export const diedAt = (entry: AuraEntry, cell: Cell): AuraEntry => (entry & ~MEMBER_MASK) | DEAD | cell;

/**
 * The units that each Priest has buffed, oldest first, all in one list. It lies outside the state's buffer and
 * grows on demand, because the dead stay on it without bound while most positions have few entries.
 */
export class AuraLists {
  count = 0;
  entries = new Int32Array(16);

  copyFrom({ entries: source, count }: AuraLists): void {
    if (this.entries.length < count) this.entries = new Int32Array(source.length);
    const { entries } = this;
    for (let index = 0; index < count; index++) entries[index] = source[index];
    this.count = count;
  }

  add(entry: AuraEntry): void {
    if (this.count === this.entries.length) this.grow();
    this.entries[this.count++] = entry;
  }

  markDead(member: UnitRef, cell: Cell): void {
    const { entries, count } = this;
    for (let index = 0; index < count; index++) {
      if ((entries[index] & (DEAD | MEMBER_MASK)) === member) entries[index] = diedAt(entries[index], cell);
    }
  }

  private grow(): void {
    const larger = new Int32Array(2 * this.count);
    larger.set(this.entries);
    this.entries = larger;
  }
}
