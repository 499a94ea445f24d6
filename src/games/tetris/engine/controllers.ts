import { type Features, placeAndMeasure } from "./features.ts";
import { Matrix } from "./matrix.ts";
import type { Step } from "./path.ts";
import type { Piece } from "./pieces.ts";
import { findDrops } from "./placements.ts";

/** What one unit of each feature is worth. */
export type Weights = Readonly<Features>;

/** The published one-piece controllers. They play to survive, and attack only by accident. */
export const CONTROLLERS = {
  dellacherie: {
    landingHeight: -1,
    rowsCleared: 0,
    erodedCells: 1,
    rowTransitions: -1,
    columnTransitions: -1,
    holes: -4,
    cumulativeWells: -1,
    holeDepth: 0,
    rowsWithHoles: 0,
  },
  "el-tetris": {
    landingHeight: -4.5,
    rowsCleared: 3.418,
    erodedCells: 0,
    rowTransitions: -3.218,
    columnTransitions: -9.349,
    holes: -7.899,
    cumulativeWells: -3.386,
    holeDepth: 0,
    rowsWithHoles: 0,
  },
  bcts: {
    landingHeight: -12.63,
    rowsCleared: 0,
    erodedCells: 6.6,
    rowTransitions: -9.22,
    columnTransitions: -19.77,
    holes: -13.08,
    cumulativeWells: -10.49,
    holeDepth: -1.61,
    rowsWithHoles: -24.04,
  },
} as const satisfies Record<string, Weights>;

export function weigh(features: Features, weights: Weights): number {
  return (
    features.landingHeight * weights.landingHeight +
    features.rowsCleared * weights.rowsCleared +
    features.erodedCells * weights.erodedCells +
    features.rowTransitions * weights.rowTransitions +
    features.columnTransitions * weights.columnTransitions +
    features.holes * weights.holes +
    features.cumulativeWells * weights.cumulativeWells +
    features.holeDepth * weights.holeDepth +
    features.rowsWithHoles * weights.rowsWithHoles
  );
}

const trial = new Matrix();

/** The straight drop that the weights like best. If none fits, any step: the game is lost either way. */
export function bestDrop(matrix: Matrix, piece: Piece, weights: Weights): Step {
  let best: Step = [0, 0];
  let bestScore = Number.NEGATIVE_INFINITY;
  for (const drop of findDrops(matrix, piece)) {
    const score = weigh(placeAndMeasure(trial.copyFrom(matrix), drop), weights);
    if (score <= bestScore) continue;
    best = [drop.shape.rotate, drop.col];
    bestScore = score;
  }
  return best;
}
