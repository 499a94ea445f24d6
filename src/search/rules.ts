import type { Random } from "./random.ts";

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

/** The moves of one turn, or of its beginning. */
export type Plan<Move> = readonly Move[];

/** A turn in the making. */
export interface Turn<State, Move> {
  /** The state after the moves so far. */
  readonly state: State;
  readonly moves: Plan<Move>;
  /** Whether the turn has passed to another seat, or the game has ended. */
  readonly isOver: boolean;
  /** Plays a legal move. Once the turn is over, it does nothing. */
  play(move: Move): void;
}

/** A game in which a seat does not see the whole state. */
export interface HiddenInformation<State> {
  /** A new state in which all that `seat` may not see is blanked. It is the only thing that the seat's bot gets. */
  observe(state: State, seat: number): State;
  /** A new whole state that fits what `seat` sees, with the blanks drawn from `random`. */
  sample(observation: State, seat: number, random: Random): State;
}

/** The rules of any game. The first four functions are enough. */
export interface GameRules<State, Move> {
  /** The seat to move, from 0. While it stays the same, the moves are one turn. */
  player(state: State): number;
  /** The legal moves, of which a game that goes on has at least one. `depth` and `ply` are as in `Rules`. */
  moves(state: State, depth: number, ply: number): Iterable<Move>;
  /** The state after the move. All chance comes from `random`. Leave `state` as it is, unless there is an `undo` or a `copy`. */
  play(state: State, move: Move, random: Random): State;
  /** Undefined while the game goes on. */
  winner(state: State): number | "draw" | undefined;

  /** From 1 to 8. The default is 2. */
  readonly seats?: number;
  /** The game's own count of rounds. Where it changes a new turn begins, even for the same seat. */
  round?(state: State): number;
  /** The points of each seat so far. They give a win its margin, and decide a game that is cut short. */
  scores?(state: State): readonly number[];
  /**
   * The seats that now choose one move each at the same time, or undefined if only `player` moves. When all have
   * chosen, `play` gets their moves one by one in this order, so `player` must go through the same seats.
   */
  simultaneous?(state: State): readonly number[] | undefined;
  readonly hidden?: HiddenInformation<State>;

  /** A quick copy, so that `play` can change its state in place and return it. */
  copy?(state: State): State;
  /** Takes back the last move, so that `play` can change its state in place and return it. */
  undo?(state: State, move: Move): void;
  /** A safe integer that tells states apart, so that one reached in two ways is searched once. */
  hash?(state: State): number;

  /** How good an unfinished game looks, on any scale: for the player to move, or as a list for each seat. */
  evaluate?(state: State): number | readonly number[];
  /** What a won game is worth on the scale of `evaluate`, if that is the expected result, from `-winValue` to `winValue`. */
  readonly winValue?: number;
  /** What a finished game is worth to each seat, on the scale of `evaluate`, where its margin counts. */
  endValues?(state: State): readonly number[];
  /** The chance of winning that a value stands for, if it is not in a straight line between those two. */
  chance?(value: number): number;
  /** A quick and sensible move, for play-outs. */
  playout?(state: State, random: Random): Move;
  /** How many moves a play-out makes before its state is rated. */
  readonly horizon?: number;
  /** The only plans worth searching, likeliest first. */
  plans?(state: State, random: Random): Iterable<Plan<Move>>;
  /**
   * Plays what is left of a turn, for a game with too many turns to list. With `variety` 0 it plays its best guess,
   * and towards 1 ever more unusual turns.
   */
  fillTurn?(turn: Turn<State, Move>, variety: number, random: Random): void;
  /** Whether a move is legal, if that is quicker to tell than to list `moves`. */
  allows?(state: State, move: Move): boolean;
}
