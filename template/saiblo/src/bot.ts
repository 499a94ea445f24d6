import type { Choice, MoveOf, StateOf, Turn } from "miracle-kit/game";
import * as searches from "miracle-kit/search";
import game from "./game.ts";

/** Longer is stronger. The kit always stops before the time limit. */
const THINK_MS = 50;
/** `searches.mcts` plays any game. `searches.search` is alpha-beta, for two seats and a good `evaluate`. */
const findMove = searches.mcts;

export function think(state: StateOf<typeof game>, turn: Turn): Choice<MoveOf<typeof game>> {
  return findMove(game, state, turn.limits(THINK_MS));
}
