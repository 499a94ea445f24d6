// What to spend on the attack. The enemy's answers are found by the same search as our own defence.
import type { Turn } from "miracle-kit/game";
import { climb } from "miracle-kit/search";
import { BASES, CELLS, distance } from "./board.ts";
import { coinValue, defence, wealth } from "./evaluate.ts";
import { weights } from "./parameters.ts";
import { allows, END, type Move, play, priceOf } from "./rules.ts";
import { obey, type Schedule } from "./schedule.ts";
import { copy, isReady, ROUNDS, type State } from "./state.ts";
import { DEFLECTOR, EMP, EVASION, NO_TOWER, WEAPONS } from "./units.ts";

type Limits = ReturnType<Turn["limits"]>;

/** How many strikes are looked at in a turn. */
const STRIKES = 40;
const TARGETS = BASES.map((base) => CELLS.filter((cell) => distance(cell, base) <= 6));
const ARMOUR: Move = { kind: "armour" };
/** Later than this, tougher ants change nothing. */
const LAST_UPGRADE = ROUNDS - 24;

/** A part of the time that is left, or of the turn's nodes. */
function share(limits: Limits, part: number): Limits {
  const now = performance.now();
  const nodes = limits.nodes && Math.ceil(part * limits.nodes);
  return { ...limits, nodes, deadline: now + part * (limits.deadline - now) };
}

/** Whoever is ahead wins by defence alone. A tie is left alone until the endgame. */
export function mustAttack(state: State): boolean {
  const [side, enemy] = [state.sides[state.player], state.sides[1 - state.player]];
  const lead = side.hp - enemy.hp || side.diedOfAge - enemy.diedOfAge;
  return lead < 0 || (lead === 0 && coinValue(state) < 1);
}

/** Tougher ants, or else a super weapon that does more harm than it costs, or nothing. Updates the enemy's schedule. */
export function attack(state: State, schedules: Schedule[], limits: Limits): Move[] {
  const { round, player } = state;
  const [side, enemy] = [state.sides[player], 1 - player];
  const spare = wealth(side) - weights.reserve * coinValue(state);
  if (round < LAST_UPGRADE && allows(state, ARMOUR) && priceOf(side, ARMOUR) <= spare) return [ARMOUR];
  const weapons = [EMP, DEFLECTOR, EVASION].filter(
    (weapon) => isReady(side, weapon, round) && WEAPONS[weapon].price <= spare,
  );
  if (weapons.length === 0) return [];

  const usual = climb(defence(play(copy(state), END), enemy, true), schedules[enemy], share(limits, 0.15));
  schedules[enemy] = usual.best.filter((order) => order.round > round);
  const [best] = Array.from({ length: STRIKES }, () => {
    const [weapon, cell] = [limits.random.pick(weapons), limits.random.pick(TARGETS[enemy])];
    const after = copy(state);
    const moves: Move[] = [];
    obey(after, [{ round, weapon, cell, type: NO_TOWER }], moves);
    const answers = defence(play(after, END), enemy, true);
    const cost = weights.profit * coinValue(state) * WEAPONS[weapon].price + weights.miss / 2;
    return { moves, answers, enough: usual.value - cost, gain: -cost - answers.rate(usual.best, -Infinity) };
  }).sort((a, b) => b.gain - a.gain);
  const { enough } = best;
  return climb(best.answers, usual.best, { ...share(limits, 0.6), enough }).value < enough ? best.moves : [];
}
