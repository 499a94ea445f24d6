import { MAX_UNITS } from "../cards/card-data.ts";
import { type Cards, type Kind, typeOf } from "../cards/cards.ts";
import { type Camp, PRIEST, type UnitId, type UnitRef } from "../cards/names.ts";
import { AuraLists } from "./aura-lists.ts";
import {
  BARRACK_CELLS,
  bitOf,
  type Cell,
  distance,
  FIRST_ROW,
  GROUND,
  LAST_ROW,
  type Layer,
  rowOf,
} from "./board.ts";
import type { EventSink } from "./events.ts";
import { HEADER_WORDS, StateHeader } from "./state-header.ts";

export const NO_UNIT: UnitRef = 0;
/** The length of a table with one entry for each UnitRef. */
export const UNIT_REF_COUNT = 1024;

export const MAX_ARMY = MAX_UNITS / 2;

export const CAN_ATTACK = 2;
export const CAN_MOVE = 4;
export const HOLY_SHIELD = 8;
/** Shifted left by the camp whose SalamanderShield it is. */
export const WEARS_SHIELD = 16;
export const WEARS_ANY_SHIELD = 48;
/** On a Priest whose list still holds somebody out of range. */
export const AURA_LINGERS = 64;
const CAMP_FLAG = 1;

// 32-bit words, after the header: the cells that each camp occupies in each layer, with an empty row on either side.
const BOARDS = HEADER_WORDS;
const BOARD_ROWS = LAST_ROW - FIRST_ROW + 3;
/** For each camp, a bit for each of its places that a unit has. */
const TAKEN_PLACES = BOARDS + 4 * BOARD_ROWS;

// 16-bit fields, in the same buffer after the words. A field of a camp has two entries.
const UNIT_COUNT = 2 * (TAKEN_PLACES + 2);
const ARMY_SIZE = UNIT_COUNT + 1;
const PRIEST_COUNT = ARMY_SIZE + 2;
const ANY_HOLY_LIGHTS = PRIEST_COUNT + 1;
const ORDER = ANY_HOLY_LIGHTS + 1;
// The same units again by camp, and the Priests: a loop that skips nobody has no branch to mispredict.
const ARMIES = ORDER + MAX_UNITS;
const PRIESTS = ARMIES + MAX_UNITS;
const UNIT_SIZE = 8;
const UNITS = Math.ceil((PRIESTS + MAX_UNITS) / UNIT_SIZE) * UNIT_SIZE;

// The fields of a unit.
const ID = 0;
const KIND = 1;
const CELL = 2;
const ATK = 3;
const HP = 4;
const MAX_HP = 5;
const FLAGS = 6;
const HOLY_LIGHTS = 7;

/** A bit that no other unit of the same camp has. */
export const armyBit = (unit: UnitRef): number => 1 << (unit >> 4);

const BARRACK_ROWS = Int32Array.from(BARRACK_CELLS, rowOf);
const BARRACK_BITS = Int32Array.from(BARRACK_CELLS, bitOf);
const FIRST_BOARD_WORD = BOARDS + 1 - FIRST_ROW;
const boardWord = (camp: number, layer: number, row: number): number =>
  (2 * camp + layer) * BOARD_ROWS + row + FIRST_BOARD_WORD;

/** A whole position in one flat buffer of about 1.5 KB. It holds no rules: see `apply` and `listActions`. */
export class State extends StateHeader {
  readonly cards: Cards;
  readonly auras = new AuraLists();
  /** Hears what happens in this state. Copies do not inherit it. */
  sink: EventSink | undefined = undefined;
  /** Changes whenever a unit comes, goes or moves, so that what was worked out from the board can be kept. */
  boardVersion = 0;

  constructor(cards: Cards) {
    super(UNITS + cards.maxUnits * UNIT_SIZE);
    this.cards = cards;
  }

  /** Overwrites this state with one that has the same cards. Far cheaper than `clone`. */
  copyFrom(other: State): this {
    this.fields.set(other.fields);
    this.auras.copyFrom(other.auras);
    this.touchBoard();
    return this;
  }

  clone(): State {
    return new State(this.cards).copyFrom(this);
  }

