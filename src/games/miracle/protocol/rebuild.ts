import { type Cards, kindOf, STOCK_CARDS } from "../cards/cards.ts";
import { DECK_SIZE } from "../cards/deck.ts";
import {
  CAMPS,
  type Camp,
  COOLING_DOWN,
  HOLY_LIGHT,
  IN_USE,
  SALAMANDER_SHIELD,
  type UnitRef,
} from "../cards/names.ts";
import { enlist, updateAura } from "../engine/auras.ts";
import { cellOf, distance, isInMap } from "../engine/board.ts";
import {
  AURA_LINGERS,
  CAN_ATTACK,
  CAN_MOVE,
  HOLY_SHIELD,
  State,
  WEARS_ANY_SHIELD,
  WEARS_SHIELD,
} from "../engine/state.ts";
import { firstSlot } from "../engine/state-header.ts";
import { FIRST_UNIT_ID } from "../engine/turn.ts";
import type { StateMessage, WirePlayer, WireUnit } from "./wire.ts";

/**
 * The state that one message shows. Buffs and shields are inferred, and the kills are left at 0: a Tracker knows
 * more. A unit that a bug in the official logic has put off the map is left out.
 */
export function fromMessage(message: StateMessage, cards: Cards = STOCK_CARDS): State {
  const state = new State(cards);
  const { units, barracks, miracles } = message.map;
  state.round = message.round;
  for (const [barrack, holder] of barracks.entries()) state.setHolder(barrack, holder);
  for (const camp of CAMPS) {
    state.setMiracleHp(camp, miracles[camp]);
    readPlayer(state, camp, message.players[camp]);
  }
  const ids = [...units.map(([id]) => id), ...message.players.flatMap(([, , , , newIds]) => newIds)];
  state.nextId = Math.max(FIRST_UNIT_ID - 1, ...ids) + 1;

  const shownAtk = new Map<UnitRef, number>();
  for (const wireUnit of units) readUnit(state, wireUnit, shownAtk);
  for (const unit of state.units()) if (state.isPriest(unit)) updateAura(state, unit);
  for (const [unit, atk] of shownAtk) explainAtk(state, unit, atk);
  for (const camp of CAMPS) findShieldWearer(state, camp);
  return state;
}

function readPlayer(state: State, camp: Camp, [artifacts, mana, maxMana, slots, newIds]: WirePlayer): void {
  const [, code, , , coolDown, artifactState, , lastUsedPos] = artifacts[0];
  state.setArtifact(camp, code);
  state.setArtifactState(camp, artifactState, coolDown);
  state.setLastUsedPos(camp, ...lastUsedPos);
  state.setMana(camp, mana);
  state.setMaxMana(camp, maxMana);
  state.setNewUnits(camp, newIds[0] ?? 0, newIds.length);
  slots.slice(0, DECK_SIZE).forEach(([type, freeCount, coolDowns], index) => {
    const slot = firstSlot(camp) + index;
    state.setSlotType(slot, type);
    state.addFree(slot, freeCount);
    for (const turns of coolDowns) state.addCooling(slot, turns);
  });
}

function readUnit(state: State, wireUnit: WireUnit, shownAtk: Map<UnitRef, number>): void {
  const [id, camp, type, , atk, maxHp, hp, , , , pos, level, , , , holyShield, canAtk, canMove] = wireUnit;
  if (!isInMap(cellOf(pos)) || !state.hasRoom(camp)) return;
  const unit = state.addUnit(id, camp, kindOf(type, level), cellOf(pos));
  state.setMaxHp(unit, maxHp);
  state.setHp(unit, hp);
  state.revoke(unit, HOLY_SHIELD);
  state.grant(unit, holyShield * HOLY_SHIELD + canAtk * CAN_ATTACK + canMove * CAN_MOVE);
  shownAtk.set(unit, atk);
}

/** How many more turn ends a camp's latest HolyLight lasts, going by its cool-down. */
function holyLightLeft(state: State, camp: Camp): number {
  if (state.artifact(camp) !== HOLY_LIGHT || state.artifactState(camp) !== COOLING_DOWN) return 0;
  const { cool_down, effect_rounds } = state.cards.data.Artifacts.HolyLight;
  return effect_rounds - 2 * (cool_down - state.artifactCoolDown(camp)) - (state.mover === camp ? 0 : 1);
}

/** Puts atk beyond the card and the Priests in range down to HolyLight, then to auras that linger. */
function explainAtk(state: State, unit: UnitRef, atk: number): void {
  const { cards } = state;
  const camp = state.camp(unit);
  const { atk_up } = cards.data.Artifacts.HolyLight;
  const left = holyLightLeft(state, camp);
  if (left > 0 && atk - state.atk(unit) >= atk_up) {
    state.setHolyLights(unit, 1 << (left - 1));
    state.addAtk(unit, atk_up);
  }
  const away = (priest: UnitRef): number => distance(state.cell(priest), state.cell(unit));
  const priestsOutOfRange = state
    .units()
    .filter((other) => state.isPriest(other) && state.camp(other) === camp)
    .filter((priest) => away(priest) > cards.auraRange[state.kind(priest)])
    .sort((a, b) => away(a) - away(b));
  for (const priest of priestsOutOfRange) {
    if (state.atk(unit) >= atk) break;
    enlist(state, priest, unit);
    state.grant(priest, AURA_LINGERS);
  }
  state.addAtk(unit, atk - state.atk(unit));
}

function findShieldWearer(state: State, owner: Camp): void {
  if (state.artifact(owner) !== SALAMANDER_SHIELD || state.artifactState(owner) !== IN_USE) return;
  const wearers = state
    .units()
    .filter(
      (unit) => state.maxHp(unit) > state.cards.hp[state.kind(unit)] && !state.has(unit, WEARS_ANY_SHIELD),
    );
  // With two wearers the wire does not say whose shield is whose; a camp most likely shielded its own unit.
  const wearer = wearers.find((unit) => state.camp(unit) === owner) ?? wearers[0];
  if (wearer !== undefined) state.grant(wearer, WEARS_SHIELD << owner);
}
