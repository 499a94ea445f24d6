import type { Cell } from "./board.ts";
import type { UnitRef } from "./state.ts";

// An entry is the Priest and a living member, or the Priest and the cell where a member died.
const MEMBER_MASK = 0x7ff;
const DEAD = 0x800;
const PRIEST_SHIFT = 12;

/**
 * The units that each Priest has buffed, oldest first, all in one list. It lies outside the state's buffer and
 * grows on demand, because the dead stay on it without bound while most positions have no entry at all.
 */
export class AuraLists {
  count = 0;
  private entries: number[] = [];
  private ids: number[] = [];

  copyFrom(other: AuraLists): void {
    const { entries, ids } = this;
    for (let index = 0; index < other.count; index++) {
      entries[index] = other.entries[index];
      ids[index] = other.ids[index];
    }
    this.count = other.count;
  }

  add(priest: UnitRef, member: UnitRef, id: number): void {
    this.entries[this.count] = (priest << PRIEST_SHIFT) | member;
    this.ids[this.count++] = id;
  }

  priest(index: number): UnitRef {
    return this.entries[index] >> PRIEST_SHIFT;
  }
  id(index: number): number {
    return this.ids[index];
  }
  isDead(index: number): boolean {
    return (this.entries[index] & DEAD) !== 0;
  }
  /** Of a living member. */
  member(index: number): UnitRef {
    return this.entries[index] & MEMBER_MASK;
  }
  /** Of a dead member. */
  grave(index: number): Cell {
    return this.entries[index] & MEMBER_MASK;
  }

  markDead(member: UnitRef, cell: Cell): void {
    const { entries } = this;
    for (let index = 0; index < this.count; index++) {
      if ((entries[index] & (DEAD | MEMBER_MASK)) === member) entries[index] += DEAD + cell - member;
    }
  }

  remove(index: number): void {
    const { entries, ids } = this;
    this.count--;
    for (let at = index; at < this.count; at++) {
      entries[at] = entries[at + 1];
      ids[at] = ids[at + 1];
    }
  }
}
