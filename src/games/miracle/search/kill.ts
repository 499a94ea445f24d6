import { typeOf } from "../cards/cards.ts";
import { HOLY_LIGHT, otherCamp, PRIEST, type UnitRef, WIND_BLESSING } from "../cards/names.ts";
import { type Action, attackAction, subjectOf, targetOf, useAction } from "../engine/action.ts";
import { applyLegal } from "../engine/apply.ts";
import { type Cell, distance, MAP_CELLS, MIRACLE_CELLS } from "../engine/board.ts";
import { canAffordArtifact, listMoves, listSummons, MAX_ACTIONS } from "../engine/legal.ts";
import { CAN_ATTACK, type State } from "../engine/state.ts";
import { Turn } from "./turn.ts";

const listed = new Int32Array(MAX_ACTIONS);

const enemyMiracle = (state: State): Cell => MIRACLE_CELLS[otherCamp(state.mover)];
const hpLeft = (state: State): number => state.miracleHp(otherCamp(state.mover));
const army = (state: State): UnitRef[] => state.units().filter((unit) => state.camp(unit) === state.mover);
const besieges = (state: State, unit: UnitRef, from: Cell = state.cell(unit)): boolean =>
  state.cards.inRange(state.kind(unit), distance(from, enemyMiracle(state)));
const canStrike = (state: State, unit: UnitRef): boolean =>
  state.has(unit, CAN_ATTACK) && state.atk(unit) > 0 && besieges(state, unit);
const readyDamage = (state: State): number =>
  army(state).reduce((sum, unit) => sum + (canStrike(state, unit) ? state.atk(unit) : 0), 0);

/**
 * A turn that destroys the enemy miracle, if attacks do so with the help of HolyLight, WindBlessing and Priests
 * that move or are summoned. Helpers are chosen greedily, and no defender is first cleared out of the way.
 */
export function findKill(state: State): Turn | undefined {
  if (mostDamage(state) < hpLeft(state)) return undefined;
  for (const aim of [undefined, ...usefulAims(state)]) {
    const turn = new Turn(state.clone());
    if (aim !== undefined) strikeWithArtifact(turn, aim);
    addAuras(turn);
    strike(turn);
    if (hpLeft(turn.state) <= 0) return turn;
  }
  return undefined;
}

function usableArtifact(state: State): number | undefined {
  return canAffordArtifact(state) ? state.artifact(state.mover) : undefined;
}

/** A generous bound, cheap enough for every node of a search. */
function mostDamage(state: State): number {
  const { cards, mover: camp } = state;
  const artifact = usableArtifact(state);
  const wind = artifact === WIND_BLESSING;
  const auras = state.findSlot(camp, PRIEST) < 0 ? 0 : 2 * Math.max(...cards.data.UnitData.Priest.atk_up);
  const boost = auras + (artifact === HOLY_LIGHT ? cards.data.Artifacts.HolyLight.atk_up : 0);
  let damage = 0;
  for (let index = 0; index < state.armySize(camp); index++) {
    const unit = state.armyUnit(camp, index);
    const kind = state.kind(unit);
    const reach = cards.maxRange[kind] + (wind ? cards.maxMove[kind] : 0);
    if (distance(state.cell(unit), enemyMiracle(state)) > reach) continue;
    damage += (state.atk(unit) + boost) * (wind && besieges(state, unit) ? 2 : 1);
  }
  return damage;
}

function usefulAims(state: State): Cell[] {
  const artifact = usableArtifact(state);
  if (artifact !== HOLY_LIGHT && artifact !== WIND_BLESSING) return [];
  const { cards } = state;
  const reach =
    Math.max(...army(state).map((unit) => cards.maxRange[state.kind(unit)])) + cards.artifactRange[artifact];
  return MAP_CELLS.filter((cell) => distance(cell, enemyMiracle(state)) <= reach);
}

function strikeWithArtifact(turn: Turn, aim: Cell): void {
  const { state } = turn;
  if (state.artifact(state.mover) === WIND_BLESSING) {
    strike(turn);
    // Whoever has not struck walks to where the wind lets it, the hardest hitter first.
    for (const unit of army(state).sort((a, b) => state.atk(b) - state.atk(a))) {
      const move = listed
        .subarray(0, listMoves(state, unit, listed))
        .find(
          (action) =>
            distance(targetOf(action), aim) <= state.cards.artifactRange[WIND_BLESSING] &&
            besieges(state, unit, targetOf(action)),
        );
      if (move !== undefined && state.atk(unit) > 0) turn.play(move);
    }
  }
  turn.play(useAction(aim));
}

function addAuras(turn: Turn): void {
  const { state } = turn;
  if (state.findSlot(state.mover, PRIEST) < 0) return;
  const trial = state.clone();
  const playBest = (actions: Iterable<Action>): boolean => {
    let best: Action | undefined;
    let most = readyDamage(state);
    if (most === 0 || most >= hpLeft(state)) return false;
    for (const action of actions) {
      applyLegal(trial.copyFrom(state), action);
      const damage = readyDamage(trial);
      if (damage > most) [best, most] = [action, damage];
    }
    if (best !== undefined) turn.play(best);
    return best !== undefined;
  };
  for (const unit of army(state)) {
    if (state.isPriest(unit)) playBest(listed.subarray(0, listMoves(state, unit, listed)));
  }
  const isPriest = (action: Action): boolean => typeOf(subjectOf(action)) === PRIEST;
  while (playBest(listed.subarray(0, listSummons(state, listed)).filter(isPriest)));
}

function strike(turn: Turn): void {
  const { state } = turn;
  for (const unit of army(state))
    if (canStrike(state, unit)) turn.play(attackAction(unit, otherCamp(state.mover)));
}
