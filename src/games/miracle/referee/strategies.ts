/** How the built-in opponents, and the referee's random openings, pick an action. */
import type { Random } from "../../../search/random.ts";
import { otherCamp } from "../cards/names.ts";
import {
  type Action,
  ATTACK,
  END_TURN,
  isMiracle,
  MOVE,
  SUMMON,
  subjectOf,
  targetOf,
  verbOf,
} from "../engine/action.ts";
import {
  CELL_COUNT,
  type Cell,
  contains,
  distance,
  GROUND,
  MIRACLE_CELLS,
  NEIGHBOUR_STEPS,
  OPEN_CELLS,
} from "../engine/board.ts";
import { legalActions } from "../engine/legal.ts";
import type { State } from "../engine/state.ts";

const EARLY_END_CHANCE = 0.05;

/** Draws the verb first, or the hundreds of moves would crowd out every attack and summon. */
export function randomAction(state: State, random: Random): Action {
  const actions = legalActions(state).filter((action) => action !== END_TURN);
  if (actions.length === 0 || random.next() < EARLY_END_CHANCE) return END_TURN;
  const verb = random.pick([...new Set(actions.map(verbOf))]);
  return random.pick(actions.filter((action) => verbOf(action) === verb));
}

/** Steps over open ground from each cell to a goal. */
function stepsTo(goal: Cell): Uint8Array {
  const steps = new Uint8Array(CELL_COUNT);
  const queue = [goal];
  for (const cell of queue) {
    for (const next of NEIGHBOUR_STEPS.map((step) => cell + step)) {
      if (steps[next] > 0 || !contains(OPEN_CELLS[GROUND], next)) continue;
      steps[next] = steps[cell] + 1;
      queue.push(next);
    }
  }
  return steps;
}

const STEPS_TO_MIRACLE = MIRACLE_CELLS.map(stepsTo);
const PRIORITY = { hitMiracle: 4e6, hitUnit: 3e6, advance: 2e6, summon: 1e6 };
const POINTS_PER_ATK = 100;

/** Attacks come first, then advances, then summons. 0 for an action that does not help. */
function rushPriority(state: State, action: Action): number {
  const { cards } = state;
  const [subject, target] = [subjectOf(action), targetOf(action)];
  const enemy = otherCamp(state.mover);
  const steps = STEPS_TO_MIRACLE[enemy];
  switch (verbOf(action)) {
    case ATTACK:
      return isMiracle(target) ? PRIORITY.hitMiracle : PRIORITY.hitUnit - state.hp(target);
    case MOVE: {
      const stepsLeft = (cell: Cell): number =>
        cards.inRange(state.kind(subject), distance(cell, MIRACLE_CELLS[enemy])) ? 0 : steps[cell];
      return stepsLeft(target) < stepsLeft(state.cell(subject)) ? PRIORITY.advance - stepsLeft(target) : 0;
    }
    case SUMMON:
      return PRIORITY.summon + POINTS_PER_ATK * cards.atk[subject] - steps[target];
    default:
      return 0;
  }
}

/** Sends the hardest hitters that it can afford straight at the enemy miracle, and fights what is in reach. */
export function rushAction(state: State): Action {
  let [best, bestPriority] = [END_TURN, 0];
  for (const action of legalActions(state)) {
    const priority = rushPriority(state, action);
    if (priority > bestPriority) [best, bestPriority] = [action, priority];
  }
  return best;
}
