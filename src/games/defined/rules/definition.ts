import type { Learnable } from "../../../network/features.ts";
import type { Random } from "../../../search/random.ts";
import type { GameRules } from "../../../search/rules.ts";
import type { Drawable } from "../drawing/drawable.ts";
import type { Protocol } from "./protocol.ts";

/** A game as its user writes it. A state is anything that `structuredClone` copies, and a move is a JSON value. */
export interface Definition<State = unknown, Move = unknown>
  extends GameRules<State, Move>,
    Learnable<State>,
    Drawable<State, Move> {
  /** The state before the first move. All chance comes from `random`. */
  start(random: Random): State;
  /** Every legal move. A game that goes on has at least one. */
  moves(state: State): Iterable<Move>;
  /** The messages of the game's logic. Without them the bot plays only on this computer. */
  readonly protocol?: Protocol<State, Move>;
}

/** Gives a game its types. Make the result the default export of src/game.ts. */
export const defineGame = <State, Move>(definition: Definition<State, Move>): Definition<State, Move> =>
  definition;

export type StateOf<Game> = Game extends Definition<infer State, infer _Move> ? State : never;
export type MoveOf<Game> = Game extends Definition<infer _State, infer Move> ? Move : never;
