import type { Limits } from "../budget.ts";
import type { MctsResult } from "../result.ts";
import type { Plan } from "../rules.ts";
import { run } from "./run.ts";
import { LONGEST_TURN } from "./simulator.ts";
import type { Tree } from "./tree.ts";

/** Work on an early move also serves the later ones, so each gets more than an even share. */
const EARLY_BONUS = 1.3;
/** The share of the budget that shows how long the turn is. */
const FIRST_LOOK = 0.05;
const TRIAL_TURNS = 4;

/** About how many moves the turn has, if it begins with `expected`. */
function turnLength<State, Move>(
  { simulator, playout }: Tree<State, Move>,
  state: State,
  seat: number,
  expected: Plan<Move>,
  deadline: number,
): number {
  const { rules, random } = simulator;
  if (rules.simultaneous?.(state)) return 1;
  let total = 0;
  for (let trial = 0; trial < TRIAL_TURNS; trial++) {
    const start = rules.hidden?.sample(rules.hidden.observe(state, seat), seat, random) ?? state;
    simulator.state = start;
    const turn = simulator.turn();
    const mark = simulator.branch();
    let length = simulator.playPlan(expected, 0, true);
    for (; length < LONGEST_TURN && simulator.isStill(turn) && performance.now() < deadline; length++)
      simulator.play(playout ? playout.choose(seat) : random.pick(simulator.moves()));
    simulator.rewind(start, mark);
    total += length;
  }
  return total / TRIAL_TURNS;
}

/**
 * Decides a turn move by move, so that its last moves are searched as well as its first, however many turns
 * there are. It stops early where the next state is not known, and leaves the rest of the budget.
 */
export function runWholeTurn<State, Move>(
  tree: Tree<State, Move>,
  start: State,
  seat: number,
  { deadline = Infinity, nodes: maxNodes = Infinity }: Limits,
): MctsResult<Move> {
  const { simulator } = tree;
  const { rules } = simulator;
  let nodes = 0;
  let depth = 0;
  const search = (state: State, share: number): MctsResult<Move> => {
    const now = performance.now();
    const limits = { deadline: now + share * (deadline - now), nodes: Math.ceil(share * (maxNodes - nodes)) };
    const result = run(tree, state, seat, limits);
    nodes += result.nodes;
    depth = Math.max(depth, result.depth);
    return result;
  };
  const decide = (state: State): MctsResult<Move> => {
    const look = search(state, FIRST_LOOK);
    const stepsLeft =
      turnLength(tree, state, seat, look.plans[0].moves, deadline) /
      (tree.graph.hasPlans ? look.plan.length : 1);
    const isForced = look.plans.length === 1 && stepsLeft > 1 && [...rules.moves(state, 1, 0)].length === 1;
    if (isForced || nodes >= maxNodes) return look;
    return search(state, Math.min(1, EARLY_BONUS / stepsLeft));
  };

  const first = decide(start);
  if (rules.hidden || rules.simultaneous?.(start)) return { ...first, nodes };
  const plan: Move[] = [];
  let last = first;
  simulator.state = start;
  const turn = simulator.turn();
  const mark = simulator.branch();
  try {
    for (;;) {
      plan.push(...last.plan.slice(0, simulator.playPlan(last.plan, 0, true)));
      const { state, wasChance } = simulator;
      if (wasChance || !simulator.isStill(turn) || plan.length >= LONGEST_TURN) break;
      last = decide(state);
      simulator.state = state;
    }
  } finally {
    simulator.rewind(start, mark);
  }

  const [chosen] = last.plans;
  const others = first.plans.slice(1).map((other) => ({
    ...other,
    value: Math.min(other.value, chosen.value),
    chance: other.chance && Math.min(other.chance, chosen.chance ?? 1),
  }));
  const plans = [{ ...chosen, moves: plan, visits: first.plans[0].visits }, ...others];
  const winner = first.winner ?? (last.winner === seat ? seat : undefined);
  return { ...last, move: plan[0], plan, plans, winner, nodes, depth };
}
