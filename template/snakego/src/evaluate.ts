// A rough count of how good a state is, in walls. The network learns what it misses.
import { BODY } from "./board.ts";
import { findLoops, loops } from "./loops.ts";
import { ITEM_ROUNDS, MAX_SNAKES, roundsLeft, type Snake, type State } from "./rules.ts";
import { coveredBy, coveredFor, findTerritory, NOBODY, owners, rooms, slotOf, steps } from "./territory.ts";

/** Items that come later than this are not yet raced for. */
const LOOKAHEAD_ROUNDS = 24;
/** In the last rounds, what a snake might still do is worth less and less. */
const ENDGAME_ROUNDS = 30;
const [LENGTH, GUN, ALIVE, SNAKES] = [1.25, 3, 0.3, 20];

/** The items that some snake is first to reach. Only the first `claimCount` hold. */
export const claims: { slot: number; comesIn: number; steps: number }[] = [];
export let claimCount = 0;

const promise = (state: State): number => Math.min(1, roundsLeft(state) / ENDGAME_ROUNDS);
const lengthValue = (state: State): number => 1 + (LENGTH - 1) * promise(state);
export const lengthOf = (state: State, { body, bank }: Snake): number =>
  body.length + Math.min(bank, roundsLeft(state));

/** Fills `claims`, and returns how much more of the items seat 0 will get. */
function raceLead(state: State): number {
  const { round, lastRound, schedule, items, board } = state;
  const until = Math.min(lastRound, round + LOOKAHEAD_ROUNDS);
  let lead = 0;
  claimCount = 0;
  for (let comesIn = Math.max(1, round - ITEM_ROUNDS + 1); comesIn <= until; comesIn++) {
    const cell = schedule.cells[comesIn];
    if (cell === 0 || (comesIn <= round && items[cell] !== comesIn)) continue;
    const isCovered = board[cell] >= BODY && comesIn - round < coveredFor[cell];
    const slot = isCovered ? coveredBy[cell] : owners[cell];
    const away = isCovered ? 0 : steps[cell];
    if (slot === NOBODY || round + away >= Math.min(comesIn + ITEM_ROUNDS, lastRound + 1)) continue;
    claims[claimCount++] = { slot, comesIn, steps: away };
    const value = schedule.growth[comesIn] * lengthValue(state) || GUN * promise(state);
    const share = 0.8 / (1 + 0.08 * away + 0.06 * Math.max(0, comesIn - round - away));
    lead += (slot < MAX_SNAKES ? share : -share) * value;
  }
  return lead;
}

function sideValue(state: State, seat: number): number {
  const side = state.snakes[seat];
  const ahead = promise(state);
  if (side.length === 0) return state.walls[seat] - ALIVE * roundsLeft(state) - 2 * SNAKES * ahead;
  let sum = state.walls[seat] - (SNAKES * ahead) / side.length ** 2;
  for (let index = 0; index < side.length; index++) {
    const slot = slotOf(seat, index);
    findLoops(state, side[index], slot);
    const whole = lengthOf(state, side[index]) * lengthValue(state) + (side[index].hasGun ? GUN * ahead : 0);
    const { sure, hoped } = loops[slot];
    const danger = (2 / (2 + rooms[slot])) * Math.min(1, roundsLeft(state) / 6);
    sum += whole + 0.6 * Math.max(0, hoped - whole - 2 * ahead) - danger * Math.max(0, whole - sure / 2);
  }
  return sum;
}

/** For the player to move. It leaves the territory, the loops and the claims for the features to read. */
export function evaluate(state: State): number {
  findTerritory(state);
  const lead = sideValue(state, 0) - sideValue(state, 1) + raceLead(state);
  return state.player === 0 ? lead : -lead;
}
