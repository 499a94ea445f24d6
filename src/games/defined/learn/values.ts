/** What states are worth on a network's scale, which runs from -1 for the worst loss to 1 for the best win. */
import type { Weights } from "../../../network/layout.ts";
import type { GameRules } from "../../../search/rules.ts";

/** The part of a result that its margin decides. A win alone would teach nothing once one side is far ahead. */
const MARGIN_SHARE = 0.3;
/** What a usual lead adds to the sum whose tanh is a value. Larger leads add the logarithm, so none is ever too large. */
const LEAD_WEIGHT = 0.4;
const MOST_GUESS = 0.95;

/** How far a seat is ahead of the best of the others. */
export function leadOf(points: ArrayLike<number>, seat: number): number {
  let rival = points.length > 1 ? -Infinity : 0;
  for (let other = 0; other < points.length; other++)
    if (other !== seat) rival = Math.max(rival, points[other]);
  return points[seat] - rival;
}

/** The median of those that are not 0. A mean would follow an evaluation that is huge where it sees a win. */
export function usualSize(numbers: readonly number[]): number {
  const sizes = numbers.map(Math.abs).filter((size) => size > 0 && size < Infinity);
  return sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 1;
}

export const squash = (lead: number, usualLead = 1): number => LEAD_WEIGHT * Math.asinh(lead / usualLead);

/** A seat's share of the win. */
export const shareOf = (winner: number | "draw", seat: number, seats: number): number =>
  winner === "draw" ? 1 / Math.max(2, seats) : Number(winner === seat);

/** For each seat. In a game for one that has scores, only those count. */
export function resultValues(
  seats: number,
  winner: number | "draw",
  scores: ArrayLike<number> | undefined,
  { usualMargin }: Weights["scales"],
): number[] {
  const marginShare = scores ? (seats === 1 ? 1 : MARGIN_SHARE) : 0;
  const values: number[] = [];
  for (let seat = 0; seat < seats; seat++) {
    const margin = scores ? Math.tanh(squash(leadOf(scores, seat), usualMargin)) : 0;
    values.push((1 - marginShare) * (2 * shareOf(winner, seat, seats) - 1) + marginShare * margin);
  }
  return values;
}

/** The game's own `evaluate` as a list for each seat, read as the search reads it. */
export function evaluations<State>(rules: GameRules<State, unknown>, state: State): ArrayLike<number> {
  const { seats = 2 } = rules;
  const rating = rules.evaluate?.(state) as number | readonly number[];
  if (typeof rating === "object") return rating;
  const mover = rules.player(state);
  const list: number[] = [];
  for (let seat = 0; seat < seats; seat++) list.push(seat === mover ? rating : rating / (1 - seats));
  return list;
}

/** What a seat's evaluation adds to the sum whose tanh is its value. */
export function guessOf(
  list: ArrayLike<number>,
  seat: number,
  winValue: number | undefined,
  usualLead?: number,
): number {
  const guess =
    winValue === undefined ? Math.tanh(squash(leadOf(list, seat), usualLead)) : list[seat] / winValue;
  return Math.atanh(Math.max(-MOST_GUESS, Math.min(MOST_GUESS, guess)));
}
