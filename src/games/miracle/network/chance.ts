/** From what a search has found to a chance of winning. The numbers are fitted to games of the template's bot. */
import { ROUND_LIMIT } from "../engine/outcome.ts";
import { WON } from "./network.ts";

/** A value beyond this is a forced result, not an estimate. */
const SURE = WON / 2;
/** The log odds for each 1 of value at the start, and how much that has grown by the last round. */
const EARLY_SLOPE = 2.7;
const LATE_GROWTH = 6.5;
/** Above about this value the curve flattens, since a large lead is lost more often than a line would say. */
const BEND = 0.6;

export function logOddsOf(value: number, round: number): number {
  if (Math.abs(value) > SURE) return value;
  return (EARLY_SLOPE + LATE_GROWTH * (round / ROUND_LIMIT) ** 4) * BEND * Math.asinh(value / BEND);
}

export const chanceOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
