/** What a person means by a click on the board. Whether it is allowed is for the engine to say. */
import type { Kind } from "../cards/cards.ts";
import { otherCamp, SALAMANDER_SHIELD, type UnitId, type UnitRef } from "../cards/names.ts";
import { type Action, attackAction, moveAction, summonAction, useAction } from "../engine/action.ts";
import { type Cell, type Layer, MAP_CELLS, MIRACLE_CELLS, MIRACLE_SUMMON_CELLS } from "../engine/board.ts";
import { canAffordArtifact, listSummonCells } from "../engine/legal.ts";
import { refusalOf } from "../engine/refusal.ts";
import { NO_UNIT, type State } from "../engine/state.ts";

export type Card = { readonly is: "creature"; readonly kind: Kind } | { readonly is: "artifact" };
/** What has been picked up. */
export type Held = Card | { readonly is: "unit"; readonly id: UnitId };

export interface Meaning {
  /** With more than one of these and `others` together, the person must choose. */
  readonly actions: readonly Action[];
  /** The mover's other units on the cell, which the click may be meant to pick up. */
  readonly others: readonly UnitId[];
  /** Set if there is nothing to choose, though something of the mover's is held. */
  readonly refusal?: string;
}

const unitsOn = (state: State, cell: Cell): UnitRef[] =>
  state.units().filter((unit) => state.cell(unit) === cell);

export const ownUnitsOn = (state: State, cell: Cell): UnitId[] =>
  unitsOn(state, cell)
    .filter((unit) => state.camp(unit) === state.mover)
    .map((unit) => state.id(unit));

/** Legal or not, and the likeliest first. */
function aimedAt(state: State, held: Held, cell: Cell): Action[] {
  if (held.is === "creature") return [summonAction(held.kind, cell)];
  const there = unitsOn(state, cell);
  if (held.is === "artifact") {
    if (state.artifact(state.mover) !== SALAMANDER_SHIELD) return [useAction(cell)];
    return (there.length > 0 ? there : [NO_UNIT]).map(useAction);
  }
  const unit = state.findUnit(held.id);
  if (unit === NO_UNIT || state.camp(unit) !== state.mover) return [];
  const enemy = otherCamp(state.mover);
  if (cell === MIRACLE_CELLS[enemy]) return [attackAction(unit, enemy)];
  const attacks = there
    .filter((other) => state.camp(other) === enemy)
    .map((other) => attackAction(unit, other));
  return cell === state.cell(unit) ? attacks : [...attacks, moveAction(unit, cell)];
}

export const legalAt = (state: State, held: Held, cell: Cell): Action[] =>
  aimedAt(state, held, cell).filter((action) => refusalOf(state, action) === undefined);

export const cellsFor = (state: State, card: Card): Cell[] =>
  MAP_CELLS.filter((cell) => legalAt(state, card, cell).length > 0);

export function meaningOf(state: State, held: Held, cell: Cell): Meaning {
  const actions = legalAt(state, held, cell);
  const own = ownUnitsOn(state, cell);
  const isOwnCell = held.is === "unit" && own.includes(held.id);
  const mayPickUp = held.is === "unit" || (held.is === "creature" && actions.length === 0);
  const others = mayPickUp ? own.filter((id) => held.is !== "unit" || id !== held.id) : [];
  const [meant] = actions.length + others.length > 0 || isOwnCell ? [] : aimedAt(state, held, cell);
  return { actions, others, refusal: meant === undefined ? undefined : refusalOf(state, meant) };
}

/** A cell on which only the card itself can be at fault, if there is one. */
function fairCell(state: State, card: Card): Cell {
  const { cards, mover } = state;
  if (card.is === "artifact") return MIRACLE_SUMMON_CELLS[mover][0];
  const free = new Int32Array(MAP_CELLS.length);
  const count = listSummonCells(state, mover, cards.flying[card.kind] as Layer, free);
  return count > 0 ? free[0] : MIRACLE_SUMMON_CELLS[mover][0];
}

/** Why a card can be played nowhere; undefined if it can be played. */
export function cardRefusal(state: State, card: Card): string | undefined {
  if (card.is === "artifact" && canAffordArtifact(state) && cellsFor(state, card).length > 0)
    return undefined;
  return refusalOf(state, aimedAt(state, card, fairCell(state, card))[0]);
}
