import type { Choice, Turn } from "miracle-kit/game";
import { mcts } from "miracle-kit/search";
import game from "./game.ts";
import type { Move, State } from "./rules.ts";

/** Longer is stronger. The game allows 3 seconds. */
const THINK_MS = 950;

export function think(state: State, turn: Turn): Choice<Move> {
  return mcts(game, state, turn.limits(THINK_MS));
}
