// `miracle-kit/tetris`: all that a Battle Tetris bot imports.

export {
  /** The rows of garbage that a clear sends. */
  attackOf,
  /** A whole game, round by round. */
  Battle,
} from "./engine/battle.ts";
export type {
  /** What a row of garbage looks like. */
  GarbagePattern,
} from "./engine/chance.ts";
export {
  /** The straight drop that some weights rate best. */
  bestDrop,
  /** The weights of the built-in opponents. */
  CONTROLLERS,
  /** Rates features by weights. */
  weigh,
} from "./engine/controllers.ts";
export {
  /** What the built-in opponents measure of a move. */
  type Features,
  /** Makes a placement, and returns its features. */
  placeAndMeasure,
} from "./engine/features.ts";
export {
  /** How many cells of a row are filled. */
  countBits,
  /** The bit mask of a full row. */
  FULL_ROW,
  /** One player's cells. */
  Matrix,
  /** Where a piece comes to rest. */
  type Placement,
  /** The height of a matrix. */
  ROWS,
} from "./engine/matrix.ts";
export {
  /** The placement that some steps give, or why they lose. */
  followPath,
  /** The fewest steps that reach a placement. */
  pathTo,
} from "./engine/path.ts";
export {
  /** All seven pieces. */
  PIECES,
  /** 0 to 6 for O, I, T, L, J, Z, S. */
  type Piece,
} from "./engine/pieces.ts";
export {
  /** Every placement of a straight drop. */
  findDrops,
  /** Every placement that any path reaches. */
  findPlacements,
} from "./engine/placements.ts";
export {
  /** All that a bot is told in a round. */
  type Situation,
  /** What a seat of a battle is told. */
  situationOf,
} from "./engine/wire.ts";
export {
  /** Adds a step to this round's path. */
  addStepMethod,
  /** This round's piece. */
  getCurrBlock,
  /** Whether a cell of your matrix is filled. */
  getMatrixInfo,
  /** Whether a cell of the opponent's matrix is filled. */
  getMatrixInfoOppo,
  /** The next round's piece. */
  getNextBlock,
  /** Logs a line in printf's format, headed by the round. */
  log,
  /** Logs the text alone. */
  logWithoutLogheader,
  /** Shows a cell in the viewer. */
  mark,
} from "./sdk/api.ts";
export {
  /** Plays a whole game against the judger. */
  runBot,
} from "./sdk/client.ts";
export {
  /** Plays a whole game inside a test. */
  playGame,
  /** The steps that a bot adds in a situation. */
  playRound,
  /** Makes a situation from drawings. */
  sketchSituation,
} from "./sdk/testing.ts";
