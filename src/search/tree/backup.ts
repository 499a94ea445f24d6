/** How what was found below a node changes its values. */
import type { Branches, Edge, Node } from "./node.ts";

/** How quickly a choice stops counting in its node's mean as it proves worse than the best. */
const SHARPNESS = 1.3;
const SHARPNESS_OF_FORECASTS = 4;

export interface Style {
  /** With `evaluate` and no play-outs: the share of a node's value that is its own rating, beside its best edge's. */
  readonly ownShare: number | undefined;
  /** Whether `evaluate` gives the expected result. Its errors then cancel out in a mean, which takes the place of that share. */
  readonly hasForecasts: boolean;
  /** Whether a node's actions are all of its moves, so that a loss or a draw can be proved. */
  readonly listsAllMoves: boolean;
  /** Whether more turns can always be made. */
  readonly makesTurns: boolean;
  /** Whether a win leaves the question of its size. */
  readonly hasMargins: boolean;
}

/** Moves `values` towards `target` by a share of the way. */
export function blend(values: number[], target: readonly number[], share: number): void {
  for (let index = 0; index < values.length; index++)
    values[index] = share === 1 ? target[index] : values[index] + share * (target[index] - values[index]);
}

export function backUpEdge<State, Move>(
  node: Node<State, Move>,
  edge: Edge<State, Move>,
  result: readonly number[],
): void {
  edge.visits++;
  if (edge.child) return;
  if (!node.isExact || edge.isOpen) blend(edge.values, result, 1 / edge.visits);
  else {
    let total = 0;
    for (const [outcome, count] of edge.outcomes ?? []) {
      if (outcome.ratings === 0) continue;
      total += count;
      blend(edge.values, outcome.values, count / total);
    }
  }
}

/** 1 if the edge is a proved win for `seat`, -1 if a proved loss, and otherwise 0. */
export function verdictOf<State, Move>({ child }: Edge<State, Move>, seat: number): number {
  const winner = child?.winner;
  return winner === undefined || winner === "draw" ? 0 : winner === seat ? 1 : -1;
}

/** Positive if the first edge is better. Of equal ends, a win is better soon and any other late. */
export function compareEdges<State, Move>(a: Edge<State, Move>, b: Edge<State, Move>, seat: number): number {
  const verdict = verdictOf(a, seat);
  const later = (a.child?.distance ?? 0) - (b.child?.distance ?? 0);
  return verdict - verdictOf(b, seat) || a.values[seat] - b.values[seat] || (verdict > 0 ? -later : later);
}

/** Works out an exact node's values and proof from its edges. */
export function backUpExact<State, Move>(node: Node<State, Move>, style: Style, spread: number): void {
  const { tried, actions, rating } = node.branches as Branches<State, Move>;
  const { seat, values } = node;
  const { ownShare } = style;
  // Made turns can be thousands. They are sorted, and only a win proves anything.
  if (style.makesTurns && ownShare !== undefined && verdictOf(tried[0], seat) <= 0) {
    blend(values, rating, 1);
    blend(values, tried[0].values, 1 - ownShare);
    return;
  }
  // The best edge whose result is known, and the leader of the others.
  let known: Edge<State, Move> | undefined;
  let leader: Edge<State, Move> | undefined;
  let solved = 0;
  let proved = 0;
  for (const edge of tried) {
    const { child } = edge;
    if (child?.isSolved) solved++;
    if (child?.winner !== undefined) proved++;
    if (child?.isSolved || child?.winner !== undefined) {
      if (!known || compareEdges(edge, known, seat) > 0) known = edge;
    } else if (edge.visits === 0) continue;
    else if (!leader) leader = edge;
    else if (ownShare === undefined ? edge.visits > leader.visits : edge.values[seat] > leader.values[seat])
      leader = edge;
  }

  const isWon = known !== undefined && verdictOf(known, seat) > 0;
  const isProved = proved === actions.length && style.listsAllMoves;
  node.isSolved = (isWon && !style.hasMargins) || (solved === actions.length && !style.makesTurns);
  if (known && (isWon || isProved || node.isSolved)) {
    settle(node, known, isWon || isProved);
    return;
  }

  node.winner = undefined;
  if (ownShare !== undefined && !style.hasForecasts) {
    const best = known && (!leader || known.values[seat] > leader.values[seat]) ? known : leader;
    blend(values, rating, 1);
    if (best) blend(values, best.values, 1 - ownShare);
    return;
  }
  const sharpness = style.hasForecasts ? SHARPNESS_OF_FORECASTS : SHARPNESS;
  let total = node.ratings;
  blend(values, rating, 1);
  for (const edge of leader ? tried : []) {
    if (edge.visits === 0 || edge.child?.isSolved || edge.child?.winner !== undefined) continue;
    const gap = Math.max(0, (leader as Edge<State, Move>).values[seat] - edge.values[seat]) / (spread || 1);
    const weight = edge.visits / (1 + sharpness * gap * gap * edge.visits);
    total += weight;
    blend(values, edge.values, weight / total);
  }
  if (known && known.values[seat] > values[seat]) blend(values, known.values, 1);
}

function settle<State, Move>(node: Node<State, Move>, best: Edge<State, Move>, isProved: boolean): void {
  const { seat, values } = node;
  const child = best.child as Node<State, Move>;
  node.distance = child.distance + 1;
  node.winner = isProved ? child.winner : undefined;
  // A seat that loses either way may still choose who wins, and nobody can count on its choice.
  let equals = 0;
  for (const edge of (node.branches as Branches<State, Move>).tried) {
    if (verdictOf(edge, seat) !== verdictOf(best, seat)) continue;
    if (edge.child?.winner !== child.winner) node.winner = undefined;
    if (edge.values[seat] === best.values[seat]) blend(values, edge.values, 1 / ++equals);
  }
}
