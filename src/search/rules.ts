export type Player = 0 | 1;

/** All that the search knows of a two-player game. States and moves can be anything. */
export interface Rules<State, Move> {
  /** Whose move it is. The same player may move several times in a row. */
  player(state: State): Player;
  /**
   * The moves worth trying, likeliest first. `depth` moves remain to be searched, and `ply` were made since
   * the root. An array may be searched in another order. A generator is read in its own order, and only
   * until a cut-off, which suits moves that are dear to make. A state with no moves is evaluated.
   */
  moves(state: State, depth: number, ply: number): Iterable<Move>;
  /** The state after the move. Leave `state` as it is, unless there is an `undo`. */
  play(state: State, move: Move): State;
  /** Undefined while the game goes on. */
  winner(state: State): Player | "draw" | undefined;
  /** How good an unfinished game looks for the player to move. A draw is worth 0. */
  evaluate(state: State): number;
  /** Takes back the last move, so that `play` can change its state in place and return it. */
  undo?(state: State, move: Move): void;
  /** A safe integer that tells states apart, so that one reached in two ways is searched once. */
  hash?(state: State): number;
}
