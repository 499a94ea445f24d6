/** What a game's definition says about how it is shown. */
export interface Drawable<State, Move> {
  /** A move in a few words. `state` is the one before it. */
  describe?(move: Move, state: State): string;
}
