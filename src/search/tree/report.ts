/** Reads the choice and its reasons out of a tree. */
import type { MctsResult, RatedPlan } from "../result.ts";
import type { Plan } from "../rules.ts";
import { compareEdges, verdictOf } from "./backup.ts";
import type { Edge, Node } from "./node.ts";
import { estimate } from "./select.ts";
import type { Tree } from "./tree.ts";

/** In a mixed choice, a move with less than this share of the likeliest one's is only there to be explored. */
const LEAST_SHARE = 0.2;
/** A later move of the turn is safe to play if it has had this share of the root's visits. */
const SAFE_SHARE = 0.5;
/** In spreads. */
const SURELY = 4;
const FINAL_DOUBT = 1;
const VISITS_BONUS = 0.12;

/** A node's edges from best to worst. A value counts for less the fewer visits it rests on. */
function rank<State, Move>(tree: Tree<State, Move>, node: Node<State, Move>): Edge<State, Move>[] {
  const { seat } = node;
  const edges = node.branches?.tried.filter(({ visits }) => visits > 0) ?? [];
  if (node.isMixed) return edges.sort((a, b) => b.share - a.share);
  const isKnown = ({ child }: Edge<State, Move>): boolean => child?.isSolved || child?.winner !== undefined;
  const isRated = tree.style.ownShare !== undefined && node.kind === "exact";
  const doubt = isRated ? tree.doubt : FINAL_DOUBT * tree.valuation.spread;
  // Play-outs are so noisy that being visited often is a sign in itself.
  const bonus = isRated ? 0 : VISITS_BONUS * tree.valuation.spread;
  const trust = ({ values, visits, index }: Edge<State, Move>): number =>
    (isRated ? values[seat] : estimate(node, index, 0)) -
    doubt / Math.sqrt(visits) +
    bonus * Math.log(visits);
  const known = edges.filter(isKnown).sort((a, b) => compareEdges(b, a, seat) || b.visits - a.visits);
  const open = edges
    .filter((edge) => !isKnown(edge))
    .sort((a, b) => trust(b) - trust(a) || b.visits - a.visits);
  const ranked: Edge<State, Move>[] = [];
  let next = 0;
  for (const edge of known) {
    const verdict = verdictOf(edge, seat);
    while (next < open.length && verdict <= 0 && (verdict < 0 || open[next].values[seat] > edge.values[seat]))
      ranked.push(open[next++]);
    ranked.push(edge);
  }
  return ranked.concat(open.slice(next));
}

function drawMixed<State, Move>(
  tree: Tree<State, Move>,
  ranked: Edge<State, Move>[],
  seat: number,
): Edge<State, Move> {
  const { spread } = tree.valuation;
  const [first] = ranked;
  // All moves of an equilibrium are equally good, so one that is surely worse only has its share from early visits.
  const likely = ranked.filter(
    ({ share, values, visits }) =>
      share >= LEAST_SHARE * first.share &&
      values[seat] + (SURELY * spread) / Math.sqrt(visits) >= first.values[seat],
  );
  let left = tree.simulator.random.next() * likely.reduce((sum, { share }) => sum + share, 0);
  for (const edge of likely) {
    left -= edge.share;
    if (left < 0) return edge;
  }
  return first;
}

/** The edges from `first` on while the turn lasts and nothing unforeseen comes between. */
function lineFrom<State, Move>(
  tree: Tree<State, Move>,
  first: Edge<State, Move> | undefined,
  turn: number,
): Edge<State, Move>[] {
  const line: Edge<State, Move>[] = [];
  for (let edge = first; edge && !line.includes(edge); ) {
    line.push(edge);
    const { child }: Edge<State, Move> = edge;
    edge = child?.turn === turn && !child.isMixed ? rank(tree, child)[0] : undefined;
  }
  return line;
}

/** What the search of `root` has found. `choice` is the node in which the searching seat moves. */
export function report<State, Move>(
  tree: Tree<State, Move>,
  root: Node<State, Move>,
  choice: Node<State, Move>,
  nodes: number,
): MctsResult<Move> {
  const { graph, valuation } = tree;
  const { seat, turn } = choice;
  const movesOf = (line: Edge<State, Move>[]): Plan<Move> =>
    line.flatMap(({ action }) => (graph.hasPlans ? (action as Plan<Move>) : [action as Move]));

  const ranked = rank(tree, choice);
  const untried = choice.branches?.edges.findIndex((edge) => !edge?.visits) ?? -1;
  // With no time to rate anything, or only to find losses, a move that is not known is the best.
  if (ranked.length === 0 || (untried >= 0 && verdictOf(ranked[0], seat) < 0)) {
    ranked.unshift(graph.edgeAt(choice, untried));
  } else if (choice.isMixed)
    ranked.unshift(...ranked.splice(ranked.indexOf(drawMixed(tree, ranked, seat)), 1));

  // A plan that was passed over may look better only because few replies to it were tried.
  let value = Infinity;
  let chance: number | undefined;
  const plans = ranked.map((edge): RatedPlan<Move> => {
    const line = lineFrom(tree, edge, turn);
    const after = line[line.length - 1].child;
    const isReplied = after !== undefined && after.turn !== turn && !after.isMixed;
    const own = valuation.chanceOf(edge.values, seat);
    value = Math.min(value, edge.values[seat]) + 0;
    chance = own === undefined ? undefined : Math.min(chance ?? 1, own);
    const reply = isReplied ? movesOf(lineFrom(tree, rank(tree, after)[0], after.turn)) : [];
    return { moves: movesOf(line), visits: edge.visits, value, chance, winner: edge.child?.winner, reply };
  });

  const [best] = ranked;
  const line = lineFrom(tree, best, turn);
  const doubtful = line.findIndex(
    ({ visits, child }, index) => index > 0 && !child?.isSolved && visits < SAFE_SHARE * root.visits,
  );
  const safe = doubtful < 0 ? line : line.slice(0, doubtful);
  const last = safe[safe.length - 1];
  const sureMoves = choice.isExact ? last.sureMoves : 1;
  const plan = [...movesOf(safe.slice(0, -1)), ...movesOf([last]).slice(0, sureMoves)];

  const { values } = root.isMixed ? root : best;
  const seats = Array.from({ length: valuation.seats }, (_, each) => each);
  const chances = seats.map((each) => valuation.chanceOf(values, each));
  return {
    move: plan[0],
    plan,
    plans,
    values: seats.map((each) => values[each] + 0),
    chances: chances[0] === undefined ? undefined : (chances as number[]),
    winner: root.winner,
    nodes,
    depth: tree.depth,
  };
}
