// `miracle-kit/runtime`: what a bot of any game needs.

export {
  /** Takes standard input and output for the judger's messages. */
  openChannel,
} from "./channel.ts";
export {
  /** The time of the running turn. */
  TurnClock,
} from "./clock.ts";
export {
  /** The text of the game's data file. */
  readDataFile,
} from "./edited-files.ts";
export {
  /** Tells the local tools something, beside the protocol. */
  note,
} from "./notes.ts";
export {
  /** Declares the numbers that `tune` may change, and returns their values. */
  defineParameters,
} from "./parameters.ts";
export {
  /** Plays a turn so that a throw costs the turn and not the game. */
  runTurn,
} from "./turn.ts";
