// How good a state is, in coins.
import { battle } from "./battle.ts";
import { weights } from "./parameters.ts";
import { copy, ROUNDS, type Side, type State } from "./state.ts";
import { buildPrice, refund, TOWERS } from "./units.ts";

const HORIZON = 48;
/** By a tower's level, what its upgrades have cost. */
const INVESTED = [0, 60, 260];

/** A side's coins if it sold all its towers. */
export function wealth({ coins, towers }: Side): number {
  let spent = buildPrice(towers.length) - buildPrice(0);
  for (const { type } of towers) spent += INVESTED[TOWERS[type].level];
  return coins + refund(spent);
}

const worth = (side: Side): number => wealth(side) + weights.hp * side.hp + weights.kill * side.kills;

/** What a side has, and what it gains and loses if nobody does anything more. */
function outlook(attacker: Side, defender: Side, now: number): number {
  let [last, sum, weight] = [worth(defender), worth(defender), 1];
  for (let round = now; round < Math.min(ROUNDS, now + HORIZON); round++) {
    battle(attacker, defender, round);
    const next = worth(defender);
    sum += weight * (next - last);
    [last, weight] = [next, weight * (1 - weights.delay)];
  }
  return sum;
}

export function evaluate(state: State): number[] {
  const [first, second] = copy(state).sides;
  const lead = outlook(second, first, state.round) - outlook(first, second, state.round);
  return [lead, -lead];
}
