// `miracle-kit/search`: alpha-beta for any two-player game.

export {
  /** Random numbers that follow a seed. */
  Random,
} from "./random.ts";
export type {
  /** 0 or 1. */
  Player,
  /** All that the search knows of a game. */
  Rules,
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
