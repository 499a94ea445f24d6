import {
  findPlacements,
  Matrix,
  PIECES,
  type Piece,
  type Placement,
  placeAndMeasure,
  type Situation,
} from "miracle-kit/tetris";
import { Evaluator } from "./evaluate.ts";
import type { Parameters } from "./parameters.ts";

/** How many lines are followed after this round's piece, and after the next. Ten of each played no better. */
const FIRST_BEAM = 6;
const SECOND_BEAM = 4;
/** The score of a line in which a piece has no room. */
const TOPPED_OUT = -1e6;

/** One or more placements in a row. */
interface Line {
  /** The matrix that the last placement was made on. */
  readonly before: Matrix;
  readonly last: Placement;
  readonly first: Placement;
  /** The sum of `Evaluator.move` so far. */
  readonly earned: number;
  /** `earned`, plus the worth of the stack that is left. */
  readonly score: number;
}

const trial = new Matrix();

/** Every way to put `piece` on `matrix`, which is where the `earlier` placements led. */
function extend(evaluator: Evaluator, matrix: Matrix, piece: Piece, earlier?: Line): Line[] {
  return findPlacements(matrix, piece).map((last) => {
    const features = placeAndMeasure(trial.copyFrom(matrix), last);
    const earned = (earlier?.earned ?? 0) + evaluator.move(trial, features);
    const score = earned + evaluator.stack(trial, features);
    return { before: matrix, last, first: earlier?.first ?? last, earned, score };
  });
}

function matrixAfter(line: Line): Matrix {
  const matrix = line.before.clone();
  matrix.place(line.last);
  return matrix;
}

/** The best lines, best first. Keeping a short list in order is several times quicker than sorting them all. */
function keepBest(lines: readonly Line[], count: number): Line[] {
  const best: Line[] = [];
  for (const line of lines) {
    let rank = best.length;
    while (rank > 0 && best[rank - 1].score < line.score) rank--;
    if (rank === count) continue;
    best.splice(rank, 0, line);
    if (best.length > count) best.pop();
  }
  return best;
}

/** The piece after the next is unknown, so a line is worth the mean of its best reply to each of the seven. */
function expectedScore(evaluator: Evaluator, line: Line): number {
  const matrix = matrixAfter(line);
  let total = 0;
  for (const piece of PIECES) {
    total += keepBest(extend(evaluator, matrix, piece, line), 1).at(0)?.score ?? TOPPED_OUT;
  }
  return total / PIECES.length;
}

/** Where to put this round's piece, looking three pieces ahead. Undefined if it fits nowhere. */
export function choosePlacement(situation: Situation, weights: Parameters): Placement | undefined {
  const evaluator = new Evaluator(situation, weights);
  const singles = keepBest(extend(evaluator, situation.own.matrix, situation.piece), FIRST_BEAM);
  const pairs = keepBest(
    ([] as Line[]).concat(
      ...singles.map((line) => extend(evaluator, matrixAfter(line), situation.nextPiece, line)),
    ),
    SECOND_BEAM,
  );
  if (pairs.every((line) => line.first === pairs[0].first)) return (pairs.at(0) ?? singles.at(0))?.first;
  const weighed = pairs.map((line) => ({ ...line, score: expectedScore(evaluator, line) }));
  return keepBest(weighed, 1)[0].first;
}
