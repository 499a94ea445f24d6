// `miracle-kit/saiblo`: all that a bot for any Saiblo game imports.

export {
  /** Declares the numbers that `tune` may change, and returns their values. */
  defineParameters,
} from "../../runtime/parameters.ts";
export type {
  /** When a search must stop. */
  Limits,
} from "../../search/budget.ts";
export type {
  /** 0 or 1. */
  Player,
  /** All that the search knows of a game. */
  Rules,
} from "../../search/rules.ts";
export {
  /** Finds the best move within a depth, a deadline or a number of nodes. */
  search,
} from "../../search/search.ts";
export {
  /** A bot's line to the logic: reads, sends and the clock. */
  type Connection,
  /** Plays one game against the judger. */
  runBot,
} from "./sdk/connection.ts";
export type {
  /** The reads, which a real game and a recorded one share. */
  Reader,
} from "./sdk/reader.ts";
export {
  /** One seat's side of a wire log. */
  type RecordedGame,
  /** Lets a test read a recorded game, message by message. */
  replayWireLog,
} from "./sdk/recorded-game.ts";
