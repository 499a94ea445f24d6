import type { Plan } from "./rules.ts";

/** One choice at the root, as the searching seat sees it. */
export interface RatedPlan<Move> {
  /** The choice, and after it the rest of the turn as the search expects it. */
  readonly moves: Plan<Move>;
  readonly visits: number;
  /** On the scale of `evaluate`. Without one, a win is 1 and a loss -1. */
  readonly value: number;
  /** The chance of winning, with a draw as a share. Unknown under an `evaluate` that has no `winValue`. */
  readonly chance: number | undefined;
  /** The result with best play, if the search has proved it. */
  readonly winner: number | "draw" | undefined;
  /** The turn that is expected next. It is empty where chance or a secret comes between. */
  readonly reply: Plan<Move>;
}

export interface MctsResult<Move> {
  readonly move: Move;
  /** `move`, and the moves after it that are safe to play without searching again. */
  readonly plan: Plan<Move>;
  /** The chosen plan, and then the others from best to worst. None has a higher value or chance than one before it. */
  readonly plans: RatedPlan<Move>[];
  /** The state's value and chance for each seat, as in a plan. */
  readonly values: number[];
  readonly chances: number[] | undefined;
  readonly winner: number | "draw" | undefined;
  /** How many states were rated, each by a play-out or by `evaluate`. */
  readonly nodes: number;
  /** The longest line in the tree. */
  readonly depth: number;
}
