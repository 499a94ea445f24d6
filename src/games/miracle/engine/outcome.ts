import { type Camp, otherCamp } from "../cards/names.ts";
import { MIRACLE_HP } from "./board.ts";
import type { State } from "./state.ts";

/** The game ends when this round would begin. */
export const ROUND_LIMIT = 100;
/** The platform's limit for a whole turn, round trips included. */
export const TURN_MS = 3000;
const POINTS_PER_MIRACLE_HP = 1000;

export function isOver(state: State): boolean {
  return state.round >= ROUND_LIMIT || state.miracleHp(0) <= 0 || state.miracleHp(1) <= 0;
}

export function scoreOf(state: State, camp: Camp): number {
  return (
    POINTS_PER_MIRACLE_HP * (MIRACLE_HP - Math.max(0, state.miracleHp(otherCamp(camp)))) + state.kills(camp)
  );
}

/** Who wins if the game ends now. Equal scores go to camp 1. */
export function leader(state: State): Camp {
  return scoreOf(state, 0) > scoreOf(state, 1) ? 0 : 1;
}

/** The scores if the game ends now, or if `loser` surrenders, crashes or runs out of time now. */
export function finalScores(state: State, loser?: Camp): [number, number] {
  const [first, second] = [scoreOf(state, 0), scoreOf(state, 1)];
  if (loser !== undefined) return loser === 0 ? [0, second + 1] : [first + 1, 0];
  return [first, first === second ? second + 1 : second];
}
