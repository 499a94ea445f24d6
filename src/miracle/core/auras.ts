import { type Cell, distance, FAR_AWAY } from "./board.ts";
import { AURA_LINGERS, type State, type UnitRef } from "./state.ts";

/** Only ever set while one Priest's list is being compared with the units. */
const LISTED = 128;

/**
 * Updates the auras after a unit has moved, or been summoned (`from` is then FAR_AWAY). Every friend in range
 * is always on a Priest's list, so only a list that lingers, or whose range was crossed, can change.
 */
export function updateAuras(state: State, arrived: UnitRef, from: Cell): void {
  const camp = state.camp(arrived);
  const to = state.cell(arrived);
  for (let index = 0, left = state.priestCount; left > 0; index++) {
    const priest = state.unit(index);
    if (!state.isPriest(priest)) continue;
    left--;
    if (priest === arrived) {
      enlistAllInRange(state, priest);
      dropOutOfRange(state, priest);
      continue;
    }
    const lingers = state.has(priest, AURA_LINGERS);
    let hasLeft = false;
    if (state.camp(priest) === camp) {
      const range = state.cards.auraRange[state.kind(priest)];
      const wasIn = from !== FAR_AWAY && distance(state.cell(priest), from) <= range;
      const isIn = distance(state.cell(priest), to) <= range;
      if (isIn && !wasIn && !(lingers && isListed(state, priest, arrived))) enlist(state, priest, arrived);
      hasLeft = wasIn && !isIn;
    }
    if (lingers || hasLeft) dropOutOfRange(state, priest);
  }
}

function isListed({ auras }: State, priest: UnitRef, unit: UnitRef): boolean {
  for (let index = 0; index < auras.count; index++) {
    if (auras.priest(index) === priest && !auras.isDead(index) && auras.member(index) === unit) return true;
  }
  return false;
}

export function enlist(state: State, priest: UnitRef, unit: UnitRef): void {
  state.auras.add(priest, unit, state.id(unit));
  state.addAtk(unit, state.cards.auraAtk[state.kind(priest)]);
  state.sink?.buffAdded(state.id(unit), "aura");
}

export function enlistAllInRange(state: State, priest: UnitRef): void {
  const { auras } = state;
  for (let index = 0; index < auras.count; index++) {
    if (auras.priest(index) === priest && !auras.isDead(index)) state.grant(auras.member(index), LISTED);
  }
  const camp = state.camp(priest);
  const cell = state.cell(priest);
  const range = state.cards.auraRange[state.kind(priest)];
  for (let index = 0, count = state.unitCount; index < count; index++) {
    const unit = state.unit(index);
    if (state.camp(unit) !== camp) continue;
    if (state.has(unit, LISTED)) state.revoke(unit, LISTED);
    else if (unit !== priest && distance(cell, state.cell(unit)) <= range) enlist(state, priest, unit);
  }
}

/** The official logic removes from the list that it is walking, so it passes over the entry after a dropped one. */
function dropOutOfRange(state: State, priest: UnitRef): void {
  const { auras } = state;
  const cell = state.cell(priest);
  const range = state.cards.auraRange[state.kind(priest)];
  let passOver = false;
  state.revoke(priest, AURA_LINGERS);
  for (let index = 0; index < auras.count; index++) {
    if (auras.priest(index) !== priest) continue;
    const at = auras.isDead(index) ? auras.grave(index) : state.cell(auras.member(index));
    const isOut = distance(cell, at) > range;
    if (isOut && passOver) state.grant(priest, AURA_LINGERS);
    passOver = isOut && !passOver;
    if (passOver) drop(state, priest, index--);
  }
}

function drop(state: State, priest: UnitRef, index: number): void {
  const { auras } = state;
  if (!auras.isDead(index)) state.addAtk(auras.member(index), -state.cards.auraAtk[state.kind(priest)]);
  state.sink?.buffRemoved(auras.id(index), "aura");
  auras.remove(index);
}

export function endAura(state: State, priest: UnitRef): void {
  for (let index = 0; index < state.auras.count; index++) {
    if (state.auras.priest(index) === priest) drop(state, priest, index--);
  }
}
