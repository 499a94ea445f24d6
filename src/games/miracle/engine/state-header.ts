import { MAX_UNITS } from "../cards/card-data.ts";
import { DECK_SIZE } from "../cards/deck.ts";
import type { Camp, CreatureCode, UnitId } from "../cards/names.ts";
import type { Holder, Pos } from "./board.ts";

/** Numbers a creature of a camp's deck, from 0 to 5. */
export type Slot = number;
export const firstSlot = (camp: Camp): Slot => camp * DECK_SIZE;

export const campOfSlot = (slot: Slot): Camp => ((DECK_SIZE - 1 - slot) >>> 31) as Camp;

// 32-bit words: where each camp last aimed its artifact.
const LAST_USED = 0;

// 16-bit fields, in the same buffer after the words. A field of a camp has two entries.
const ROUND = 2 * (LAST_USED + 6);
const NEXT_ID = ROUND + 1;
const COOLING_COUNT = NEXT_ID + 1;
const MIRACLE_HP = COOLING_COUNT + 1;
const KILLS = MIRACLE_HP + 2;
const MANA = KILLS + 2;
const MAX_MANA = MANA + 2;
const ARTIFACT = MAX_MANA + 2;
const ARTIFACT_STATE = ARTIFACT + 2;
const ARTIFACT_COOL_DOWN = ARTIFACT_STATE + 2;
const FIRST_NEW_ID = ARTIFACT_COOL_DOWN + 2;
const NEW_COUNT = FIRST_NEW_ID + 2;
const HOLDERS = NEW_COUNT + 2;
const SLOT_TYPES = HOLDERS + 4;
const FREE_SLOTS = SLOT_TYPES + 2 * DECK_SIZE;
const COOLING = FREE_SLOTS + 2 * DECK_SIZE;
/** How much of the buffer the header takes. */
export const HEADER_WORDS = Math.ceil((COOLING + MAX_UNITS) / 2);

const SLOT_BITS = 3;

/** States share buffers, since a new buffer costs far more than copying a state into it. */
const STATES_IN_A_BLOCK = 8;
const block = { buffer: new ArrayBuffer(0), used: 0 };

/** The part of a State that is not on the board: the round, and each camp's score, mana, artifact and slots. */
export abstract class StateHeader {
  // Declared only, so that the arrays are the first values that these ever hold, which V8 then relies on.
  declare protected readonly fields: Int16Array;
  declare protected readonly words: Int32Array;

  constructor(fieldCount: number) {
    const bytes = fieldCount * Int16Array.BYTES_PER_ELEMENT;
    if (block.used + bytes > block.buffer.byteLength) {
      block.buffer = new ArrayBuffer(STATES_IN_A_BLOCK * bytes);
      block.used = 0;
    }
    this.fields = new Int16Array(block.buffer, block.used, fieldCount);
    this.words = new Int32Array(block.buffer, block.used, fieldCount / 2);
    block.used += bytes;
  }

  get round(): number {
    return this.fields[ROUND];
  }
  set round(round: number) {
    this.fields[ROUND] = round;
  }
  get mover(): Camp {
    return (this.fields[ROUND] & 1) as Camp;
  }
  get nextId(): UnitId {
    return this.fields[NEXT_ID];
  }
  set nextId(id: UnitId) {
    this.fields[NEXT_ID] = id;
  }

  miracleHp(camp: Camp): number {
    return this.fields[MIRACLE_HP + camp];
  }
  setMiracleHp(camp: Camp, hp: number): void {
    this.fields[MIRACLE_HP + camp] = hp;
  }
  /** The levels of the enemy units that have died, added up. */
  kills(camp: Camp): number {
    return this.fields[KILLS + camp];
  }
  setKills(camp: Camp, kills: number): void {
    this.fields[KILLS + camp] = kills;
  }
  mana(camp: Camp): number {
    return this.fields[MANA + camp];
  }
  setMana(camp: Camp, mana: number): void {
    this.fields[MANA + camp] = mana;
  }
  maxMana(camp: Camp): number {
    return this.fields[MAX_MANA + camp];
  }
  setMaxMana(camp: Camp, mana: number): void {
    this.fields[MAX_MANA + camp] = mana;
  }
  holder(barrack: number): Holder {
    return this.fields[HOLDERS + barrack] as Holder;
  }
  setHolder(barrack: number, holder: Holder): void {
    this.fields[HOLDERS + barrack] = holder;
  }

  /** The artifact's wire code. */
  artifact(camp: Camp): number {
    return this.fields[ARTIFACT + camp];
  }
  setArtifact(camp: Camp, code: number): void {
    this.fields[ARTIFACT + camp] = code;
  }
  artifactState(camp: Camp): number {
    return this.fields[ARTIFACT_STATE + camp];
  }
  artifactCoolDown(camp: Camp): number {
    return this.fields[ARTIFACT_COOL_DOWN + camp];
  }
  setArtifactState(camp: Camp, state: number, coolDown: number): void {
    this.fields[ARTIFACT_STATE + camp] = state;
    this.fields[ARTIFACT_COOL_DOWN + camp] = coolDown;
  }
  lastUsedPos(camp: Camp): Pos {
    const at = LAST_USED + 3 * camp;
    return [this.words[at], this.words[at + 1], this.words[at + 2]];
  }
  setLastUsedPos(camp: Camp, x: number, y: number, z: number): void {
    const at = LAST_USED + 3 * camp;
    this.words[at] = x;
    this.words[at + 1] = y;
    this.words[at + 2] = z;
  }

  /** The units of a camp's latest turn have consecutive ids, from this one on. */
  firstNewId(camp: Camp): UnitId {
    return this.fields[FIRST_NEW_ID + camp];
  }
  newCount(camp: Camp): number {
    return this.fields[NEW_COUNT + camp];
  }
  setNewUnits(camp: Camp, firstId: UnitId, count: number): void {
    this.fields[FIRST_NEW_ID + camp] = firstId;
    this.fields[NEW_COUNT + camp] = count;
  }

  slotType(slot: Slot): CreatureCode {
    return this.fields[SLOT_TYPES + slot];
  }
  setSlotType(slot: Slot, type: CreatureCode): void {
    this.fields[SLOT_TYPES + slot] = type;
  }
  freeCount(slot: Slot): number {
    return this.fields[FREE_SLOTS + slot];
  }
  addFree(slot: Slot, change: number): void {
    this.fields[FREE_SLOTS + slot] += change;
  }
  /** -1 if the creature is not in the camp's deck. */
  findSlot(camp: Camp, type: CreatureCode): Slot {
    for (let slot = firstSlot(camp); slot < firstSlot(camp) + DECK_SIZE; slot++) {
      if (this.slotType(slot) === type) return slot;
    }
    return -1;
  }

  /** The dead that are waiting to free their slot, of both camps, oldest first. */
  get coolingCount(): number {
    return this.fields[COOLING_COUNT];
  }
  coolingSlot(index: number): Slot {
    return this.fields[COOLING + index] & ((1 << SLOT_BITS) - 1);
  }
  coolingTurns(index: number): number {
    return this.fields[COOLING + index] >> SLOT_BITS;
  }
  /** Empties the list, but leaves its entries readable so that it can be refilled in place. */
  restartCooling(): void {
    this.fields[COOLING_COUNT] = 0;
  }
  addCooling(slot: Slot, turns: number): void {
    if (this.coolingCount < MAX_UNITS)
      this.fields[COOLING + this.fields[COOLING_COUNT]++] = (turns << SLOT_BITS) | slot;
  }
}
