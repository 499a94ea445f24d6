/** New turns that are made from an earlier one. */
import type { Random } from "./random.ts";
import type { Plan } from "./rules.ts";

/** What a variation needs of the turn that it is played in. */
export interface VariedTurn<Move> {
  /** Plays the move if it is legal, and leaves the turn open. */
  offer(move: Move): void;
  randomMove(): Move | undefined;
}

/**
 * Plays most of a model turn, and leaves gaps to be filled. `surpriseShare` is the chance that it begins with a
 * random move, which is how turns beyond any style are found.
 */
export function varyPlan<Move>(
  turn: VariedTurn<Move>,
  model: Plan<Move>,
  random: Random,
  surpriseShare = 0.5,
): void {
  const surprise = random.next() < surpriseShare ? turn.randomMove() : undefined;
  if (surprise !== undefined) turn.offer(surprise);
  const dropped = (surprise === undefined ? 1 : 0.3) * (1 + 2 * random.next());
  for (const move of model) if (random.next() * model.length >= dropped) turn.offer(move);
}