  get unitCount(): number {
    return this.fields[UNIT_COUNT];
  }
  get priestCount(): number {
    return this.fields[PRIEST_COUNT];
  }
  priest(index: number): UnitRef {
    return this.fields[PRIESTS + index];
  }
  armySize(camp: Camp): number {
    return this.fields[ARMY_SIZE + camp];
  }
  /** The units of one camp, oldest first. */
  armyUnit(camp: Camp, index: number): UnitRef {
    return this.fields[ARMIES + camp * MAX_ARMY + index];
  }
  /** Writes a camp's units within `range` of a cell to `out`, oldest first, and returns their count. */
  listWithin(camp: Camp, cell: Cell, range: number, out: Int32Array): number {
    const { fields } = this;
    let count = 0;
    for (let at = ARMIES + camp * MAX_ARMY, end = at + fields[ARMY_SIZE + camp]; at < end; at++) {
      const unit = fields[at];
      out[count] = unit;
      // Adds 1 if it is in range, without a branch, which would be mispredicted too often.
      count += (distance(cell, fields[unit + CELL]) - range - 1) >>> 31;
    }
    return count;
  }
  /** Only a bug in the official logic can leave a camp without room. */
  hasRoom(camp: Camp): boolean {
    return 2 * this.armySize(camp) < this.cards.maxUnits;
  }
  /** The units of both camps, oldest first. */
  unit(index: number): UnitRef {
    return this.fields[ORDER + index];
  }
  /** The same as an array, for code that is not in a hurry. */
  units(): UnitRef[] {
    return Array.from({ length: this.unitCount }, (_, index) => this.unit(index));
  }
  findUnit(id: UnitId): UnitRef {
    for (let index = 0; index < this.unitCount; index++) {
      if (this.id(this.unit(index)) === id) return this.unit(index);
    }
    return NO_UNIT;
  }

  isAlive(unit: UnitRef): boolean {
    return unit >= UNITS && (unit & (UNIT_SIZE - 1)) === 0 && this.fields[unit + HP] > 0;
  }
  id(unit: UnitRef): UnitId {
    return this.fields[unit + ID];
  }
  kind(unit: UnitRef): Kind {
    return this.fields[unit + KIND];
  }
  isPriest(unit: UnitRef): boolean {
    return typeOf(this.kind(unit)) === PRIEST;
  }
  camp(unit: UnitRef): Camp {
    return (this.fields[unit + FLAGS] & CAMP_FLAG) as Camp;
  }
  cell(unit: UnitRef): Cell {
    return this.fields[unit + CELL];
  }
  layer(unit: UnitRef): Layer {
    return this.cards.flying[this.kind(unit)] as Layer;
  }
  atk(unit: UnitRef): number {
    return this.fields[unit + ATK];
  }
  addAtk(unit: UnitRef, change: number): void {
    this.fields[unit + ATK] += change;
  }
  hp(unit: UnitRef): number {
    return this.fields[unit + HP];
  }
  setHp(unit: UnitRef, hp: number): void {
    this.fields[unit + HP] = hp;
  }
  maxHp(unit: UnitRef): number {
    return this.fields[unit + MAX_HP];
  }
  setMaxHp(unit: UnitRef, hp: number): void {
    this.fields[unit + MAX_HP] = hp;
  }
  /** Whether the unit has any of the flags. */
  has(unit: UnitRef, flags: number): boolean {
    return (this.fields[unit + FLAGS] & flags) !== 0;
  }
  grant(unit: UnitRef, flags: number): void {
    this.fields[unit + FLAGS] |= flags;
  }
  revoke(unit: UnitRef, flags: number): void {
    this.fields[unit + FLAGS] &= ~flags;
  }
  /** Bit n stands for a HolyLight buff that lasts n + 1 more turn ends. */
  holyLights(unit: UnitRef): number {
    return this.fields[unit + HOLY_LIGHTS];
  }
  setHolyLights(unit: UnitRef, bits: number): void {
    this.fields[unit + HOLY_LIGHTS] = bits;
    this.fields[ANY_HOLY_LIGHTS] |= bits;
  }
  /** Whether any HolyLight buff was set since the last call. Most turn ends can then skip them. */
  takeHolyLightFlag(): boolean {
    const any = this.fields[ANY_HOLY_LIGHTS] !== 0;
    this.fields[ANY_HOLY_LIGHTS] = 0;
    return any;
  }

