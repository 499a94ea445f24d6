/** What both searches are given, and what they give back. */
import type { Limits } from "../../../search/budget.ts";
import { type Action, END_TURN } from "../engine/action.ts";
import { applyLegal } from "../engine/apply.ts";
import { isOver } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";

export const PLANS_SHOWN = 5;

export type SearchLimits = Omit<Limits, "depth">;

export interface Plan {
  /** They end the turn, unless they end the game. */
  readonly actions: readonly Action[];
  /** For the mover. */
  readonly score: number;
  /** Otherwise the plan is worth `score` at most. */
  readonly exact: boolean;
  /** The mover's chance of winning, from 0 to 1. Only a LearningBot knows it. */
  readonly chance?: number;
  /** The opponent's best turn after it, if any was tried. */
  readonly reply?: readonly Action[];
}

export interface TurnSearchResult {
  /** Best first. There is always one, however small the budget. */
  readonly plans: Plan[];
  /** In whole turns, without the play-outs; 0 if the budget ran out in the first stage. */
  readonly depth: number;
  readonly nodes: number;
}

export function checkSearch(state: State, { deadline, nodes = Infinity }: SearchLimits): void {
  if (isOver(state))
    throw new RangeError("The game is over in this position, so there is no turn to search.");
  if (deadline === undefined && nodes === Infinity)
    throw new RangeError("A search needs a deadline or nodes.");
}

/** The position after a whole turn, whether or not its actions end it. */
export function stateAfter(from: State, actions: readonly Action[]): State {
  const state = from.clone();
  for (const action of actions) if (action !== END_TURN) applyLegal(state, action);
  if (!isOver(state)) applyLegal(state, END_TURN);
  return state;
}
