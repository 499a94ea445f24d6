// `miracle-kit/learn`: games as data, for a script that learns in its own way.

export {
  /** A game's positions, operations and winner. */
  type GameRecord,
  /** Reads a replay file. */
  readReplay,
  /** Plays a seeded game in this process. */
  selfPlay,
} from "./games.ts";
