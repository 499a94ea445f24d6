import {
  type Camp,
  cellOf,
  cubeDistance,
  defineParameters,
  type GameMap,
  GROUND,
  MIRACLE_CELLS,
  otherCamp,
  type Pos,
  samePos,
  stepsTo,
  type Unit,
} from "miracle-kit";
import tuned from "./tuned.json" with { type: "json" };

/** What each thing is worth. About 1 is a clear lead. `npm run tune` looks for better values. */
const weights = defineParameters(
  {
    miracleHp: { value: 0.1, min: 0, max: 0.4 },
    barrack: { value: 0.2, min: 0, max: 0.6 },
    material: { value: 0.05, min: 0, max: 0.2 },
    advance: { value: 0.005, min: 0, max: 0.02 },
    aim: { value: 0.01, min: 0, max: 0.05 },
  },
  tuned,
);

/** The Inferno comes with an artifact, so its card has no cost. */
const INFERNO_COST = 10;
const LONGEST_WALK = 20;
const stepsToMiracle = MIRACLE_CELLS.map((cell) => stepsTo([cell], GROUND));

function inRange(unit: Unit, pos: Pos): boolean {
  const distance = cubeDistance(unit.pos, pos);
  return distance >= unit.atkRange[0] && distance <= unit.atkRange[1];
}

/** Each term is one reason why a unit is good, or bad, for its own camp. Add yours here. */
const terms: Record<string, (unit: Unit, map: GameMap) => number> = {
  // It is worth its cost, and half of that when it is nearly dead.
  material(unit) {
    const cost = unit.type === "Inferno" ? INFERNO_COST : unit.cost;
    return weights.material * cost * (0.5 + (0.5 * unit.hp) / unit.maxHp);
  },
  // It is near the enemy miracle, but need not come closer than its range.
  advance(unit) {
    const steps = stepsToMiracle[otherCamp(unit.camp)][cellOf(unit.pos)];
    return weights.advance * (LONGEST_WALK - Math.max(steps, unit.atkRange[1]));
  },
  // It has something to attack, best of all the miracle.
  aim(unit, map) {
    if (inRange(unit, map.miracles[otherCamp(unit.camp)].pos)) return 2 * weights.aim * unit.atk;
    const hasTarget = map.units.some((other) => other.camp !== unit.camp && inRange(unit, other.pos));
    return hasTarget ? weights.aim * unit.atk : 0;
  },
  // It stands on a barrack that it is about to take.
  capture(unit, map) {
    const barrack = map.barracks.find(({ pos }) => samePos(pos, unit.pos));
    return barrack && barrack.camp !== unit.camp ? weights.barrack : 0;
  },
};
const termList = Object.values(terms);

export function rateUnit(unit: Unit, map: GameMap): number {
  return termList.reduce((sum, term) => sum + term(unit, map), 0);
}

function rateCamp(map: GameMap, camp: Camp): number {
  let sum = weights.miracleHp * map.miracles[camp].hp;
  for (const barrack of map.barracks) if (barrack.camp === camp) sum += weights.barrack;
  for (const unit of map.units) if (unit.camp === camp) sum += rateUnit(unit, map);
  return sum;
}

/** How far a camp is ahead. */
export function evaluate(map: GameMap, camp: Camp): number {
  return rateCamp(map, camp) - rateCamp(map, otherCamp(camp));
}
