import type { Random } from "../../../search/random.ts";
import { WIN } from "../../../search/scores.ts";
import { search } from "../../../search/search.ts";
import type { Action } from "../../core/action.ts";
import type { State } from "../../core/state.ts";
import { K, TurnNode, TurnTree } from "./tree.ts";
import type { Strategy } from "./turn.ts";

export interface Plan {
  readonly actions: readonly Action[];
  readonly score: number;
}
export interface TurnSearchResult {
  plans: Plan[];
  depth: number;
  nodes: number;
}

export function searchTurns(
  strategy: Strategy,
  state: State,
  limits: { deadline?: number; nodes?: number },
  random: Random,
): TurnSearchResult {
  const tree = new TurnTree(strategy, random, state);
  const root = new TurnNode(state, []);
  let ranking = [{ node: tree.grow(root, undefined, 0) as TurnNode, score: 0 }];
  let nodes = 0;
  let depth = 0;
  for (let stage = 1; ranking[0].score < WIN / 2 && stage < 20 + 10 * root.children.length; stage++) {
    const fresh: TurnNode[] = [];
    for (let count = 0; count < K.batch; count++) {
      const model =
        stage > 2 && random.next() < K.mutate
          ? ranking[random.below(1 + random.below(Math.min(K.parents, ranking.length)))].node
          : undefined;
      const node = tree.grow(root, model, K.variety);
      if (node) fresh.push(node);
    }
    tree.replies = Math.ceil(K.widthMul * stage ** K.widthPow);
    tree.plays = Math.floor(K.plays * stage ** K.playsPow);
    tree.rootMoves = [...ranking.slice(0, K.keep).map(({ node }) => node), ...fresh];
    const result = search(tree, root, {
      deadline: limits.deadline,
      nodes: limits.nodes && limits.nodes - nodes,
      depth: K.depth,
      firstDepth: K.depth,
    });
    nodes += result.nodes;
    if (result.moves.length < tree.rootMoves.length) break;
    depth = result.depth;
    const rated = result.moves.map(({ move, score }) => ({ node: move, score }));
    ranking = [
      rated[0],
      ...[...rated.slice(1), ...ranking.slice(K.keep)].sort((a, b) => b.score - a.score),
    ].slice(0, 64);
  }
  return {
    plans: ranking.slice(0, 5).map(({ node, score }) => ({ actions: node.actions, score })),
    depth,
    nodes,
  };
}
