import { type Interval, logLikelihood, type Pentanomial, scoreOfElo } from "./pentanomial.ts";

/** How often the test accepts a gain of only `low` Elo, and how often it rejects one of `high`. */
export const ERROR_RATE = 0.05;
/** The test ends when the log-likelihood ratio is this far from 0 (Wald's bound). */
export const LLR_BOUND = Math.log((1 - ERROR_RATE) / ERROR_RATE);

export interface SprtState {
  /** The two Elo gains that the test tells apart. */
  readonly bounds: Interval;
  readonly llr: number;
  readonly verdict: "accepted" | "rejected" | "undecided";
}

/** The generalised sequential probability ratio test, on logistic Elo. */
export function sprt(pairs: Pentanomial, bounds: Interval): SprtState {
  const llr = logLikelihood(pairs, scoreOfElo(bounds.high)) - logLikelihood(pairs, scoreOfElo(bounds.low));
  if (Math.abs(llr) < LLR_BOUND) return { bounds, llr, verdict: "undecided" };
  return { bounds, llr, verdict: llr > 0 ? "accepted" : "rejected" };
}
