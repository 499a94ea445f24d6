import { levelOf, typeOf } from "../cards/cards.ts";
import { DECK_SIZE } from "../cards/deck.ts";
import { type Camp, type Level, SALAMANDER_SHIELD, type UnitRef } from "../cards/names.ts";
import { BARRACK_CELLS, type Holder, type Pos, xOf, yOf } from "../engine/board.ts";
import { CAN_ATTACK, CAN_MOVE, HOLY_SHIELD, type State } from "../engine/state.ts";
import { firstSlot, type Slot } from "../engine/state-header.ts";
import { ListWriter } from "./list-writer.ts";

/** 0 or 1. */
type Bit = number;

export type WireUnit = [
  id: number,
  camp: Camp,
  type: number,
  cost: number,
  atk: number,
  maxHp: number,
  hp: number,
  atkRange: [min: number, max: number],
  maxMove: number,
  coolDown: number,
  pos: Pos,
  level: Level,
  flying: Bit,
  atkFlying: Bit,
  agility: Bit,
  holyShield: Bit,
  canAtk: Bit,
  canMove: Bit,
];
export type WireArtifact = [
  id: number,
  name: number,
  cost: number,
  maxCoolDown: number,
  coolDown: number,
  state: number,
  targetType: number,
  lastUsedPos: Pos,
];
export type WireSlots = [type: number, freeCount: number, coolDowns: number[]];
export type WirePlayer = [
  artifacts: WireArtifact[],
  mana: number,
  maxMana: number,
  slots: WireSlots[],
  newIds: number[],
];

/** What the mover is sent. */
export interface StateMessage {
  map: { units: WireUnit[]; barracks: Holder[]; miracles: [number, number] };
  players: [WirePlayer, WirePlayer];
  round: number;
  camp: Camp;
}

/** Each operation needs several messages, and JSON.stringify took a quarter of a short game. */
const out = new ListWriter();

function writeUnit(state: State, unit: UnitRef): void {
  const { cards } = state;
  const kind = state.kind(unit);
  const cell = state.cell(unit);
  out.open().add(state.id(unit)).add(state.camp(unit)).add(typeOf(kind)).add(cards.cost[kind]);
  out.add(state.atk(unit)).add(state.maxHp(unit)).add(state.hp(unit));
  out.open().add(cards.minRange[kind]).add(cards.maxRange[kind]).close();
  out.add(cards.maxMove[kind]).add(cards.coolDown[kind]);
  out
    .open()
    .add(xOf(cell))
    .add(yOf(cell))
    .add(0 - xOf(cell) - yOf(cell))
    .close();
  out.add(levelOf(kind)).add(cards.flying[kind]).add(cards.atkFlying[kind]).add(cards.agility[kind]);
  out.add(state.has(unit, HOLY_SHIELD) ? 1 : 0).add(state.has(unit, CAN_ATTACK) ? 1 : 0);
  out.add(state.has(unit, CAN_MOVE) ? 1 : 0).close();
}

function writeSlots(state: State, slot: Slot): void {
  out.open().add(state.slotType(slot)).add(state.freeCount(slot)).open();
  for (let index = 0; index < state.coolingCount; index++) {
    if (state.coolingSlot(index) === slot) out.add(state.coolingTurns(index));
  }
  out.close().close();
}

function writeArtifact(state: State, camp: Camp): void {
  const { artifactCost, artifactCoolDown } = state.cards;
  const code = state.artifact(camp);
  out.open().add(camp).add(code).add(artifactCost[code]).add(artifactCoolDown[code]);
  out.add(state.artifactCoolDown(camp)).add(state.artifactState(camp));
  out.add(code === SALAMANDER_SHIELD ? 1 : 0).open();
  for (const part of state.lastUsedPos(camp)) out.add(part);
  out.close().close();
}

function writePlayer(state: State, camp: Camp): void {
  out.open().open();
  writeArtifact(state, camp);
  out.close().add(state.mana(camp)).add(state.maxMana(camp)).open();
  for (let index = 0; index < DECK_SIZE; index++) writeSlots(state, firstSlot(camp) + index);
  out.close().open();
  for (let index = 0; index < state.newCount(camp); index++) out.add(state.firstNewId(camp) + index);
  out.close().close();
}

/** The official text of a StateMessage. */
export function toText(state: State): string {
  out.text('{"map":{"units":').open();
  for (let index = 0; index < state.unitCount; index++) writeUnit(state, state.unit(index));
  out.close().text('"barracks":').open();
  for (let barrack = 0; barrack < BARRACK_CELLS.length; barrack++) out.add(state.holder(barrack));
  out.close().text('"miracles":').open().add(state.miracleHp(0)).add(state.miracleHp(1)).close().close("}");
  out.text('"players":').open();
  writePlayer(state, 0);
  writePlayer(state, 1);
  out.close().text('"round":').add(state.round).text('"camp":').add(state.mover);
  return out.close("}").take();
}

export const toMessage = (state: State): StateMessage => JSON.parse(toText(state));
