import type { Choice, Turn } from "miracle-kit/game";
import { search } from "miracle-kit/search";
import { fightersOf, fightRules } from "./fight.ts";
import { copy, isOver, type Move, play, type State } from "./rules.ts";

/** Longer is stronger. The game allows 3 seconds. */
const THINK_MS = 950;

/** Searches the snakes one after another, each with an equal share of what is left. */
export function think(start: State, turn: Turn): Choice<Move> {
  const { deadline, nodes: allowed = Infinity } = turn.limits(THINK_MS);
  const state = copy(start);
  const plan: Move[] = [];
  let [nodes, score, depth] = [0, 0, 0];
  while (!isOver(state) && state.player === start.player && state.round === start.round) {
    const waiting = state.snakes[state.player].filter(({ hasMoved }) => !hasMoved).length;
    const now = performance.now();
    const limits = { deadline: now + (deadline - now) / waiting, nodes: (allowed - nodes) / waiting };
    const best = search(fightRules(state, fightersOf(state)), state, limits);
    [nodes, score, depth] = [nodes + best.nodes, best.score, best.depth];
    plan.push(best.move as Move);
    play(state, best.move as Move);
  }
  return { move: plan[0], plan, score, nodes, depth };
}
