export const MAX_DEPTH = 250;
/** A win in `n` moves scores `WIN - n`, and a loss `n - WIN`, so the search wins soon and loses late. */
export const WIN = 1e9;
const MAX_EVALUATION = WIN - 2 * MAX_DEPTH - 1;

/** Whether the score is a forced win or loss rather than an estimate. */
export const isDecided = (score: number): boolean => Math.abs(score) > MAX_EVALUATION;

/** Keeps an evaluation, even an infinite one, apart from the scores of finished games. */
export function boundEvaluation(value: number): number {
  if (Math.abs(value) <= MAX_EVALUATION) return value;
  if (value > 0 || value < 0) return Math.sign(value) * MAX_EVALUATION;
  throw new TypeError(`evaluate() returned ${value}; it must return a number.`);
}

/** The same score as seen from `plies` moves earlier in the game, where the end is that much further off. */
export const seenEarlier = (score: number, plies: number): number =>
  isDecided(score) ? score - Math.sign(score) * plies : score;
