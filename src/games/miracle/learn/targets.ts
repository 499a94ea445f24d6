/**
 * From a game to the ratings that the network should have given its positions: Q(lambda). A rating is the lead in
 * miracle hp that is to come. A chance of winning would teach nothing once a side is well ahead.
 */
import { otherCamp } from "../cards/names.ts";
import { isOver, leader } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { hpRating } from "../network/feature-set.ts";
import { Routes } from "../search/routes.ts";

/** How much a position's target leans on the later ones, and not only on the next. */
const LAMBDA = 0.6;
/** What a win adds to the lead in hp. A miracle that falls counts more, so the bot finishes its games. */
const WIN_BY_KILL = 0.8;
const WIN_ON_POINTS = 0.5;

/** For camp 0. */
function resultOf(end: State): number {
  const winner = leader(end);
  const bonus = end.miracleHp(otherCamp(winner)) <= 0 ? WIN_BY_KILL : WIN_ON_POINTS;
  return hpRating(end, 0) + (winner === 0 ? bonus : -bonus);
}

/** A rough rating for camp 0, from hp and armies that advance. It shows a gain long before the result does. */
function roughRating(state: State): number {
  const routes = Routes.of(state.cards);
  let rating = hpRating(state, 0);
  for (let index = 0; index < state.unitCount; index++) {
    const unit = state.unit(index);
    const camp = state.camp(unit);
    const steps = Math.min(20, routes.toSiege(camp, state.kind(unit))[state.cell(unit)]);
    const might = 2 + state.hp(unit) + state.cards.atk[state.kind(unit)];
    rating += (camp === 0 ? might : -might) * (0.012 - 0.00036 * steps);
  }
  return rating;
}

export interface PlayedTurn {
  /** The mover ends its turn here. */
  readonly end: State;
  /** The rating after the best turn that the mover knew, and whether it played that one. */
  readonly bestRating: number;
  readonly isBest: boolean;
}

export interface PlayedGame {
  readonly turns: readonly PlayedTurn[];
  readonly end: State;
}

/** The mover's rating that each turn's end should get. `roughShare` mixes the rough rating into each. */
export function targetsOf({ turns, end }: PlayedGame, roughShare: number): number[] {
  // A forfeit says nothing about the board, so the network's own rating stands in for the result.
  let target = isOver(end) ? resultOf(end) : undefined;
  const targets: number[] = [];
  for (const { end: state, bestRating, isBest } of turns.toReversed()) {
    const sign = state.mover === 0 ? 1 : -1;
    target ??= sign * bestRating;
    target += roughShare * (roughRating(state) - target);
    targets.push(sign * target);
    // What came of a worse turn says nothing about the position before it.
    target += (isBest ? 1 - LAMBDA : 1) * (sign * bestRating - target);
  }
  return targets.reverse();
}
