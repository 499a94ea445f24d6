import { otherCamp, type UnitRef } from "../cards/names.ts";
import { type Action, subjectOf, targetOf } from "../engine/action.ts";
import { listAttacks, MAX_ACTIONS } from "../engine/legal.ts";
import { refusalOf } from "../engine/refusal.ts";
import { HOLY_SHIELD, type State } from "../engine/state.ts";
import { Turn } from "./turn.ts";

const listed = new Int32Array(MAX_ACTIONS);

/** For each enemy with a holy shield, a turn that breaks it and kills the unit with few attacks, if there is one. */
export function findShieldKills(state: State): Turn[] {
  const enemy = otherCamp(state.mover);
  const kills: Turn[] = [];
  for (let index = 0; index < state.armySize(enemy); index++) {
    const target = state.armyUnit(enemy, index);
    const kill = state.has(target, HOLY_SHIELD) && killTogether(state, target, attacksOn(state, target));
    if (kill) kills.push(kill);
  }
  return kills;
}

function attacksOn(state: State, target: UnitRef): Action[] {
  let count = 0;
  for (let index = 0; index < state.armySize(state.mover); index++)
    count = listAttacks(state, state.armyUnit(state.mover, index), listed, count);
  return [...listed.subarray(0, count)].filter((attack) => targetOf(attack) === target);
}

function killTogether(state: State, target: UnitRef, attacks: Action[]): Turn | undefined {
  const atkOf = (attack: Action): number => state.atk(subjectOf(attack));
  attacks.sort((a, b) => atkOf(a) - atkOf(b));
  // The weakest breaks the shield. Then the strongest strike, and the weakest that is enough ends it.
  const chosen = attacks.splice(0, 1);
  for (let hp = state.hp(target); hp > 0; hp -= atkOf(chosen[chosen.length - 1])) {
    if (attacks.length === 0) return undefined;
    chosen.push(
      ...attacks.splice(
        attacks.findIndex((attack) => atkOf(attack) >= hp),
        1,
      ),
    );
  }
  const turn = new Turn(state.clone());
  // A Priest that dies of a strike back takes its aura with it, so a later attack may fail.
  for (const attack of chosen) if (refusalOf(turn.state, attack) === undefined) turn.play(attack);
  return turn.state.isAlive(target) ? undefined : turn;
}
