import type { UnitRef } from "../cards/names.ts";
import { type AuraEntry, auraEntry, isDead, memberIdOf, memberOf, priestOf } from "./aura-lists.ts";
import { type Cell, distance, FAR_AWAY } from "./board.ts";
import { AURA_LINGERS, armyBit, MAX_ARMY, type State } from "./state.ts";

// Scratch space: nothing in it outlives a call.
const nearby = new Int32Array(MAX_ARMY);

/**
 * Updates the auras after a unit has moved, or been summoned (`from` is then FAR_AWAY). Every friend in range
 * is always on a Priest's list, so only a list that lingers, or whose range was crossed, can change.
 */
export function updateAuras(state: State, arrived: UnitRef, from: Cell): void {
  const camp = state.camp(arrived);
  const to = state.cell(arrived);
  for (let index = 0, count = state.priestCount; index < count; index++) {
    const priest = state.priest(index);
    if (priest === arrived || state.has(priest, AURA_LINGERS)) {
      updateAura(state, priest);
    } else if (state.camp(priest) === camp) {
      const cell = state.cell(priest);
      const range = state.cards.auraRange[state.kind(priest)];
      const wasIn = from !== FAR_AWAY && distance(cell, from) <= range;
      if (wasIn === distance(cell, to) <= range) continue;
      if (wasIn) dropOutOfRange(state, priest, cell, range);
      else enlist(state, priest, arrived);
      state.sink?.flush();
    }
  }
}

/** The official logic adds first and then drops. This order gives the same list with one walk less. */
export function updateAura(state: State, priest: UnitRef): void {
  const camp = state.camp(priest);
  const cell = state.cell(priest);
  const range = state.cards.auraRange[state.kind(priest)];
  const listed = dropOutOfRange(state, priest, cell, range) | armyBit(priest);
  for (let index = 0, count = state.listWithin(camp, cell, range, nearby); index < count; index++) {
    if ((listed & armyBit(nearby[index])) === 0) enlist(state, priest, nearby[index]);
  }
  state.sink?.flush();
}

export function enlist(state: State, priest: UnitRef, unit: UnitRef): void {
  state.auras.add(auraEntry(priest, unit, state.id(unit)));
  state.addAtk(unit, state.cards.auraAtk[state.kind(priest)]);
  state.sink?.buffAdded(state.id(unit), "aura");
}

/**
 * Returns the army bits of the living that stay. The official logic removes from the list that it is walking,
 * so it passes over the entry after a dropped one.
 */
function dropOutOfRange(state: State, priest: UnitRef, cell: Cell, range: number): number {
  const { entries, count } = state.auras;
  let kept = 0;
  let staying = 0;
  let passOver = false;
  state.revoke(priest, AURA_LINGERS);
  for (let index = 0; index < count; index++) {
    const entry = entries[index];
    if (priestOf(entry) === priest) {
      const member = memberOf(entry);
      if (distance(cell, isDead(entry) ? member : state.cell(member)) > range) {
        if (!passOver) {
          unbuff(state, entry);
          passOver = true;
          continue;
        }
        state.grant(priest, AURA_LINGERS);
      }
      passOver = false;
      if (!isDead(entry)) staying |= armyBit(member);
    }
    entries[kept++] = entry;
  }
  state.auras.count = kept;
  return staying;
}

function unbuff(state: State, entry: AuraEntry): void {
  if (!isDead(entry)) state.addAtk(memberOf(entry), -state.cards.auraAtk[state.kind(priestOf(entry))]);
  state.sink?.auraDropped(memberIdOf(entry));
}

export function endAura(state: State, priest: UnitRef): void {
  const { entries, count } = state.auras;
  let kept = 0;
  for (let index = 0; index < count; index++) {
    if (priestOf(entries[index]) === priest) unbuff(state, entries[index]);
    else entries[kept++] = entries[index];
  }
  state.auras.count = kept;
  state.sink?.flush();
}
