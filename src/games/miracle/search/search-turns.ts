import type { Random } from "../../../search/random.ts";
import { search } from "../../../search/search.ts";
import { withChecks } from "../engine/apply.ts";
import type { State } from "../engine/state.ts";
import { reportIllegal } from "../sdk/illegal.ts";
import { checkSearch, PLANS_SHOWN, type SearchLimits, type TurnSearchResult } from "./plan.ts";
import { defaultEffort, type Effort, TurnNode, TurnTree } from "./tree.ts";
import type { Strategy } from "./turn.ts";

const NEW_IN_A_STAGE = 5;
/** How many of the best so far are searched again in each stage. */
const DEFENDING = 6;
const REMEMBERED = 64;
/** The share of new candidates that vary one of the best, once there are some to choose from. */
const VARIATION_SHARE = 0.7;
const MODELS = 3;

export interface TurnSearchOptions extends SearchLimits {
  readonly random: Random;
  /** Replaces the way in which width and depth grow. */
  readonly effort?: (stage: number) => Effort;
}

interface Rated {
  readonly move: TurnNode;
  readonly score: number;
  readonly exact: boolean;
}

/**
 * Searches for the mover's best turn in stages. Each stage pits the best candidates so far against a few new
 * ones under alpha-beta, with a little more effort than the last.
 */
export function searchTurns(strategy: Strategy, state: State, options: TurnSearchOptions): TurnSearchResult {
  const result = withChecks(() => searchStages(strategy, state, options));
  reportIllegal(state.round);
  return result;
}

function searchStages(strategy: Strategy, state: State, options: TurnSearchOptions): TurnSearchResult {
  const { random, deadline, nodes: budget = Infinity, effort = defaultEffort } = options;
  checkSearch(state, options);
  const tree = new TurnTree(strategy, random, state, effort(1));
  const root = new TurnNode(state, []);
  let ranking: Rated[] = [{ move: tree.tryTurn(root) as TurnNode, score: 0, exact: false }];
  // Only the scores of one stage can be compared.
  let lastStage = ranking;
  let nodes = 0;
  let depth = 0;
  // Early in a game there are few different turns, and no use in looking for more.
  const isExhausted = (stage: number): boolean => stage > 20 + 10 * (root.tried?.size ?? 0);

  for (let stage = 1; !isExhausted(stage); stage++) {
    const candidates = ranking.slice(0, DEFENDING).map(({ move }) => move);
    for (let made = 0; made < NEW_IN_A_STAGE; made++) {
      const isVariation = stage > 2 && random.next() < VARIATION_SHARE;
      const model = isVariation
        ? ranking[random.below(1 + random.below(Math.min(MODELS, ranking.length)))]
        : undefined;
      const candidate = tree.tryTurn(root, model?.move);
      if (candidate) candidates.push(candidate);
    }
    tree.candidates = candidates;
    tree.effort = effort(stage);
    const firstDepth = tree.effort.depth;
    const result = search(tree, root, { deadline, nodes: budget - nodes, firstDepth, depth: firstDepth });
    nodes += result.nodes;
    if (result.moves.length < candidates.length) break;

    depth = result.depth;
    lastStage = result.moves;
    const [best, ...others] = result.moves;
    const rest = [...others, ...ranking.slice(DEFENDING)].sort((a, b) => b.score - a.score);
    ranking = [best, ...rest.slice(0, REMEMBERED)];
    if (tree.winner(best.move) === state.mover) break;
  }
  const plans = lastStage
    .slice(0, PLANS_SHOWN)
    .map(({ move, score, exact }) => ({ actions: move.actions, score, exact }));
  return { plans, depth, nodes };
}
