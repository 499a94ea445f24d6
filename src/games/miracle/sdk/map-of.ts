/** The typed models of a position inside a search, for which no message exists. */
import { levelOf, nameOf } from "../cards/cards.ts";
import { CAMPS, type UnitRef } from "../cards/names.ts";
import { BARRACK_CELLS } from "../engine/board.ts";
import { CAN_ATTACK, CAN_MOVE, HOLY_SHIELD, type State } from "../engine/state.ts";
import { boardWith, type GameMap, sharedPos, type Unit } from "./models.ts";

function unitOf(state: State, unit: UnitRef): Unit {
  const { cards } = state;
  const kind = state.kind(unit);
  return {
    id: state.id(unit),
    camp: state.camp(unit),
    type: nameOf(kind),
    cost: cards.cost[kind],
    atk: state.atk(unit),
    maxHp: state.maxHp(unit),
    hp: state.hp(unit),
    atkRange: [cards.minRange[kind], cards.maxRange[kind]],
    maxMove: cards.maxMove[kind],
    coolDown: cards.coolDown[kind],
    pos: sharedPos(state.cell(unit)),
    level: levelOf(kind),
    flying: cards.flying[kind] !== 0,
    atkFlying: cards.atkFlying[kind] !== 0,
    agility: cards.agility[kind] !== 0,
    holyShield: state.has(unit, HOLY_SHIELD),
    canAtk: state.has(unit, CAN_ATTACK),
    canMove: state.has(unit, CAN_MOVE),
  };
}

/** What a client's `map` would be in this position. */
export function mapOf(state: State): GameMap {
  const units: Unit[] = [];
  for (let index = 0; index < state.unitCount; index++) units.push(unitOf(state, state.unit(index)));
  return boardWith(
    units,
    BARRACK_CELLS.map((_, barrack) => state.holder(barrack)),
    CAMPS.map((camp) => state.miracleHp(camp)),
  );
}
