import type { Reader } from "../../saiblo/sdk/reader.ts";

/** Saiblo's limit for a turn, unless a logic sets its own. */
export const DEFAULT_TURN_MS = 3000;

/**
 * How a bot talks with a game's logic. A bot sends either each move (`writeMove`) or each whole turn (`writeTurn`).
 * In all of these, `state` is the one before the move or turn, unless it says otherwise.
 */
export interface Protocol<State, Move> {
  /** The logic's time limit for one turn. The default is Saiblo's, 3 seconds. */
  readonly turnMs?: number;
  /** Reads all that comes before the first move. */
  readStart(input: Reader): { readonly seat: number; readonly state: State };

  writeMove?(move: Move, state: State): string | Uint8Array;
  /** Reads another seat's move. Leave it out if the logic sends only states. */
  readMove?(input: Reader, state: State): Move;
  writeTurn?(moves: readonly Move[], state: State): string | Uint8Array;
  /** Reads another seat's whole turn. Leave it out if the logic sends only states. */
  readTurn?(input: Reader, state: State): readonly Move[];
  /** The logic also sends a bot its own moves. */
  readonly echoes?: boolean;

  /**
   * Called after each move or turn, with the state that the rules now expect, and the one `before`. Returns the
   * state that the logic tells of, or undefined if it sends none here. It may change `state` and return it.
   */
  readState?(input: Reader, state: State, seat: number, before: State): State | undefined;

  /** For recorded games: the moves in a bot's own message, if `readTurn` cannot read that. */
  readSent?(text: string, state: State): readonly Move[];
  /** For `check`: the scores that the logic gives at the end, if they are not the game's `scores`. */
  scores?(state: State): readonly number[];
  /** For `check`: the logic skips an illegal move and plays on, so such moves are not tried. */
  readonly skipsIllegal?: boolean;
  /** For `check`: cuts the logic's replay file into entries, such as one for each round. */
  readReplay?(file: Buffer): readonly unknown[];
  /** For `check`: the entry that the replay should have for `state`, which follows `move`, or undefined for none. */
  replayEntry?(state: State, move: Move, before: State): unknown;
}
