import { levelOf, typeOf } from "../cards/cards.ts";
import { DECK_SIZE } from "../cards/deck.ts";
import { type Camp, type Level, SALAMANDER_SHIELD, type UnitRef } from "../cards/names.ts";
import { BARRACK_CELLS, type Holder, type Pos, posOf } from "../engine/board.ts";
import { firstSlot, type Slot } from "../engine/ledger.ts";
import { CAN_ATTACK, CAN_MOVE, HOLY_SHIELD, type State } from "../engine/state.ts";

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

/** What the mover is sent. `JSON.stringify` of it gives the official text. */
export interface StateMessage {
  map: { units: WireUnit[]; barracks: Holder[]; miracles: [number, number] };
  players: [WirePlayer, WirePlayer];
  round: number;
  camp: Camp;
}

function wireUnit(state: State, unit: UnitRef): WireUnit {
  const { cards } = state;
  const kind = state.kind(unit);
  return [
    state.id(unit),
    state.camp(unit),
    typeOf(kind),
    cards.cost[kind],
    state.atk(unit),
    state.maxHp(unit),
    state.hp(unit),
    [cards.minRange[kind], cards.maxRange[kind]],
    cards.maxMove[kind],
    cards.coolDown[kind],
    posOf(state.cell(unit)),
    levelOf(kind),
    cards.flying[kind],
    cards.atkFlying[kind],
    cards.agility[kind],
    Number(state.has(unit, HOLY_SHIELD)),
    Number(state.has(unit, CAN_ATTACK)),
    Number(state.has(unit, CAN_MOVE)),
  ];
}

function wireSlots(state: State, slot: Slot): WireSlots {
  const coolDowns: number[] = [];
  for (let index = 0; index < state.coolingCount; index++) {
    if (state.coolingSlot(index) === slot) coolDowns.push(state.coolingTurns(index));
  }
  return [state.slotType(slot), state.freeCount(slot), coolDowns];
}

function wirePlayer(state: State, camp: Camp): WirePlayer {
  const code = state.artifact(camp);
  const artifact: WireArtifact = [
    camp,
    code,
    state.cards.artifactCost[code],
    state.cards.artifactCoolDown[code],
    state.artifactCoolDown(camp),
    state.artifactState(camp),
    Number(code === SALAMANDER_SHIELD),
    state.lastUsedPos(camp),
  ];
  const slots: WireSlots[] = [];
  for (let index = 0; index < DECK_SIZE; index++) slots.push(wireSlots(state, firstSlot(camp) + index));
  const newIds: number[] = [];
  for (let index = 0; index < state.newCount(camp); index++) newIds.push(state.firstNewId(camp) + index);
  return [[artifact], state.mana(camp), state.maxMana(camp), slots, newIds];
}

export function toMessage(state: State): StateMessage {
  return {
    map: {
      units: state.units().map((unit) => wireUnit(state, unit)),
      barracks: BARRACK_CELLS.map((_, barrack) => state.holder(barrack)),
      miracles: [state.miracleHp(0), state.miracleHp(1)],
    },
    players: [wirePlayer(state, 0), wirePlayer(state, 1)],
    round: state.round,
    camp: state.mover,
  };
}

export const toText = (state: State): string => JSON.stringify(toMessage(state));
