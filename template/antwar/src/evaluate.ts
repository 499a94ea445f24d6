// How good a state or a schedule is, in coins.
import type { Hill } from "miracle-kit/search";
import { battle } from "./battle.ts";
import { BASES, distance, NOWHERE } from "./board.ts";
import { weights } from "./parameters.ts";
import type { Move } from "./rules.ts";
import { HORIZON, obey, type Schedule, vary } from "./schedule.ts";
import { centreOf, copy, isReady, ROUNDS, type Side, type State } from "./state.ts";
import { buildPrice, EMP, refund, STORM, TOWERS, WEAPONS } from "./units.ts";

const ENDGAME_ROUNDS = 60;
/** By a tower's level, what its upgrades have cost. */
const INVESTED = [0, 60, 260];
/** By its distance from the base, how much of a threat an ant is. */
const THREATS = [0, 1, 0.6, 0.3, 0.1];
/** About the most coins that a round brings. */
const BEST_INCOME = 3;

/** A side's coins if it sold all its towers. */
export function wealth({ coins, towers }: Side): number {
  let spent = buildPrice(towers.length) - buildPrice(0);
  for (const { type } of towers) spent += INVESTED[TOWERS[type].level];
  return coins + refund(spent);
}

/** From 1 for most of the game down to nearly 0, since coins win nothing at its end. */
export const coinValue = ({ round }: State): number => Math.min(1, (ROUNDS - round) / ENDGAME_ROUNDS);

/** A storm in the last rounds kills the ants that no tower reaches in time. One that comes too early rules that out. */
const lacksLastStorm = (side: Side): boolean =>
  !isReady(side, STORM, ROUNDS - 1) && side.weapons[STORM].usedIn < ROUNDS - WEAPONS[STORM].rounds;

function danger({ ants }: Side, base: number): number {
  let sum = weights.ant * ants.length;
  for (const { cell } of ants)
    if (distance(cell, base) < THREATS.length) sum += weights.threat * THREATS[distance(cell, base)];
  return sum;
}

/**
 * What a seat has, and what it gains and loses if it keeps to a schedule while the other does nothing. A timid seat
 * leaves its towers under an EMP alone, as bots on the official SDK do.
 */
function outlook(start: State, seat: number, schedule: Schedule, least = -Infinity, isTimid = false): number {
  const state = copy(start);
  const [side, other] = [state.sides[seat], state.sides[1 - seat]];
  const [coin, miss] = [coinValue(start), side.hp === other.hp ? weights.miss : 0];
  const worth = (): number =>
    coin * wealth(side) + weights.hp * side.hp - miss * (other.diedOfAge + Number(lacksLastStorm(side)));
  const played: Move[] = [];
  let [last, weight, left] = [worth(), 1, schedule];
  // Of two schedules that do the same, the shorter is easier to improve.
  let sum = last - 0.01 * schedule.length;
  state.player = seat;
  for (const end = Math.min(ROUNDS, start.round + HORIZON); state.round < end; state.round++) {
    left = obey(state, left, played, isTimid ? centreOf(other, EMP, state.round) : NOWHERE);
    battle(other, side, state.round);
    const now = worth();
    sum += weight * (now - last - danger(other, BASES[seat]));
    last = now;
    weight *= 1 - weights.delay;
    if (sum + (weight * BEST_INCOME) / weights.delay < least) return -Infinity;
  }
  return state.round === ROUNDS ? sum - weight * miss * other.ants.length : sum;
}

/** The search for a seat's best schedule. */
export const defence = (state: State, seat: number, isTimid = false): Hill<Schedule> => ({
  vary: (schedule, random) => vary(state.sides[seat], state.round, schedule, random),
  rate: (schedule, least) => outlook(state, seat, schedule, least, isTimid),
});

/** For the kit's tools, which search the game move by move. */
export function evaluate(state: State): number[] {
  const lead = outlook(state, 0, []) - outlook(state, 1, []);
  return [lead, -lead];
}
