import { Budget, type Limits } from "../budget.ts";
import type { MctsResult } from "../result.ts";
import type { Node } from "./node.ts";
import { report } from "./report.ts";
import type { Tree } from "./tree.ts";

/** The most of a search's time that may go to clearing away the last one's lines. */
const SWEEP_SHARE = 0.25;

/** Searches one state for `seat`, going on from what the tree knows of it. */
export function run<State, Move>(
  tree: Tree<State, Move>,
  state: State,
  seat: number,
  limits: Limits,
): MctsResult<Move> {
  const { simulator, graph } = tree;
  const { table } = graph;
  const { hidden } = simulator.rules;
  const budget = new Budget(limits);
  const observation = hidden?.observe(state, seat) as State;
  const draw = (): State => (hidden ? hidden.sample(observation, seat, simulator.random) : state);

  // What was learnt under other guesses of the secrets would mislead.
  if (hidden) table.clear();
  simulator.state = draw();
  let root = graph.root(seat);
  if (table.isWorthSweeping) {
    const now = performance.now();
    table.sweep(root, new Budget({ deadline: now + SWEEP_SHARE * (budget.deadline - now) }));
  }
  if (table.isFull) {
    table.clear();
    root = graph.root(seat);
  }
  // Its proof may have been cleared away, and the move is needed.
  if (!root.branches) {
    root.isSolved = false;
    root.winner = undefined;
  }

  let choice: Node<State, Move> = root;
  tree.depth = 0;
  budget.takeNode();
  while (!root.isSolved) {
    const start = draw();
    simulator.state = start;
    const mark = simulator.branch();
    try {
      tree.walk(root, budget);
    } finally {
      simulator.rewind(start, mark);
    }
    if (root.isMixed && choice.seat !== seat)
      choice = tree.path.find(({ node }) => node.seat === seat && node.isMixed)?.node ?? root;
    if (table.isFull) table.sweep(root, budget);
    if (root.isSolved || tree.maker?.isExhausted(root) || !budget.takeNode()) break;
  }
  return report(tree, root, choice, budget.nodes);
}
