import {
  attackOf,
  countBits,
  type Features,
  FULL_ROW,
  findPlacements,
  type Matrix,
  type Piece,
  ROWS,
  type Situation,
} from "miracle-kit/tetris";
import type { Parameters } from "./parameters.ts";

const LONGEST_PIECE = 4;

/** The most garbage that a player can send with this piece. */
function strongestAttack(matrix: Matrix, piece: Piece): number {
  const trial = matrix.clone();
  const attacks = findPlacements(matrix, piece).map((placement) =>
    attackOf(countBits(trial.copyFrom(matrix).place(placement))),
  );
  return Math.max(0, ...attacks);
}

/** The rows that lack one cell only, in a column that is open to the top. */
function countReadyRows(matrix: Matrix): number {
  let ready = 0;
  let open = FULL_ROW;
  for (let row = matrix.top; row < ROWS && open !== 0; row++) {
    const gaps = matrix.rows[row] ^ FULL_ROW;
    open &= gaps;
    if (open !== 0 && countBits(gaps) === 1) ready++;
  }
  return ready;
}

/** Scores moves and stacks for one round, also looking at the other matrix. Higher is better. */
export class Evaluator {
  private readonly weights: Parameters;
  private readonly attacking: boolean;
  /** The garbage rows that may arrive as soon as this round's piece is down. */
  private readonly threat: number;
  /** By the number of rows cleared. */
  private readonly clearRewards: readonly number[];

  constructor({ opponent, piece }: Situation, weights: Parameters) {
    this.weights = weights;
    this.attacking = opponent !== undefined;
    this.threat = opponent ? strongestAttack(opponent.matrix, piece) : 0;
    const pressure = (weights.pressure * (opponent?.matrix.height ?? 0)) / ROWS;
    const rewards = [0, weights.single, weights.double, weights.triple, weights.tetris];
    // Alone there is nobody to attack, and so no reason to save rows up.
    this.clearRewards = rewards.map((reward, rows) => (opponent ? reward + pressure * attackOf(rows) : 0));
  }

  /** What a placement earns as it is made. The search adds this up along a line of play. */
  move(matrix: Matrix, features: Features): number {
    const { weights } = this;
    const excess = Math.max(0, matrix.height + this.threat - weights.safeHeight);
    return (
      this.clearRewards[features.rowsCleared] -
      weights.landingHeight * features.landingHeight -
      weights.danger * excess * excess
    );
  }

  /** What the stack at the end of a line of play is worth. */
  stack(matrix: Matrix, features: Features): number {
    const { weights } = this;
    const ready = this.attacking ? Math.min(countReadyRows(matrix), LONGEST_PIECE) : 0;
    // We want the open column that waits for an attack, so its 1 + 2 + ... does not count as a cost.
    const otherWells = features.cumulativeWells - (ready * (ready + 1)) / 2;
    return (
      weights.readyRow * ready -
      weights.rowTransitions * features.rowTransitions -
      weights.columnTransitions * features.columnTransitions -
      weights.holes * features.holes -
      weights.wells * otherWells -
      weights.holeDepth * features.holeDepth -
      weights.rowsWithHoles * features.rowsWithHoles
    );
  }
}
