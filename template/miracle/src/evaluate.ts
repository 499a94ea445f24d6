import {
  BARRACK_CELLS,
  type Camp,
  DECK_SIZE,
  distance,
  firstSlot,
  HOLY_SHIELD,
  leader,
  levelOf,
  MIRACLE_CELLS,
  otherCamp,
  ROUND_LIMIT,
  type Routes,
  type State,
  typeOf,
  type UnitRef,
} from "miracle-kit";
import { priceOf, type Style } from "./turn/style.ts";
import type { Weights } from "./weights.ts";

/** Units matter to a miracle's fate from this many steps away. */
const FRONT = 7;
const RACE_TURNS = 6;
/** The atk that could start on the enemy miracle in each of the coming turns. */
const arriving = new Int32Array(RACE_TURNS + 1);

/** How good the game looks for the camp whose turn has just begun, as the log of its odds of winning. */
export function evaluate(state: State, style: Style, routes: Routes): number {
  const { weights } = style;
  const me = state.mover;
  const enemy = otherCamp(me);
  // Near round 100 the score decides, and units that have no time left to act lose their worth.
  const ending = (state.round / ROUND_LIMIT) ** 8;
  const forces =
    army(state, me, style, routes) +
    assets(state, me, weights) -
    army(state, enemy, style, routes) -
    assets(state, enemy, weights);
  const tempo = weights.tempo * state.mana(me) + (me === 1 ? weights.secondSeat : -weights.secondSeat);
  const lead = leader(state) === me ? weights.lateLead : -weights.lateLead;
  return (
    (1 - ending) * (forces + tempo) +
    ending * lead +
    health(state, me, weights) -
    health(state, enemy, weights)
  );
}

function health(state: State, camp: Camp, weights: Weights): number {
  const hp = state.miracleHp(camp);
  return (
    hp * (weights.miracleHp + (weights.lateMiracleHp * state.round) / ROUND_LIMIT) +
    weights.miracleSafety * Math.sqrt(hp)
  );
}

/** Barracks, free slots and the wait for the artifact. */
function assets(state: State, camp: Camp, weights: Weights): number {
  let value = -weights.artifactWait * state.artifactCoolDown(camp);
  for (let slot = firstSlot(camp); slot < firstSlot(camp) + DECK_SIZE; slot++)
    value += weights.freeSlot * state.freeCount(slot);
  for (let barrack = 0; barrack < BARRACK_CELLS.length; barrack++) {
    if (state.holder(barrack) !== camp) continue;
    value +=
      barrack < 2 ? weights.cornerBarrack : barrack === 3 - camp ? weights.nearBarrack : weights.farBarrack;
  }
  return value;
}

function army(state: State, camp: Camp, style: Style, routes: Routes): number {
  const { cards } = state;
  const { weights } = style;
  const isMover = camp === state.mover;
  const enemy = otherCamp(camp);
  let value = 0;
  let material = 0;
  let pressure = 0;
  arriving.fill(0);
  for (let index = 0; index < state.armySize(camp); index++) {
    const unit = state.armyUnit(camp, index);
    const kind = state.kind(unit);
    const price = priceOf(cards, kind);
    const cell = state.cell(unit);
    const atk = state.atk(unit);
    const hp = state.hp(unit);
    const steps = routes.toSiege(camp, kind)[cell];
    const closeness = Math.max(0, FRONT - steps);

    // What the enemies around it can do to it, and it to them.
    let guards = 0;
    let danger = 0;
    let blow = 0;
    for (let at = 0; at < state.armySize(enemy); at++) {
      const other = state.armyUnit(enemy, at);
      const range = distance(cell, state.cell(other));
      if (range > 4) continue;
      const otherKind = state.kind(other);
      if (cards.canHit(otherKind, kind, cards.maxRange[otherKind])) guards += state.atk(other);
      const isExposed = cards.canHit(otherKind, kind, range);
      if (isExposed) danger += state.atk(other);
      if (cards.canHit(kind, otherKind, range)) {
        blow = Math.max(
          blow,
          loss(state, other, atk) - (isExposed ? 0.7 * loss(state, unit, state.atk(other)) : 0),
        );
      }
    }
    const isDoomed = !isMover && danger >= hp && !state.has(unit, HOLY_SHIELD);

    material += (price * hp) / cards.hp[kind];
    pressure += atk * closeness;
    if (!isDoomed) arriving[Math.min(RACE_TURNS, Math.ceil(steps / (cards.maxMove[kind] || 0.1)))] += atk;
    value +=
      price * (style.typeValue[typeOf(kind)] + weights.progress * (14 - Math.min(steps, 20))) +
      weights.level * levelOf(kind) +
      weights.buff * (atk - cards.atk[kind]) +
      (state.has(unit, HOLY_SHIELD) ? weights.shield : 0) +
      (weights.freePressure * atk * closeness * hp) / (hp + guards) +
      (isMover ? weights.readyBlow : weights.nextBlow) * blow +
      (steps === 0 && danger === 0 ? weights.safeSiege * atk : 0);
  }
  const hpLeft = state.miracleHp(enemy);
  return (
    value +
    material * (weights.material + (weights.lateMaterial * state.round) / ROUND_LIMIT) +
    weights.firstMaterial * Math.sqrt(material) +
    weights.pressure * pressure -
    weights.guard * Math.sqrt(pressure * homeGuard(state, enemy)) +
    (isMover ? weights.readySiege : weights.nextSiege) * Math.min(1, arriving[0] / hpLeft) +
    (isMover ? weights.readyRace : weights.nextRace) / (0.5 + turnsToDeal(hpLeft))
  );
}

/** How long the arriving units would need for this much damage, if nobody stopped them. */
function turnsToDeal(damage: number): number {
  let left = damage;
  let perTurn = 0;
  for (let turn = 0; turn < RACE_TURNS; turn++) {
    perTurn += arriving[turn];
    if (perTurn >= left) return turn + left / perTurn;
    left -= perTurn;
  }
  return RACE_TURNS + 2;
}

function homeGuard(state: State, camp: Camp): number {
  let guard = 0;
  for (let index = 0; index < state.armySize(camp); index++) {
    const unit = state.armyUnit(camp, index);
    guard += state.atk(unit) * Math.max(0, FRONT - distance(state.cell(unit), MIRACLE_CELLS[camp]));
  }
  return guard;
}

/** The share of a unit's price that a hit destroys. */
function loss(state: State, unit: UnitRef, damage: number): number {
  if (state.has(unit, HOLY_SHIELD)) return 0;
  const hp = state.hp(unit);
  return (
    priceOf(state.cards, state.kind(unit)) *
    ((damage >= hp ? 0.4 : 0) + (0.6 * Math.min(hp, damage)) / state.maxHp(unit))
  );
}
