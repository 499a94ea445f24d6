import {
  type Action,
  CAN_ATTACK,
  distance,
  isMiracle,
  isSplashed,
  listAttacks,
  MAX_ACTIONS,
  otherCamp,
  type Random,
  type State,
  subjectOf,
  type Turn,
  targetOf,
  UNIT_REF_COUNT,
  type UnitRef,
} from "miracle-kit";
import type { Style } from "./style.ts";

const options = new Int32Array(MAX_ACTIONS);
/** For each target, the damage that all who have it in range could deal together. */
const firepower = new Int32Array(UNIT_REF_COUNT);

/** Makes the most gainful attack, again and again, until none is worth it. */
export function attack(turn: Turn, style: Style, random: Random): void {
  const { state } = turn;
  const camp = state.mover;
  let count = 0;
  for (let index = 0; index < state.armySize(camp); index++)
    count = listAttacks(state, state.armyUnit(camp, index), options, count);

  while (count > 0) {
    for (let index = 0; index < count; index++) firepower[targetOf(options[index])] = 0;
    for (let index = 0; index < count; index++)
      firepower[targetOf(options[index])] += state.atk(subjectOf(options[index]));
    let best = -1;
    let most = 0;
    for (let index = 0; index < count; index++) {
      const gain =
        gainOf(state, style, options[index]) +
        style.noise * style.weights.attackNoise * (random.next() - 0.5);
      if (gain <= most) continue;
      best = index;
      most = gain;
    }
    if (best < 0) return;
    turn.play(options[best]);
    options[best] = options[--count];
    let kept = 0;
    for (let index = 0; index < count; index++)
      if (isStillOpen(state, options[index])) options[kept++] = options[index];
    count = kept;
  }
}

function isStillOpen(state: State, action: Action): boolean {
  const unit = subjectOf(action);
  const target = targetOf(action);
  return (
    state.isAlive(unit) &&
    state.has(unit, CAN_ATTACK) &&
    state.atk(unit) > 0 &&
    (isMiracle(target) || state.isAlive(target))
  );
}

function gainOf(state: State, style: Style, action: Action): number {
  const { weights } = style;
  const unit = subjectOf(action);
  const target = targetOf(action);
  const atk = state.atk(unit);
  if (isMiracle(target)) {
    const hp = state.miracleHp(target);
    return firepower[target] >= hp
      ? 1000
      : atk * (weights.siegeBlow + (weights.finishingBlow * firepower[target]) / hp);
  }
  const hp = state.hp(target);
  const together =
    atk < hp && firepower[target] >= hp ? (weights.focus * style.life[state.kind(target)] * atk) / hp : 0;
  const gain =
    (style.harm(state, target, atk) + together) * style.urgency(state, target) +
    weights.disarm * state.atk(target) * (atk >= hp ? 1 : 0);
  return (
    gain +
    splashGain(state, style, unit, target) -
    weights.overkill * Math.max(0, atk - hp) -
    answerCost(state, style, unit, target) +
    weights.eagerness
  );
}

/** What the target's strike back costs us. */
export function answerCost(state: State, style: Style, unit: UnitRef, target: UnitRef): number {
  const range = distance(state.cell(unit), state.cell(target));
  if (!state.cards.strikesBack(state.kind(target), state.kind(unit), range)) return 0;
  return style.weights.strikeBack * style.harm(state, unit, state.atk(target));
}

function splashGain(state: State, style: Style, unit: UnitRef, target: UnitRef): number {
  const damage = state.cards.splash[state.kind(unit)];
  if (damage === 0) return 0;
  const enemy = otherCamp(state.mover);
  let gain = 0;
  for (let index = 0; index < state.armySize(enemy); index++) {
    const other = state.armyUnit(enemy, index);
    if (isSplashed(state, unit, target, other)) gain += style.harm(state, other, damage);
  }
  return gain;
}
