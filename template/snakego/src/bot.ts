import { type Choice, type Turn, withModel } from "miracle-kit/game";
import { search } from "miracle-kit/search";
import { expectRoutes, fightRules, type Rate } from "./fight.ts";
import game from "./game.ts";
import { copy, isOver, type Move, play, type State } from "./rules.ts";

/** Longer is stronger. The game allows 3 seconds. */
const THINK_MS = 950;
/** In the last rounds the search sees the end, and to count is better than to guess. */
const COUNTED_ROUNDS = 6;
const learnt = withModel(game, new URL("model.json", import.meta.url));

/** Searches the snakes one after another, each with an equal share of what is left. */
export function think(start: State, turn: Turn): Choice<Move> {
  const { deadline, nodes: allowed = Infinity } = turn.limits(THINK_MS);
  const rules = start.lastRound - start.round < COUNTED_ROUNDS ? game : learnt;
  const rate: Rate = (state, seat) => (state.player === seat ? 1 : -1) * (rules.evaluate?.(state) as number);
  const routes = expectRoutes(start, rate);
  const state = copy(start);
  const plan: Move[] = [];
  let [nodes, score, depth] = [0, 0, 0];
  while (!isOver(state) && state.player === start.player && state.round === start.round) {
    const waiting = state.snakes[state.player].filter(({ hasMoved }) => !hasMoved).length;
    const now = performance.now();
    const share = (left: number): number => Math.max(0, left) / waiting;
    const limits = { deadline: now + share(deadline - now), nodes: share(allowed - nodes) };
    const best = search(fightRules(state, rate, routes), state, limits);
    [nodes, score, depth] = [nodes + best.nodes, best.score, best.depth];
    plan.push(best.move as Move);
    play(state, best.move as Move);
  }
  return { move: plan[0], plan, score, nodes, depth };
}
