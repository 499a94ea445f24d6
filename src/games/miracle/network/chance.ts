/** From what a search has found to a chance of winning. */
import { WON } from "./network.ts";

/** A value beyond this is a forced result, not an estimate. */
export const SURE = WON / 2;

export const logOddsOf = (value: number, _round: number): number => value;

export const chanceOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
