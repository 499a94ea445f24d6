import type { Random } from "../../../search/random.ts";
import { type Action, END_TURN, SUMMON, subjectOf, verbOf } from "../engine/action.ts";
import { listActions, MAX_ACTIONS } from "../engine/legal.ts";
import { refusalOf } from "../engine/refusal.ts";
import type { State } from "../engine/state.ts";
import type { Turn } from "./turn.ts";

const listed = new Int32Array(MAX_ACTIONS);

/**
 * Plays most of a model turn, and leaves the gaps for a strategy to fill. `surpriseShare` is the chance that it begins
 * with a random action, which is how turns beyond any style are found.
 */
export function playVariation(
  turn: Turn,
  model: readonly Action[],
  random: Random,
  surpriseShare = 0.5,
): void {
  const { state } = turn;
  const surprise = random.next() < surpriseShare ? randomAction(state, random) : undefined;
  if (surprise !== undefined && isAllowed(state, surprise)) turn.play(surprise);
  const dropped = (surprise === undefined ? 1 : 0.3) * (1 + 2 * random.next());
  for (const action of model) {
    if (action !== END_TURN && random.next() * model.length >= dropped && isAllowed(state, action))
      turn.play(action);
  }
}

/** Plays what is legal of a turn that was made for another position. */
export function playAgain(turn: Turn, model: readonly Action[]): void {
  for (const action of model) if (isAllowed(turn.state, action)) turn.play(action);
}

const isAllowed = (state: State, action: Action): boolean => refusalOf(state, action) === undefined;

const isSameGroup = (a: Action, b: Action): boolean =>
  verbOf(a) === verbOf(b) && (verbOf(a) === SUMMON || subjectOf(a) === subjectOf(b));

/** Each unit's moves, each unit's attacks, the summons and the artifact are equally likely, however many they are. */
function randomAction(state: State, random: Random): Action | undefined {
  const count = listActions(state, listed) - 1;
  let chosen: Action | undefined;
  for (let start = 0, end = 1, groups = 0; end <= count; end++) {
    if (end < count && isSameGroup(listed[start], listed[end])) continue;
    if (random.below(++groups) === 0) chosen = listed[start + random.below(end - start)];
    start = end;
  }
  return chosen;
}
