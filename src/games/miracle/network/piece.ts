import { type Cards, KIND_COUNT, type Kind, levelOf, typeOf } from "../cards/cards.ts";
import type { Camp, CreatureCode, Level, UnitRef } from "../cards/names.ts";
import { BARRACK_CELLS, type Cell, cellAt } from "../engine/board.ts";
import { HOLY_SHIELD, type State, WEARS_ANY_SHIELD } from "../engine/state.ts";
import { Routes, type StepTable } from "../search/routes.ts";

/**
 * A unit as a feature sees it. It leads to no other unit and to no cell, so whatever a feature works out from it
 * stays true until the unit itself changes.
 */
export interface Piece {
  readonly cards: Cards;
  /** Whether it is on the side that is just ending its turn. The other side acts next. */
  readonly isMover: boolean;
  readonly kind: Kind;
  readonly type: CreatureCode;
  readonly level: Level;
  readonly hp: number;
  readonly maxHp: number;
  /** The mover's is without auras, which change with every step. A `friend` feature can see the Priests. */
  readonly atk: number;
  readonly hasHolyShield: boolean;
  readonly wearsShield: boolean;
  /** How many more turn ends its HolyLight lasts. */
  readonly lightTurns: number;
  /** Who holds each barrack of the turned board: 0 nobody, 1 its own camp, 2 the enemy. */
  readonly barracks: readonly number[];
  /** For each cell of the turned board, the steps to where it can hit the enemy miracle. */
  readonly toSiege: StepTable;
}

const TWICE_THE_CENTRE = 2 * cellAt(0, 0);

/** A cell as a camp sees it: with its own miracle where camp 0's is. */
export const turned = (cell: Cell, camp: Camp): Cell => (camp === 0 ? cell : TWICE_THE_CENTRE - cell);

/** Every value of `barracks`, by `holdersCode`. */
const HOLDERS = Array.from({ length: 3 ** BARRACK_CELLS.length }, (_, code) =>
  BARRACK_CELLS.map((_, barrack) => Math.floor(code / 3 ** barrack) % 3),
);

/** Who holds the barracks, as one number. Turning the board swaps each barrack with its neighbour in the list. */
export function holdersCode(state: State, camp: Camp): number {
  let code = 0;
  for (let barrack = BARRACK_CELLS.length - 1; barrack >= 0; barrack--) {
    const holder = state.holder(barrack ^ camp);
    code = 3 * code + (holder < 0 ? 0 : 1 + (holder ^ camp));
  }
  return code;
}

function atkOf(state: State, unit: UnitRef): number {
  if (state.camp(unit) !== state.mover) return state.atk(unit);
  const { atk, data } = state.cards;
  return atk[state.kind(unit)] + (state.holyLights(unit) === 0 ? 0 : data.Artifacts.HolyLight.atk_up);
}

const lightTurnsOf = (state: State, unit: UnitRef): number => 32 - Math.clz32(state.holyLights(unit));

export function pieceOf(state: State, unit: UnitRef): Piece {
  const { cards } = state;
  const kind = state.kind(unit);
  return {
    cards,
    isMover: state.camp(unit) === state.mover,
    kind,
    type: typeOf(kind),
    level: levelOf(kind),
    hp: state.hp(unit),
    maxHp: state.maxHp(unit),
    atk: atkOf(state, unit),
    hasHolyShield: state.has(unit, HOLY_SHIELD),
    wearsShield: state.has(unit, WEARS_ANY_SHIELD),
    lightTurns: lightTurnsOf(state, unit),
    barracks: HOLDERS[holdersCode(state, state.camp(unit))],
    toSiege: Routes.of(cards).toSiege(0, kind),
  };
}

/** Whether `pieceOf` would give the same piece again, given the same cards, mover and barracks. */
export const isSameUnit = (piece: Piece, state: State, unit: UnitRef): boolean =>
  piece.hp === state.hp(unit) &&
  piece.kind === state.kind(unit) &&
  piece.atk === atkOf(state, unit) &&
  piece.maxHp === state.maxHp(unit) &&
  piece.hasHolyShield === state.has(unit, HOLY_SHIELD) &&
  piece.wearsShield === state.has(unit, WEARS_ANY_SHIELD) &&
  piece.lightTurns === lightTurnsOf(state, unit);

/** The same, given only the same cards. */
export const isSamePiece = (piece: Piece, state: State, unit: UnitRef): boolean =>
  isSameUnit(piece, state, unit) &&
  piece.isMover === (state.camp(unit) === state.mover) &&
  piece.barracks === HOLDERS[holdersCode(state, state.camp(unit))];

/** Equal for equal pieces, and seldom for others. */
export function hashOfPiece(state: State, unit: UnitRef): number {
  const camp = state.camp(unit);
  const flags = 2 * lightTurnsOf(state, unit) + Number(state.has(unit, HOLY_SHIELD));
  const stats =
    (((flags * 16 + state.maxHp(unit)) * 16 + state.hp(unit)) * 16 + atkOf(state, unit)) * KIND_COUNT;
  return (
    (((stats + state.kind(unit)) * HOLDERS.length + holdersCode(state, camp)) * 2 + (camp ^ state.mover)) &
    0x3fffffff
  );
}
