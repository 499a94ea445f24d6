/** How units come onto the board, fight and die. */

import { INFERNO_KIND, type Kind, levelOf, typeOf } from "../cards/cards.ts";
import { type Camp, COOLING_DOWN, otherCamp, type UnitId, type UnitRef } from "../cards/names.ts";
import { isMiracle } from "./action.ts";
import { endAura, updateAuras } from "./auras.ts";
import { type Cell, distance, FAR_AWAY, GROUND } from "./board.ts";
import type { DamageKind } from "./events.ts";
import { CAN_ATTACK, CAN_MOVE, HOLY_SHIELD, type State, WEARS_SHIELD } from "./state.ts";

/** Brings a unit of the mover's onto the board, already paid for. */
export function spawn(state: State, kind: Kind, cell: Cell): void {
  const camp = state.mover;
  const id = state.nextId++;
  const unit = state.addUnit(id, camp, kind, cell);
  const earlier = state.newCount(camp);
  state.setNewUnits(camp, id - earlier, earlier + 1);
  state.sink?.spawned(id, camp, kind, cell);
  if (state.priestCount > 0) updateAuras(state, unit, FAR_AWAY);
}

/** Takes away the flag that was used, and the other one too unless the unit is agile. */
export function spendAction(state: State, unit: UnitRef, flag: number): void {
  state.revoke(unit, state.cards.agility[state.kind(unit)] ? flag : CAN_ATTACK | CAN_MOVE);
}

/** Returns whether the hit is deadly. The unit stays on the board until `settleDeaths`. */
export function hit(
  state: State,
  unit: UnitRef,
  sourceId: UnitId,
  damage: number,
  kind: DamageKind,
): boolean {
  const absorbed = damage !== 0 && state.has(unit, HOLY_SHIELD);
  if (absorbed) state.revoke(unit, HOLY_SHIELD);
  else state.setHp(unit, state.hp(unit) - damage);
  state.sink?.hit(state.id(unit), sourceId, damage, kind, absorbed);
  return state.hp(unit) <= 0;
}

export function attack(state: State, attacker: UnitRef, target: UnitRef | Camp): void {
  const { cards, sink } = state;
  const attackerId = state.id(attacker);
  spendAction(state, attacker, CAN_ATTACK);
  if (isMiracle(target)) {
    state.setMiracleHp(target, state.miracleHp(target) - state.atk(attacker));
    sink?.attackBegun(attackerId, target);
    sink?.hit(target, attackerId, state.atk(attacker), "attack", false);
    sink?.attackLanded(attackerId, target);
    return;
  }
  const targetId = state.id(target);
  sink?.attackBegun(attackerId, targetId);
  let deadly = hit(state, target, attackerId, state.atk(attacker), "attack");
  sink?.attackLanded(attackerId, targetId);
  if (cards.splash[state.kind(attacker)] !== 0 && splash(state, attacker, target)) deadly = true;
  const range = distance(state.cell(attacker), state.cell(target));
  if (state.atk(target) !== 0 && cards.strikesBack(state.kind(target), state.kind(attacker), range)) {
    if (hit(state, attacker, targetId, state.atk(target), "strikeBack")) deadly = true;
    sink?.flush();
  }
  if (deadly) settleDeaths(state);
}

/** Whether a VolcanoDragon's attack on `target` also hits another enemy `unit`. */
export function isSplashed(state: State, dragon: UnitRef, target: UnitRef, unit: UnitRef): boolean {
  const { self_range, target_range } = state.cards.data.UnitData.VolcanoDragon;
  return (
    distance(state.cell(target), state.cell(unit)) === target_range &&
    distance(state.cell(dragon), state.cell(unit)) === self_range &&
    state.layer(unit) === GROUND
  );
}

function splash(state: State, dragon: UnitRef, target: UnitRef): boolean {
  const damage = state.cards.splash[state.kind(dragon)];
  let deadly = false;
  const enemy = state.camp(target);
  for (let index = 0, count = state.armySize(enemy); index < count; index++) {
    const unit = state.armyUnit(enemy, index);
    if (isSplashed(state, dragon, target, unit) && hit(state, unit, state.id(dragon), damage, "splash"))
      deadly = true;
  }
  state.sink?.flush();
  return deadly;
}

export function startCooling(state: State, camp: Camp): void {
  state.setArtifactState(camp, COOLING_DOWN, state.cards.artifactCoolDown[state.artifact(camp)]);
}

export function settleDeaths(state: State): void {
  if (state.sink) for (const unit of state.units()) if (state.hp(unit) <= 0) state.sink.died(state.id(unit));
  for (let index = 0; index < state.unitCount; index++) {
    const unit = state.unit(index);
    if (state.hp(unit) > 0) continue;
    die(state, unit);
    state.removeUnit(unit);
    index--;
  }
}

function die(state: State, unit: UnitRef): void {
  const camp = state.camp(unit);
  const kind = state.kind(unit);
  state.setKills(otherCamp(camp), state.kills(otherCamp(camp)) + levelOf(kind));
  const slot = state.findSlot(camp, typeOf(kind));
  if (kind === INFERNO_KIND) startCooling(state, camp);
  else if (slot >= 0) state.addCooling(slot, state.cards.coolDown[kind]);
  if (state.isPriest(unit)) endAura(state, unit);
  state.auras.markDead(unit, state.cell(unit));
  for (let owner = 0; owner < 2; owner++) {
    if (!state.has(unit, WEARS_SHIELD << owner)) continue;
    startCooling(state, owner as Camp);
    state.sink?.buffRemoved(state.id(unit), "salamanderShield");
  }
}
