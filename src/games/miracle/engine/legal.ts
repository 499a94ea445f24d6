import { MAX_UNITS } from "../cards/card-data.ts";
import { kindOf } from "../cards/cards.ts";
import { DECK_SIZE } from "../cards/deck.ts";
import {
  type Camp,
  INFERNO_FLAME,
  otherCamp,
  READY,
  SALAMANDER_SHIELD,
  type UnitRef,
} from "../cards/names.ts";
import { type Action, attackAction, END_TURN, moveAction, summonAction, useAction } from "./action.ts";
import {
  AIR,
  appendRow,
  BARRACK_CELLS,
  BARRACK_FLAME_CELLS,
  BARRACK_SUMMON_CELLS,
  type Cell,
  distance,
  FIRST_ROW,
  GROUND,
  LAST_ROW,
  type Layer,
  MAP_CELLS,
  MIRACLE_CELLS,
  MIRACLE_FLAME_CELLS,
  MIRACLE_SUMMON_CELLS,
} from "./board.ts";
import { Flood, Passage } from "./reach.ts";
import { CAN_ATTACK, CAN_MOVE, MAX_ARMY, NO_UNIT, type State, WEARS_ANY_SHIELD } from "./state.ts";
import { firstSlot } from "./state-header.ts";

// Each `list` function appends to `out` from `count` on, and returns the new count.

/** A buffer of this length holds any position's actions, whatever the cards. */
export const MAX_ACTIONS = (MAX_UNITS + 2) * MAP_CELLS.length;

const flood = new Flood();
/** Whose moves `flood` holds. */
const flooded = { state: undefined as State | undefined, boardVersion: 0, unit: NO_UNIT };

// Scratch space: nothing in it outlives a call.
const passages = [new Passage(), new Passage()];
const unread = new Int32Array(MAP_CELLS.length);
const nearby = new Int32Array(MAX_ARMY);
const summonCells = new Int32Array(32);

const USES_ANYWHERE = Int32Array.from(MAP_CELLS, useAction);

/** All that the mover may do, ending the turn last. Artifacts are only aimed at cells in the map. */
export function listActions(state: State, out: Int32Array): number {
  const camp = state.mover;
  let count = 0;
  let loadedLayers = 0;
  for (let index = 0, units = state.armySize(camp); index < units; index++) {
    const unit = state.armyUnit(camp, index);
    count = listAttacks(state, unit, out, count);
    if (!state.has(unit, CAN_MOVE)) continue;
    const layer = state.layer(unit);
    if ((loadedLayers & (1 << layer)) === 0) passages[layer].load(state, camp, layer);
    loadedLayers |= 1 << layer;
    count = appendMoves(state, unit, passages[layer], out, count);
  }
  count = listUses(state, out, listSummons(state, out, count));
  out[count] = END_TURN;
  return count + 1;
}

const listed = new Int32Array(MAX_ACTIONS);

/** The same as an array, for code that is not in a hurry. */
export function legalActions(state: State): Action[] {
  return Array.from(listed.subarray(0, listActions(state, listed)));
}

export function listMoves(state: State, unit: UnitRef, out: Int32Array, count = 0): number {
  if (!state.has(unit, CAN_MOVE)) return count;
  const passage = passages[GROUND].load(state, state.camp(unit), state.layer(unit));
  return appendMoves(state, unit, passage, out, count);
}

function appendMoves(state: State, unit: UnitRef, passage: Passage, out: Int32Array, count: number): number {
  const steps = state.cards.maxMove[state.kind(unit)];
  if (steps === 0) return count;
  flooded.state = state;
  flooded.boardVersion = state.boardVersion;
  flooded.unit = unit;
  return flood.fill(passage, state.cell(unit), steps).appendTo(out, count, moveAction(unit, 0));
}

/** Whether a unit that may move can get to a cell. Straight after `listMoves` for that unit, it is one look-up. */
export function canReach(state: State, unit: UnitRef, cell: Cell): boolean {
  const isKnown =
    flooded.unit === unit && flooded.state === state && flooded.boardVersion === state.boardVersion;
  return (isKnown || listMoves(state, unit, unread) > 0) && flood.has(cell);
}

