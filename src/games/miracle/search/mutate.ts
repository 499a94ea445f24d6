import type { Random } from "../../../search/random.ts";
import { varyPlan } from "../../../search/variation.ts";
import { type Action, END_TURN, SUMMON, subjectOf, verbOf } from "../engine/action.ts";
import { listActions, MAX_ACTIONS } from "../engine/legal.ts";
import { refusalOf } from "../engine/refusal.ts";
import type { State } from "../engine/state.ts";
import type { Turn } from "./turn.ts";

const listed = new Int32Array(MAX_ACTIONS);

export const isAllowed = (state: State, action: Action): boolean => refusalOf(state, action) === undefined;

/** Plays most of a model turn, and leaves the gaps for a strategy to fill. */
export function playVariation(
  turn: Turn,
  model: readonly Action[],
  random: Random,
  surpriseShare?: number,
): void {
  const { state } = turn;
  const offer = (action: Action): void => {
    if (action !== END_TURN && isAllowed(state, action)) turn.play(action);
  };
  varyPlan({ offer, randomMove: () => randomAction(state, random) }, model, random, surpriseShare);
}

const isSameGroup = (a: Action, b: Action): boolean =>
  verbOf(a) === verbOf(b) && (verbOf(a) === SUMMON || subjectOf(a) === subjectOf(b));

/** Each unit's moves, each unit's attacks, the summons and the artifact are equally likely, however many they are. */
export function randomAction(state: State, random: Random): Action | undefined {
  const count = listActions(state, listed) - 1;
  let chosen: Action | undefined;
  for (let start = 0, end = 1, groups = 0; end <= count; end++) {
    if (end < count && isSameGroup(listed[start], listed[end])) continue;
    if (random.below(++groups) === 0) chosen = listed[start + random.below(end - start)];
    start = end;
  }
  return chosen;
}
