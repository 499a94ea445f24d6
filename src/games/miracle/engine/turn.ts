import { type Cards, STOCK_CARDS } from "../cards/cards.ts";
import { DECK_SIZE, type Deck } from "../cards/deck.ts";
import {
  ARTIFACT_NAMES,
  CAMPS,
  type Camp,
  COOLING_DOWN,
  CREATURE_NAMES,
  READY,
  type UnitRef,
} from "../cards/names.ts";
import { grantHolyShield } from "./artifacts.ts";
import { BARRACK_CELLS, MIRACLE_HP } from "./board.ts";
import type { EventSink } from "./events.ts";
import { CAN_ATTACK, CAN_MOVE, MAX_ARMY, State, WEARS_ANY_SHIELD } from "./state.ts";
import { campOfSlot, firstSlot } from "./state-header.ts";

// Scratch space: nothing in it outlives a call.
const nearby = new Int32Array(MAX_ARMY);

export const FIRST_UNIT_ID = 3;
export const MANA_LIMIT = 12;

/** The position in which camp 0 makes its first move. */
export function newGame(decks: readonly Deck[], cards: Cards = STOCK_CARDS, sink?: EventSink): State {
  const state = new State(cards);
  state.sink = sink;
  state.nextId = FIRST_UNIT_ID;
  for (let barrack = 0; barrack < BARRACK_CELLS.length; barrack++) state.setHolder(barrack, -1);
  for (const camp of CAMPS) {
    state.setMiracleHp(camp, MIRACLE_HP);
    state.setMaxMana(camp, camp + 1);
    state.setMana(camp, camp + 1);
    state.setArtifact(camp, ARTIFACT_NAMES.indexOf(decks[camp].artifact));
    state.setLastUsedPos(camp, -1, -1, -1);
    decks[camp].creatures.forEach((name, index) => {
      const type = CREATURE_NAMES.indexOf(name);
      state.setSlotType(firstSlot(camp) + index, type);
      state.addFree(firstSlot(camp) + index, cards.slotCount(type, -1));
    });
    sink?.deck(camp, decks[camp]);
  }
  startTurn(state);
  return state;
}

export function endTurn(state: State): void {
  const camp = state.mover;
  state.sink?.turnEnded(camp);
  for (let index = 0, count = state.priestCount; index < count; index++) {
    if (state.camp(state.priest(index)) === camp) healAround(state, state.priest(index));
  }
  if (state.takeHolyLightFlag()) fadeHolyLight(state);
  state.round++;
  startTurn(state);
}

function fadeHolyLight(state: State): void {
  for (let index = 0, count = state.unitCount; index < count; index++) {
    const unit = state.unit(index);
    const lights = state.holyLights(unit);
    if (lights === 0) continue;
    state.setHolyLights(unit, lights >> 1);
    if ((lights & 1) === 0) continue;
    state.addAtk(unit, -state.cards.data.Artifacts.HolyLight.atk_up);
    state.sink?.buffRemoved(state.id(unit), "holyLight");
  }
}

function healAround(state: State, priest: UnitRef): void {
  const amount = state.cards.heal[state.kind(priest)];
  const range = state.cards.healRange[state.kind(priest)];
  const camp = state.camp(priest);
  const cell = state.cell(priest);
  for (let index = 0, count = state.listWithin(camp, cell, range, nearby); index < count; index++) {
    const unit = nearby[index];
    state.setHp(unit, Math.min(state.maxHp(unit), state.hp(unit) + amount));
    state.sink?.healed(state.id(unit), state.id(priest), amount);
  }
}

export function startTurn(state: State): void {
  const { round, mover: camp } = state;
  state.sink?.turnStarted(round, camp);
  for (let index = 0, count = state.armySize(camp); index < count; index++) {
    const unit = state.armyUnit(camp, index);
    if (state.has(unit, WEARS_ANY_SHIELD)) grantHolyShield(state, unit);
    state.grant(unit, CAN_ATTACK | CAN_MOVE);
  }
  if ((round + 1) % 4 === 1 - camp && state.maxMana(camp) < MANA_LIMIT)
    state.setMaxMana(camp, state.maxMana(camp) + 1);
  state.setMana(camp, state.maxMana(camp));
  coolDown(state, camp);
  state.setNewUnits(camp, 0, 0);
  const growthTurns = state.cards.data.CreatureCapacityLevelUpTurn;
  if (round + 1 === growthTurns[0] || round + 1 === growthTurns[1]) growSlots(state);
  state.claimBarracks();
}

function coolDown(state: State, camp: Camp): void {
  const count = state.coolingCount;
  state.restartCooling();
  for (let index = 0; index < count; index++) {
    const slot = state.coolingSlot(index);
    const isOwn = 1 - (campOfSlot(slot) ^ camp);
    const turns = state.coolingTurns(index) - isOwn;
    if (turns === 0) state.addFree(slot, 1);
    else state.addCooling(slot, turns);
  }
  if (state.artifactState(camp) !== COOLING_DOWN) return;
  const left = Math.max(0, state.artifactCoolDown(camp) - 1);
  state.setArtifactState(camp, left === 0 ? READY : COOLING_DOWN, left);
}

function growSlots(state: State): void {
  const { cards, round } = state;
  for (let slot = 0; slot < 2 * DECK_SIZE; slot++) {
    const type = state.slotType(slot);
    state.addFree(slot, cards.slotCount(type, round) - cards.slotCount(type, round - 1));
  }
}
