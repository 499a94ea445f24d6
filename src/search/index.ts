// `miracle-kit/search`: a tree search for any game, and alpha-beta for two players.

export {
  /** Improves a schedule, or any other solution, by small random changes. */
  climb,
  /** What `climb` needs: a way to vary a solution, and one to rate it. */
  type Hill,
} from "./climb.ts";
export {
  /** Finds a good move or turn in any game, within a deadline or a number of nodes. */
  mcts,
} from "./mcts.ts";
export {
  /** Random numbers that follow a seed. */
  Random,
} from "./random.ts";
export type {
  /** What `mcts` finds. */
  MctsResult,
} from "./result.ts";
export type {
  /** The rules of any game. */
  GameRules,
  /** The moves of a turn. */
  Plan,
  /** 0 or 1. */
  Player,
  /** The rules of a two-player game without chance. */
  Rules,
  /** What `fillTurn` plays in. */
  Turn,
} from "./rules.ts";
export {
  /** Whether a score is a win or a loss rather than an evaluation. */
  isDecided,
  /** A win in n moves scores WIN - n. */
  WIN,
} from "./scores.ts";
export {
  /** Finds the best move within a depth, a deadline or a number of nodes. */
  search,
} from "./search.ts";
