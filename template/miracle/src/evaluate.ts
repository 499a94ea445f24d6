import {
  BARRACK_CELLS,
  type Camp,
  distance,
  HOLY_SHIELD,
  IN_USE,
  leader,
  levelOf,
  otherCamp,
  READY,
  ROUND_LIMIT,
  type Routes,
  type State,
  typeOf,
  type UnitRef,
} from "miracle-kit";
import { priceOf } from "./turn/style.ts";
import type { Weights } from "./weights.ts";

/** How good the game looks for the camp whose turn has just begun, as the log of its odds of winning. */
export function evaluate(state: State, weights: Weights, routes: Routes): number {
  const me = state.mover;
  const enemy = otherCamp(me);
  // Near round 100 the score decides, and units that have no time left to act lose their worth.
  const ending = (state.round / ROUND_LIMIT) ** 8;
  const armies = army(state, me, weights, routes) - army(state, enemy, weights, routes);
  const homes = home(state, me, weights) - home(state, enemy, weights);
  const lead = leader(state) === me ? 1 : -1;
  return (
    (1 - ending) * (armies + weights.tempo * state.mana(me)) +
    homes +
    ending *
      (weights.lateLead * lead + weights.lateMiracleHp * (state.miracleHp(me) - state.miracleHp(enemy)))
  );
}

function home(state: State, camp: Camp, weights: Weights): number {
  const hp = state.miracleHp(camp);
  return weights.miracleHp * hp + weights.miracleSafety * Math.sqrt(hp);
}

function army(state: State, camp: Camp, weights: Weights, routes: Routes): number {
  const { cards } = state;
  const isMover = camp === state.mover;
  let value = 0;
  let siege = 0;
  for (let index = 0; index < state.armySize(camp); index++) {
    const unit = state.armyUnit(camp, index);
    const kind = state.kind(unit);
    const price = priceOf(cards, kind);
    const atk = state.atk(unit);
    const steps = routes.toSiege(camp, kind)[state.cell(unit)];
    const closeness = Math.max(0, 7 - steps);
    value +=
      price * (typeValue(typeOf(kind), weights) - weights.wound * (1 - state.hp(unit) / cards.hp[kind])) +
      weights.level * levelOf(kind) +
      weights.buff * (atk - cards.atk[kind]) +
      (state.has(unit, HOLY_SHIELD) ? weights.shield : 0) +
      weights.progress * price * (14 - Math.min(steps, 20)) +
      weights.pressure * atk * closeness * closeness +
      (isMover ? weights.readyBlow : weights.nextBlow) * bestBlow(state, unit);
    if (steps === 0) siege += atk;
  }
  const hpLeft = state.miracleHp(otherCamp(camp));
  value += (isMover ? weights.readySiege : weights.nextSiege) * Math.min(1, siege / hpLeft);

  for (let barrack = 0; barrack < BARRACK_CELLS.length; barrack++) {
    if (state.holder(barrack) !== camp) continue;
    value +=
      barrack < 2 ? weights.cornerBarrack : barrack === 3 - camp ? weights.nearBarrack : weights.farBarrack;
  }
  if (state.artifactState(camp) === READY) return value;
  return (
    value -
    (state.artifactState(camp) === IN_USE
      ? weights.artifactInUse
      : weights.artifactWait * state.artifactCoolDown(camp))
  );
}

/** The price of the most that a unit could destroy from where it stands, less what it would lose. */
function bestBlow(state: State, unit: UnitRef): number {
  const { cards } = state;
  const kind = state.kind(unit);
  const cell = state.cell(unit);
  const enemy = otherCamp(state.camp(unit));
  let best = 0;
  for (let index = 0; index < state.armySize(enemy); index++) {
    const target = state.armyUnit(enemy, index);
    const range = distance(cell, state.cell(target));
    if (range > cards.maxRange[kind] || !cards.canHit(kind, state.kind(target), range)) continue;
    const answer = cards.strikesBack(state.kind(target), kind, range)
      ? loss(state, unit, state.atk(target))
      : 0;
    best = Math.max(best, loss(state, target, state.atk(unit)) - 0.7 * answer);
  }
  return best;
}

function loss(state: State, unit: UnitRef, damage: number): number {
  if (state.has(unit, HOLY_SHIELD)) return 0;
  const hp = state.hp(unit);
  return (
    priceOf(state.cards, state.kind(unit)) *
    (damage >= hp ? 0.4 + (0.6 * hp) / state.maxHp(unit) : (0.6 * damage) / state.maxHp(unit))
  );
}

function typeValue(type: number, weights: Weights): number {
  switch (type) {
    case 0:
      return weights.archerValue;
    case 1:
      return weights.swordsmanValue;
    case 2:
      return weights.batValue;
    case 3:
      return weights.priestValue;
    case 4:
      return weights.volcanoValue;
    case 5:
      return weights.infernoValue;
    default:
      return weights.frostValue;
  }
}
