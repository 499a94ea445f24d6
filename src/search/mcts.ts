import { Budget, checkLimits, type Limits } from "./budget.ts";
import { Random } from "./random.ts";
import type { MctsResult } from "./result.ts";
import type { GameRules } from "./rules.ts";

export interface MctsOptions extends Omit<Limits, "depth"> {
  readonly random?: Random;
  /** Who searches, when several seats move at once. */
  readonly seat?: number;
}

interface Node<Move> {
  readonly move: Move;
  readonly children: Map<string, Node<Move>>;
  visits: number;
  sum: number;
}

/** Finds a good move by Monte Carlo tree search. */
export function mcts<State, Move>(
  rules: GameRules<State, Move>,
  root: State,
  options: MctsOptions,
): MctsResult<Move> {
  checkLimits(options.deadline, { nodes: options.nodes });
  const { random = new Random(1), seat = rules.player(root) } = options;
  const { hidden, seats = 2 } = rules;
  const budget = new Budget(options);
  const create = (move: Move): Node<Move> => ({ move, children: new Map(), visits: 0, sum: 0 });
  const top = create(undefined as Move);
  const totals = new Array<number>(seats).fill(0);
  let depth = 0;
  do {
    let state = hidden ? hidden.sample(hidden.observe(root, seat), seat, random) : root;
    if (rules.copy || rules.undo) state = rules.copy?.(state) ?? structuredClone(state);
    const path: [Node<Move>, number][] = [];
    let node: Node<Move> | undefined = top;
    while (rules.winner(state) === undefined && (budget.takeNode() || top.children.size === 0)) {
      const moves = [...rules.moves(state, 1, 0)];
      let move = random.pick(moves);
      if (node && (node !== top || rules.player(state) === seat)) {
        const { children, visits }: Node<Move> = node;
        const score = (each: Move): number => {
          const child = children.get(JSON.stringify(each));
          return child ? child.sum / child.visits + Math.sqrt(Math.log(visits) / child.visits) : Infinity;
        };
        for (const each of moves) if (score(each) > score(move)) move = each;
        const child: Node<Move> = children.get(JSON.stringify(move)) ?? create(move);
        children.set(JSON.stringify(move), child);
        path.push([child, rules.player(state)]);
        node = child.visits > 0 ? child : undefined;
      }
      state = rules.play(state, move, random);
    }
    const winner = rules.winner(state) ?? "draw";
    const worth = (who: number): number =>
      winner === "draw" ? 2 / Math.max(2, seats) - 1 : winner === who ? 1 : -1;
    top.visits++;
    for (let who = 0; who < seats; who++) totals[who] += worth(who);
    for (const [child, who] of path) {
      child.visits++;
      child.sum += worth(who);
    }
    depth = Math.max(depth, path.length);
  } while (budget.takeNode());
  const plans = [...top.children.values()]
    .sort((a, b) => b.visits - a.visits)
    .map(({ move, visits, sum }) => {
      const value = sum / visits;
      return { moves: [move], visits, value, chance: (value + 1) / 2, winner: undefined, reply: [] };
    });
  const values = totals.map((total) => total / top.visits);
  const chances = values.map((value) => (value + 1) / 2);
  const plan = plans[0].moves;
  return { move: plan[0], plan, plans, values, chances, winner: undefined, nodes: budget.nodes, depth };
}
