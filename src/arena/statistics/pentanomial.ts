/**
 * How many pairs of games gave a bot 0, 0.5, 1, 1.5 and 2 points. The pair is the unit of evidence: its two
 * games share an opening and a seed, so they are not independent, and the first bot's edge cancels.
 */
export type Pentanomial = readonly number[];

export interface Interval {
  readonly low: number;
  readonly high: number;
}

const PAIR_SCORES = [0, 0.25, 0.5, 0.75, 1];
/** Stands for a count of 0, so that an outcome not yet seen stays possible. */
const UNSEEN = 1e-6;
/** The normal quantile of a two-sided 95% interval. */
const Z_95 = 1.959964;
export const ELO_PER_LOGIT = 400 / Math.LN10;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const noPairs = (): number[] => PAIR_SCORES.map(() => 0);
export const scoreOfElo = (elo: number): number => 1 / (1 + Math.exp(-elo / ELO_PER_LOGIT));
const eloOfScore = (score: number): number => ELO_PER_LOGIT * Math.log(score / (1 - score));

const meanScore = (pairs: Pentanomial): number =>
  sum(pairs.map((count, outcome) => count * PAIR_SCORES[outcome])) / sum(pairs);

/** The mean score. A clean sweep counts as if one more game had been drawn, which keeps its Elo finite. */
export function boundedScore(pairs: Pentanomial): number {
  const margin = 0.5 / (2 * sum(pairs) + 1);
  return Math.min(Math.max(meanScore(pairs), margin), 1 - margin);
}

/** The point between `inside` and `outside` at which `isInside` turns false. */
function bisect(inside: number, outside: number, isInside: (point: number) => boolean): number {
  for (let step = 0; step < 50; step++) {
    const middle = (inside + outside) / 2;
    if (isInside(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}

/**
 * The log-likelihood of the likeliest distribution whose mean is `score`, less that of the likeliest of all.
 * That distribution is count / (1 + tilt * (outcome - score)), for the one tilt that gives it this mean.
 */
export function logLikelihood(pairs: Pentanomial, score: number): number {
  const counts = pairs.map((count) => count || UNSEEN);
  const gaps = PAIR_SCORES.map((outcome) => outcome - score);
  const isTooSmall = (tried: number): boolean => {
    let excess = 0;
    for (let at = 0; at < gaps.length; at++) excess += (counts[at] * gaps[at]) / (1 + tried * gaps[at]);
    return excess > 0;
  };
  const tilt = bisect(-1 / (1 - score), 1 / score, isTooSmall);
  return -sum(gaps.map((gap, at) => counts[at] * Math.log1p(tilt * gap)));
}

/** Student's t, to first order. With the normal quantile, seven pairs would tell equal bots apart one time in nine. */
const quantile95 = (pairCount: number): number => Z_95 + (Z_95 ** 3 + Z_95) / (4 * pairCount);

/**
 * The 95% likelihood-ratio interval of the score. The usual mean ± 1.96 errors agrees with it on long
 * matches, but claims certainty after a short sweep or a few split pairs, where the variance is 0.
 */
export function scoreInterval(pairs: Pentanomial): Interval {
  const mean = meanScore(pairs);
  const limit = quantile95(sum(pairs)) ** 2;
  const isPlausible = (score: number): boolean => -2 * logLikelihood(pairs, score) < limit;
  const bound = (extreme: number): number => (mean === extreme ? mean : bisect(mean, extreme, isPlausible));
  return { low: bound(0), high: bound(1) };
}

/** An Elo difference with its 95% interval, one end of which is infinite after a clean sweep. */
export interface Rating extends Interval {
  readonly elo: number;
}

export function headToHead(pairs: Pentanomial): Rating {
  const { low, high } = scoreInterval(pairs);
  return { elo: eloOfScore(boundedScore(pairs)), low: eloOfScore(low), high: eloOfScore(high) };
}
