import { INFERNO_KIND } from "../cards/cards.ts";
import {
  HOLY_LIGHT,
  IN_USE,
  INFERNO_FLAME,
  otherCamp,
  SALAMANDER_SHIELD,
  type UnitRef,
} from "../cards/names.ts";
import { type Cell, FAR_AWAY, xOf, yOf } from "./board.ts";
import { hit, settleDeaths, spawn, startCooling } from "./combat.ts";
import { CAN_ATTACK, CAN_MOVE, HOLY_SHIELD, MAX_ARMY, type State, WEARS_SHIELD } from "./state.ts";

// Scratch space: nothing in it outlives a call.
const nearby = new Int32Array(MAX_ARMY);

/** The target is a unit for SalamanderShield, and a cell for the others. */
export function useArtifact(state: State, target: number): void {
  const camp = state.mover;
  const artifact = state.artifact(camp);
  const cell = artifact === SALAMANDER_SHIELD ? state.cell(target) : target;
  state.setMana(camp, state.mana(camp) - state.cards.artifactCost[artifact]);
  state.setLastUsedPos(camp, xOf(cell), yOf(cell), -(xOf(cell) + yOf(cell)) | 0);
  state.sink?.artifactUsed(
    camp,
    artifact,
    cell,
    artifact === SALAMANDER_SHIELD ? state.id(target) : undefined,
  );
  if (artifact === HOLY_LIGHT) holyLight(state, cell);
  else if (artifact === SALAMANDER_SHIELD) salamanderShield(state, target);
  else if (artifact === INFERNO_FLAME) infernoFlame(state, cell);
  else windBlessing(state, cell);
}

function holyLight(state: State, cell: Cell): void {
  const camp = state.mover;
  const { affect_range, atk_up, effect_rounds } = state.cards.data.Artifacts.HolyLight;
  for (let index = 0, count = state.listWithin(camp, cell, affect_range, nearby); index < count; index++) {
    const unit = nearby[index];
    state.setHp(unit, state.maxHp(unit));
    state.addAtk(unit, atk_up);
    state.setHolyLights(unit, state.holyLights(unit) | (1 << (effect_rounds - 1)));
    state.sink?.blessed(state.id(unit), camp, state.maxHp(unit));
  }
  state.sink?.flush();
  startCooling(state, camp);
}

export function grantHolyShield(state: State, unit: UnitRef): void {
  if (state.has(unit, HOLY_SHIELD)) return;
  state.grant(unit, HOLY_SHIELD);
  state.sink?.buffAdded(state.id(unit), "holyShield");
}

function salamanderShield(state: State, unit: UnitRef): void {
  const { hp_up } = state.cards.data.Artifacts.SalamanderShield;
  state.setMaxHp(unit, state.maxHp(unit) + hp_up);
  state.setHp(unit, state.hp(unit) + hp_up);
  state.grant(unit, WEARS_SHIELD << state.mover);
  state.sink?.buffAdded(state.id(unit), "salamanderShield");
  grantHolyShield(state, unit);
  state.setArtifactState(state.mover, IN_USE, 0);
}

function infernoFlame(state: State, cell: Cell): void {
  const camp = state.mover;
  const { affect_range, damage } = state.cards.data.Artifacts.InfernoFlame;
  const enemy = otherCamp(camp);
  let deadly = false;
  for (let index = 0, count = state.listWithin(enemy, cell, affect_range, nearby); index < count; index++) {
    const unit = nearby[index];
    if (hit(state, unit, camp, damage, "flame")) deadly = true;
  }
  state.sink?.flush();
  state.setArtifactState(camp, IN_USE, 0);
  spawn(state, INFERNO_KIND, cell);
  if (deadly) settleDeaths(state);
}

function windBlessing(state: State, cell: Cell): void {
  const camp = state.mover;
  const { affect_range } = state.cards.data.Artifacts.WindBlessing;
  startCooling(state, camp);
  if (cell === FAR_AWAY) return;
  for (let index = 0, count = state.listWithin(camp, cell, affect_range, nearby); index < count; index++) {
    state.grant(nearby[index], CAN_ATTACK | CAN_MOVE);
  }
}
