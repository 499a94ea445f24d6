/** What a clicked unit can do, by the engine's own rules, and how that is drawn. */
import { h } from "preact";
import type { Text } from "../../view/language.ts";
import { type Camp, otherCamp } from "../cards/names.ts";
import { attackAction, END_TURN, targetOf } from "../engine/action.ts";
import { apply } from "../engine/apply.ts";
import { type Cell, distance, MAP_CELLS, MIRACLE_CELLS } from "../engine/board.ts";
import { listMoves } from "../engine/legal.ts";
import { isOver } from "../engine/outcome.ts";
import { refusalOf } from "../engine/refusal.ts";
import { CAN_ATTACK, NO_UNIT, type State } from "../engine/state.ts";
import { arrow, type Overlay } from "./art.ts";
import { cellsWithin, type Layout, RADIUS } from "./layout.ts";

export interface Selection {
  readonly cell: Cell;
  /** The unit is not the mover's, so this is what it could do if the turn ended now. */
  readonly isNextTurn: boolean;
  readonly moves: readonly Cell[];
  /** The cells in its range, less those with an enemy that it cannot hit. */
  readonly range: readonly Cell[];
  /** The cells of the units and the miracle that it can attack. */
  readonly targets: readonly Cell[];
  /** The cells of the enemies that can attack it when they next move. */
  readonly threats: readonly Cell[];
  /** Why it cannot attack at all, or cannot attack an enemy that is near. */
  readonly refusals: readonly Text[];
}

/** The position in which a camp moves next; none if the game ends first. */
function turnOf(state: State, camp: Camp): State | undefined {
  if (isOver(state)) return undefined;
  if (state.mover === camp) return state;
  const next = state.clone();
  apply(next, END_TURN);
  return isOver(next) ? undefined : next;
}

type Options = Pick<Selection, "moves" | "range" | "targets" | "refusals">;
const NO_NEXT_TURN = { en: "the game ends before it can act", zh: "对局在它行动之前就结束了" };
const NO_OPTIONS: Options = { moves: [], range: [], targets: [], refusals: [] };

/** For one of the mover's units. */
function optionsOf(state: State, id: number): Options {
  const unit = state.findUnit(id);
  if (unit === NO_UNIT) return NO_OPTIONS;
  const [cell, kind, enemy] = [state.cell(unit), state.kind(unit), otherCamp(state.mover)];
  const actions = new Int32Array(MAP_CELLS.length);
  const moves = Array.from(actions.subarray(0, listMoves(state, unit, actions)), targetOf);
  const attacks = [
    { at: MIRACLE_CELLS[enemy], action: attackAction(unit, enemy) },
    ...state
      .units()
      .filter((other) => state.camp(other) === enemy)
      .map((other) => ({ at: state.cell(other), action: attackAction(unit, other) })),
  ].map(({ at, action }) => ({ at, refusal: refusalOf(state, action) }));

  const isArmed = state.has(unit, CAN_ATTACK) && state.atk(unit) > 0;
  const asked = attacks.filter(({ at }) => !isArmed || state.cards.inRange(kind, distance(cell, at)));
  const targets = asked.filter(({ refusal }) => refusal === undefined).map(({ at }) => at);
  const isSafe = (each: Cell): boolean => asked.some(({ at }) => at === each) && !targets.includes(each);
  const range = isArmed ? cellsWithin(cell, state.cards.minRange[kind], state.cards.maxRange[kind]) : [];
  // An enemy that is too near looks like a target, and with none in range the nearest stands for all.
  const away = ({ at }: { at: Cell }): number => distance(cell, at);
  const tooNear = attacks.filter((attack) => away(attack) < state.cards.minRange[kind]);
  const nearest = asked.length > 0 ? [] : [...attacks].sort((a, b) => away(a) - away(b)).slice(0, 1);
  const refusals = [...new Set([...asked, ...tooNear, ...nearest].flatMap(({ refusal }) => refusal ?? []))];
  return { moves, range: range.filter((each) => !isSafe(each)), targets, refusals };
}

function threatsTo(state: State, id: number): Cell[] {
  const unit = state.findUnit(id);
  return state
    .units()
    .filter((other) => unit !== NO_UNIT && refusalOf(state, attackAction(other, unit)) === undefined)
    .map((other) => state.cell(other));
}

/** Undefined if no unit has this id. */
export function select(state: State, id: number): Selection | undefined {
  const unit = state.findUnit(id);
  if (unit === NO_UNIT) return undefined;
  const camp = state.camp(unit);
  const [own, enemy] = [turnOf(state, camp), turnOf(state, otherCamp(camp))];
  return {
    cell: state.cell(unit),
    isNextTurn: own !== undefined && own !== state,
    ...(own ? optionsOf(own, id) : { ...NO_OPTIONS, refusals: [NO_NEXT_TURN] }),
    threats: enemy ? threatsTo(enemy, id) : [],
  };
}

export function selectionOverlay(
  layout: Layout,
  { cell, moves, range, targets, threats }: Selection,
): Overlay {
  return {
    under: [
      h("path", { class: "reach", d: layout.hexagons(moves) }),
      h("path", { class: "range", d: layout.hexagons(range) }),
      h("path", { class: "dots", d: moves.map((each) => `M${layout.centre(each)}h0`).join("") }),
      h("path", { class: "targets", d: layout.hexagons(targets, RADIUS) }),
      h("path", { class: "selected", d: layout.hexagons([cell], RADIUS) }),
    ],
    over: threats.map((from) => arrow(layout.centre(from), layout.centre(cell), "threat")),
  };
}
