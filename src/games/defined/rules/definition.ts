import type { Learnable } from "../../../network/features.ts";
import type { Random } from "../../../search/random.ts";
import type { GameRules } from "../../../search/rules.ts";
import type { Drawable } from "../drawing/drawable.ts";

/** A game as its user writes it. A state is anything that `structuredClone` copies, and a move is a JSON value. */
export interface Definition<State, Move>
  extends GameRules<State, Move>,
    Learnable<State>,
    Drawable<State, Move> {
  /** The state before the first move. All chance comes from `random`. */
  start(random: Random): State;
}
