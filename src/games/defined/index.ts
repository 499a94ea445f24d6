// `miracle-kit/game`: write a game's rules once, and get a bot, a referee, a viewer and more.

export {
  /** Declares the numbers that `tune` may change, and returns their values. */
  defineParameters,
} from "../../runtime/parameters.ts";
export {
  /** Random numbers that follow a seed. */
  Random,
} from "../../search/random.ts";
export type {
  /** Cuts the logic's bytes into messages. */
  Reader,
} from "../saiblo/sdk/reader.ts";
export {
  /** Plays the game against the judger. */
  runBot,
} from "./bot/run.ts";
export type {
  /** What a bot's `think` returns. */
  Choice,
  /** What `think` knows beside the state. */
  Turn,
} from "./bot/thinker.ts";
export {
  /** For a test: plays one game. */
  playGame,
} from "./check/play-game.ts";
export {
  /** For a test: the first difference between the rules and a wire log. */
  findDifference,
  /** For a test: gives `think` one turn of a recorded game. */
  rerunTurn,
} from "./check/recorded.ts";
export type {
  /** What `draw` draws on. */
  Canvas,
  /** A column and a row. */
  Cell,
} from "./drawing/drawable.ts";
export {
  /** The rules to search with: they use the trained model, if there is one. */
  withModel,
} from "./learn/with-model.ts";
export {
  /** A game as its user writes it. */
  type Definition,
  /** Gives a game its types. */
  defineGame,
  /** The type of a game's moves. */
  type MoveOf,
  /** The type of a game's states. */
  type StateOf,
} from "./rules/definition.ts";
export type {
  /** How a bot talks with the game's logic. */
  Protocol,
} from "./rules/protocol.ts";
