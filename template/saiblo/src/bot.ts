import { type Choice, type MoveOf, type StateOf, type Turn, withModel } from "miracle-kit/game";
import * as searches from "miracle-kit/search";
import game from "./game.ts";

/** Longer is stronger. The kit always stops before the time limit. */
const THINK_MS = 50;
/** `searches.mcts` plays any game. `searches.search` is alpha-beta, for two seats and a good `evaluate`. */
const findMove = searches.mcts;
/** The game, with what `npm run train` has learnt as its `evaluate`. */
const rules = withModel(game, new URL("model.json", import.meta.url));

export function think(state: StateOf<typeof game>, turn: Turn): Choice<MoveOf<typeof game>> {
  return findMove(rules, state, turn.limits(THINK_MS));
}
