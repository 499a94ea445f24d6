// What happens after both sides have moved. One side's ants meet only the other side's towers, so a round is
// two battles that know nothing of each other.
import { BASES, distance, NOWHERE, PATHS, STEPS } from "./board.ts";
import { type Ant, centreOf, covers, NEVER, type Side, type Tower, type Trail } from "./state.ts";
import {
  ANT_HP,
  BOUNTIES,
  DEFLECTOR,
  DOUBLE,
  EMP,
  HATCH_INTERVALS,
  ICE,
  LIFETIME,
  PULSE,
  QUICK_PLUS,
  STORM,
  TOWERS,
} from "./units.ts";

/** Each round, a pheromone keeps this part, and the rest is drawn to the usual level. */
const KEPT = 0.97;
const USUAL = 10;
/** What an ant's end adds to the pheromones on its trail. */
const [ARRIVED, KILLED, TOO_OLD] = [10, -5, -3];

/** The nearest living ant in range, and of those the oldest. */
function targetOf(tower: Tower, ants: readonly Ant[], spared?: Ant): Ant | undefined {
  let target: Ant | undefined;
  let least = TOWERS[tower.type].range + 1;
  for (const ant of ants) {
    const away = distance(tower.cell, ant.cell);
    if (away >= least || ant.hp <= 0 || ant === spared) continue;
    least = away;
    target = ant;
  }
  return target;
}

function hit(ant: Ant, damage: number, deflector: number): void {
  if (ant.evasions > 0) ant.evasions--;
  else if (2 * damage >= ANT_HP[ant.level] || !covers(deflector, ant.cell)) ant.hp -= damage;
}

function fire(tower: Tower, attacker: Side, round: number): void {
  const { ants } = attacker;
  const target = targetOf(tower, ants);
  if (!target) return;
  const { damage, interval, splash } = TOWERS[tower.type];
  const deflector = centreOf(attacker, DEFLECTOR, round);
  tower.wait = interval;
  if (splash > 0) {
    const centre = tower.type === PULSE ? tower.cell : target.cell;
    for (const ant of ants) if (distance(centre, ant.cell) <= splash) hit(ant, damage, deflector);
    return;
  }
  hit(target, damage, deflector);
  if (tower.type === ICE) target.frozenIn = round;
  if (tower.type !== DOUBLE && tower.type !== QUICK_PLUS) return;
  const second = targetOf(tower, ants, tower.type === DOUBLE ? target : undefined);
  if (second) hit(second, damage, deflector);
}

function walk(ant: Ant, { seat, pheromones }: Side): void {
  let next = NOWHERE;
  let most = -1;
  for (const { cell, pull } of STEPS[seat][ant.cell]) {
    const smell = pheromones[cell] * pull;
    if (smell <= most || cell === ant.from) continue;
    most = smell;
    next = cell;
  }
  ant.from = next === NOWHERE ? NOWHERE : ant.cell;
  if (next === NOWHERE) return;
  ant.cell = next;
  ant.trail = { cell: next, earlier: ant.trail };
}

const isMarked = new Uint8Array(PATHS.length);

/** A cell that the ant crossed twice is marked once. */
function mark(ant: Ant, pheromones: Float64Array, amount: number): void {
  isMarked.fill(0);
  for (let trail: Trail | undefined = ant.trail; trail; trail = trail.earlier) {
    const { cell } = trail;
    if (!isMarked[cell]) pheromones[cell] = Math.max(0, pheromones[cell] + amount);
    isMarked[cell] = 1;
  }
}

/** Returns whether the ant's life has ended. */
function settle(ant: Ant, attacker: Side, defender: Side, round: number): boolean {
  if (ant.hp <= 0) {
    mark(ant, attacker.pheromones, KILLED);
    defender.coins += BOUNTIES[ant.level];
    defender.kills++;
  } else if (ant.cell === BASES[defender.seat]) {
    mark(ant, attacker.pheromones, ARRIVED);
    if (defender.hp === 1) defender.felledBy = ant.bornIn;
    defender.hp = Math.max(0, defender.hp - 1);
  } else if (round - ant.bornIn > LIFETIME) {
    mark(ant, attacker.pheromones, TOO_OLD);
    attacker.diedOfAge++;
  } else return false;
  return true;
}

function hatch({ seat, ants, armour: level }: Side, bornIn: number): void {
  const cell = BASES[seat];
  const trail = { cell, earlier: undefined };
  ants.push({ cell, from: NOWHERE, trail, hp: ANT_HP[level], level, bornIn, frozenIn: NEVER, evasions: 0 });
}

/** One round of the attacker's ants against the defender's towers, with all that the defender earns in it. */
export function battle(attacker: Side, defender: Side, round: number): void {
  const { ants, pheromones } = attacker;
  const storm = centreOf(defender, STORM, round);
  if (storm !== NOWHERE) for (const ant of ants) if (covers(storm, ant.cell)) ant.hp = 0;
  const emp = centreOf(attacker, EMP, round);
  for (const tower of defender.towers) {
    if (covers(emp, tower.cell)) continue;
    if (tower.wait > 0) tower.wait--;
    if (tower.wait === 0) fire(tower, attacker, round);
  }
  for (const ant of ants) {
    if (ant.frozenIn === round) ant.from = NOWHERE;
    else if (ant.hp > 0 && round - ant.bornIn <= LIFETIME) walk(ant, attacker);
  }
  for (let cell = 0; cell < pheromones.length; cell++)
    pheromones[cell] = KEPT * pheromones[cell] + (1 - KEPT) * USUAL;
  let alive = 0;
  for (const ant of ants) if (!settle(ant, attacker, defender, round)) ants[alive++] = ant;
  while (ants.length > alive) ants.pop();
  if (round % HATCH_INTERVALS[attacker.speed] === 0) hatch(attacker, round);
  defender.coins++;
}