export function listAttacks(state: State, unit: UnitRef, out: Int32Array, count = 0): number {
  if (!state.has(unit, CAN_ATTACK) || state.atk(unit) <= 0) return count;
  const { cards } = state;
  const kind = state.kind(unit);
  const cell = state.cell(unit);
  const enemy = otherCamp(state.camp(unit));
  const maxRange = cards.maxRange[kind];
  let end = count;
  if (cards.inRange(kind, distance(cell, MIRACLE_CELLS[enemy]))) out[end++] = attackAction(unit, enemy);
  for (let index = 0, units = state.listWithin(enemy, cell, maxRange, nearby); index < units; index++) {
    const target = nearby[index];
    if (cards.canHit(kind, state.kind(target), distance(cell, state.cell(target)))) {
      out[end++] = attackAction(unit, target);
    }
  }
  return end;
}

/** A camp's summon cells that are empty in a layer. */
export function listSummonCells(state: State, camp: Camp, layer: Layer, out: Int32Array, count = 0): number {
  let end = appendEmpty(state, layer, MIRACLE_SUMMON_CELLS[camp], out, count);
  for (let barrack = 0; barrack < BARRACK_CELLS.length; barrack++) {
    if (state.holder(barrack) === camp)
      end = appendEmpty(state, layer, BARRACK_SUMMON_CELLS[barrack], out, end);
  }
  return end;
}

function appendEmpty(
  state: State,
  layer: Layer,
  cells: readonly Cell[],
  out: Int32Array,
  count: number,
): number {
  let end = count;
  for (let index = 0; index < cells.length; index++) {
    if (!state.isOccupied(layer, cells[index])) out[end++] = cells[index];
  }
  return end;
}

export function listSummons(state: State, out: Int32Array, count = 0): number {
  if (!state.hasRoom(state.mover)) return count;
  const { cards, mover: camp } = state;
  const mana = state.mana(camp);
  let end = count;
  let cellsLayer = -1;
  let cellCount = 0;
  for (let slot = firstSlot(camp); slot < firstSlot(camp) + DECK_SIZE; slot++) {
    if (state.freeCount(slot) <= 0) continue;
    for (let level = 1; level <= 3; level++) {
      const kind = kindOf(state.slotType(slot), level);
      if (cards.cost[kind] > mana || cards.hp[kind] === 0) continue;
      const layer = cards.flying[kind] ? AIR : GROUND;
      if (layer !== cellsLayer) cellCount = listSummonCells(state, camp, layer, summonCells);
      cellsLayer = layer;
      for (let index = 0; index < cellCount; index++) out[end++] = summonAction(kind, summonCells[index]);
    }
  }
  return end;
}

/** Whether the mover's artifact is ready and mana suffices. */
export function canAffordArtifact(state: State): boolean {
  const camp = state.mover;
  return (
    state.artifactState(camp) === READY && state.mana(camp) >= state.cards.artifactCost[state.artifact(camp)]
  );
}

/** The cells of a row, as in a CellSet, where a camp's InfernoFlame may land. */
export function flameRow(state: State, camp: Camp, row: number): number {
  let bits = MIRACLE_FLAME_CELLS[camp][row];
  for (let barrack = 0; barrack < BARRACK_CELLS.length; barrack++) {
    if (state.holder(barrack) === camp) bits |= BARRACK_FLAME_CELLS[barrack][row];
  }
  return bits & ~(state.occupiedRow(0, GROUND, row) | state.occupiedRow(1, GROUND, row));
}

export function listUses(state: State, out: Int32Array, count = 0): number {
  if (!canAffordArtifact(state)) return count;
  const camp = state.mover;
  let end = count;
  if (state.artifact(camp) === SALAMANDER_SHIELD) {
    for (let index = 0; index < state.unitCount; index++) {
      if (!state.has(state.unit(index), WEARS_ANY_SHIELD)) out[end++] = useAction(state.unit(index));
    }
  } else if (state.artifact(camp) !== INFERNO_FLAME) {
    out.set(USES_ANYWHERE, count);
    end += USES_ANYWHERE.length;
  } else if (state.hasRoom(camp)) {
    for (let row = FIRST_ROW; row <= LAST_ROW; row++)
      end = appendRow(row, flameRow(state, camp, row), useAction(0), out, end);
  }
  return end;
}
