// `miracle-kit/tetris`: all that a Battle Tetris bot imports.
export {
  addStepMethod,
  getCurrBlock,
  getMatrixInfo,
  getMatrixInfoOppo,
  getNextBlock,
  log,
  logWithoutLogheader,
  mark,
  type Play,
} from "./bot/api.ts";
export { runBot } from "./bot/client.ts";
export { playGame, playRound, type Sketch, sketchSituation } from "./bot/testing.ts";
export { attackOf, Battle, type BattleSetup, type Move, type Player } from "./core/battle.ts";
export type { GarbagePattern } from "./core/chance.ts";
export { bestDrop, CONTROLLERS, type Weights, weigh } from "./core/controllers.ts";
export { type Features, placeAndMeasure } from "./core/features.ts";
export { COLUMNS, countBits, FULL_ROW, Matrix, type Placement, ROWS } from "./core/matrix.ts";
export { type Fault, followPath, pathTo, type Step } from "./core/path.ts";
export { distinctShapes, PIECE_NAMES, PIECES, type Piece, type Shape, shapeOf } from "./core/pieces.ts";
export { findDrops, findPlacements } from "./core/placements.ts";
export { type Situation, situationOf } from "./core/wire.ts";