  /** The cells of a row, as in a CellSet, where a camp has units in a layer. */
  occupiedRow(camp: Camp, layer: Layer, row: number): number {
    return this.words[boardWord(camp, layer, row)];
  }
  /** Whether a camp has a unit there. The cell must be in the map. */
  occupies(camp: Camp, layer: Layer, cell: Cell): boolean {
    return (this.occupiedRow(camp, layer, rowOf(cell)) & bitOf(cell)) !== 0;
  }
  isOccupied(layer: Layer, cell: Cell): boolean {
    const row = rowOf(cell);
    return ((this.occupiedRow(0, layer, row) | this.occupiedRow(1, layer, row)) & bitOf(cell)) !== 0;
  }

  /** Gives each barrack to the camp that has a ground unit on it. */
  claimBarracks(): void {
    const { words } = this;
    for (let barrack = 0; barrack < BARRACK_ROWS.length; barrack++) {
      const row = BARRACK_ROWS[barrack];
      const bit = BARRACK_BITS[barrack];
      if (words[boardWord(0, GROUND, row)] & bit) this.setHolder(barrack, 0);
      if (words[boardWord(1, GROUND, row)] & bit) this.setHolder(barrack, 1);
    }
  }

  /** Puts a unit with its card's numbers at the end of the list. */
  addUnit(id: UnitId, camp: Camp, kind: Kind, cell: Cell): UnitRef {
    const { fields, cards } = this;
    // The camps' places alternate, which `armyBit` relies on.
    const taken = this.words[TAKEN_PLACES + camp];
    const firstFree = ~taken & (taken + 1);
    const unit = UNITS + (2 * (31 - Math.clz32(firstFree)) + camp) * UNIT_SIZE;
    this.words[TAKEN_PLACES + camp] = taken | firstFree;
    fields[unit + ID] = id;
    fields[unit + KIND] = kind;
    fields[unit + CELL] = cell;
    fields[unit + ATK] = cards.atk[kind];
    fields[unit + HP] = cards.hp[kind];
    fields[unit + MAX_HP] = cards.hp[kind];
    fields[unit + FLAGS] = camp | (cards.holyShield[kind] * HOLY_SHIELD);
    fields[unit + HOLY_LIGHTS] = 0;
    this.list(unit);
    this.toggleOccupied(camp, cards.flying[kind], cell);
    return unit;
  }

  relocate(unit: UnitRef, cell: Cell): void {
    const camp = this.camp(unit);
    const layer = this.layer(unit);
    const from = this.cell(unit);
    const { words } = this;
    const board = boardWord(camp, layer, 0);
    this.fields[unit + CELL] = cell;
    words[board + rowOf(from)] ^= bitOf(from);
    words[board + rowOf(cell)] ^= bitOf(cell);
    this.touchBoard();
  }

  /** Takes a unit off the board. Those after it move up in each list. */
  removeUnit(unit: UnitRef): void {
    const camp = this.camp(unit);
    this.unlist(unit, ORDER, UNIT_COUNT);
    this.unlist(unit, ARMIES + camp * MAX_ARMY, ARMY_SIZE + camp);
    if (this.isPriest(unit)) this.unlist(unit, PRIESTS, PRIEST_COUNT);
    this.toggleOccupied(camp, this.layer(unit), this.cell(unit));
    this.words[TAKEN_PLACES + camp] ^= 1 << ((unit - UNITS) >> 4);
    this.fields[unit + HP] = 0;
  }

  private list(unit: UnitRef): void {
    const { fields } = this;
    const camp = this.camp(unit);
    fields[ORDER + fields[UNIT_COUNT]++] = unit;
    fields[ARMIES + camp * MAX_ARMY + fields[ARMY_SIZE + camp]++] = unit;
    if (this.isPriest(unit)) fields[PRIESTS + fields[PRIEST_COUNT]++] = unit;
  }

  private unlist(unit: UnitRef, list: number, countField: number): void {
    const { fields } = this;
    let at = list + --fields[countField];
    for (let moved = fields[at]; moved !== unit; ) {
      const earlier = fields[--at];
      fields[at] = moved;
      moved = earlier;
    }
  }

  private touchBoard(): void {
    this.boardVersion = (this.boardVersion + 1) | 0;
  }

  private toggleOccupied(camp: Camp, layer: number, cell: Cell): void {
    this.words[boardWord(camp, layer, rowOf(cell))] ^= bitOf(cell);
    this.touchBoard();
  }
}
