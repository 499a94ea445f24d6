/** The ways to choose a node's next action. Each returns an index into its branches. */
import type { Random } from "../random.ts";
import type { MoveStats } from "./move-stats.ts";
import type { Branches, Edge, Node } from "./node.ts";

export const NONE = -1;

/** In spreads. With more actions than FEW_ACTIONS it shrinks, or none of them would get a second visit. */
const EXPLORATION = 0.42;
const FEW_ACTIONS = 8;
/** How many visits an action's all-moves-as-first mean is worth at most, for each action that the node has. */
const AMAF_VISITS = 2;
/** How many results the move's mean over the whole search is worth beside that. */
const OVERALL_RESULTS = 10;
/** The share of a mixed node's visits that go to a random action. */
export const MIXED_EXPLORATION = 0.15;

/** What an action is worth to the mover. The fewer visits it has had, the more a rapid action value estimate counts. */
export function estimate<State, Move>(node: Node<State, Move>, index: number, advantage: number): number {
  const { edges, amaf, meanResult } = node.branches as Branches<State, Move>;
  const edge = edges[index];
  const results = amaf[2 * index + 1];
  const gain = amaf[2 * index] - results * meanResult + OVERALL_RESULTS * advantage;
  const rapid = node.values[node.seat] + gain / (results + OVERALL_RESULTS);
  if (edge === undefined) return rapid;
  const most = AMAF_VISITS * edges.length;
  const weight = (results * most) / (results + most) + 1;
  return rapid + ((edge.values[node.seat] - rapid) * edge.visits) / (edge.visits + weight);
}

/** Upper confidence bounds. */
export function selectByBound<State, Move>(
  node: Node<State, Move>,
  legal: readonly number[] | undefined,
  spread: number,
  stats: MoveStats | undefined,
): number {
  const { edges, slots } = node.branches as Branches<State, Move>;
  const count = (legal ?? edges).length;
  const previous = stats?.slotAt(stats.length - 1) ?? 0;
  const reach =
    EXPLORATION * (spread || 1) * Math.sqrt(Math.log(node.visits + 2) * Math.min(1, FEW_ACTIONS / count));
  let best = NONE;
  let most = -Infinity;
  for (let at = 0; at < count; at++) {
    const index = legal ? legal[at] : at;
    const edge = edges[index];
    if (edge?.child?.isSolved) continue;
    const bonus = edge === undefined ? reach : reach / Math.sqrt(edge.visits + 1);
    const score = estimate(node, index, stats?.advantage(previous, slots[index]) ?? 0) + bonus;
    if (score <= most) continue;
    most = score;
    best = index;
  }
  return best;
}

/** Best first, for values that come from `evaluate`. `doubt` is how wrong one may be before any reply is tried. */
export function selectBestFirst<State, Move>(
  node: Node<State, Move>,
  doubt: number,
  isSorted: boolean,
  doubtOfChance = doubt,
): number {
  let best = NONE;
  let most = -Infinity;
  for (const { values, visits, child, outcomes, index } of (node.branches as Branches<State, Move>).tried) {
    const value = values[node.seat];
    if (isSorted && value + doubt <= most) break;
    const score = value + (outcomes ? doubtOfChance : doubt) / Math.sqrt(visits || 1);
    if (score <= most || child?.isSolved) continue;
    most = score;
    best = index;
  }
  return best;
}

/** Regret matching, whose average strategy nears an equilibrium. Writes each legal action's odds to `odds`. */
export function selectByRegret<State, Move>(
  node: Node<State, Move>,
  legal: readonly number[],
  odds: number[],
  random: Random,
): number {
  const { edges } = node.branches as Branches<State, Move>;
  let total = 0;
  for (const index of legal) total += Math.max(0, edges[index]?.regret ?? 0);
  let left = random.next();
  let chosen = legal[0];
  odds.length = 0;
  for (const index of legal) {
    const matched = total > 0 ? Math.max(0, edges[index]?.regret ?? 0) / total : 1 / legal.length;
    const chance = (1 - MIXED_EXPLORATION) * matched + MIXED_EXPLORATION / legal.length;
    odds.push(chance);
    if (left >= 0) chosen = index;
    left -= chance;
  }
  return chosen;
}

/** The actions that were not played count at their means, which takes most of the noise out of the regrets. */
export function updateRegrets<State, Move>(
  node: Node<State, Move>,
  legal: readonly number[],
  odds: readonly number[],
  played: Edge<State, Move>,
  result: number,
): void {
  const { edges } = node.branches as Branches<State, Move>;
  const worth = (at: number): number => {
    const edge = edges[legal[at]] as Edge<State, Move>;
    const mean = (edge.visits > 0 ? edge : node).values[node.seat];
    return edge === played ? mean + (result - mean) / odds[at] : mean;
  };
  let expected = 0;
  for (let at = 0; at < legal.length; at++) expected += odds[at] * worth(at);
  // Later visits weigh more, since the search below knows more by then.
  const weight = Math.sqrt(node.visits + 1);
  for (let at = 0; at < legal.length; at++) {
    const edge = edges[legal[at]] as Edge<State, Move>;
    edge.regret += weight * (worth(at) - expected);
    edge.share += weight * (odds[at] - MIXED_EXPLORATION / legal.length / 2);
  }
}
