import type { Choice, Turn } from "miracle-kit/game";
import { mcts } from "miracle-kit/search";
import game from "./game.ts";
import type { Move } from "./rules.ts";
import type { State } from "./state.ts";

/** Longer is stronger. The game allows 1 second. */
const THINK_MS = 150;

export function think(state: State, turn: Turn): Choice<Move> {
  return mcts(game, state, turn.limits(THINK_MS));
}
