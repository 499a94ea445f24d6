import { checkLimits, type Limits } from "./budget.ts";
import { Random } from "./random.ts";
import type { MctsResult } from "./result.ts";
import type { GameRules } from "./rules.ts";
import { hasManyTurns } from "./tree/greedy-turns.ts";
import { hasPlayouts } from "./tree/playout.ts";
import { run } from "./tree/run.ts";
import { MOST_SEATS, Simulator } from "./tree/simulator.ts";
import { Tree } from "./tree/tree.ts";
import { runWholeTurn } from "./tree/whole-turn.ts";

export interface MctsOptions extends Omit<Limits, "depth"> {
  /** A search goes on from what the last one with the same `random` and rules has found. */
  readonly random?: Random;
  /** Who searches, when several seats move at once or not everything is seen. */
  readonly seat?: number;
  /** Divides the budget among the moves of the turn, so that `plan` runs to its end. */
  readonly wholeTurn?: boolean;
  /** The most that the tree may grow to. */
  readonly megabytes?: number;
  /** How wrong `evaluate` may be, on its own scale. By default the search measures it. */
  readonly doubt?: number;
}

const TREES = Symbol("trees");

/** The trees lie on the generator, so they last as long as its game does, and a new seed repeats a search. */
type Keeper = Random & { [TREES]?: WeakMap<object, unknown[]> };

/** Finds a good move by Monte Carlo tree search. */
export function mcts<State, Move>(
  rules: GameRules<State, Move>,
  state: State,
  options: MctsOptions,
): MctsResult<Move> {
  checkSearch(rules, state, options);
  const { random = new Random(1), seat = rules.player(state), megabytes = 128 } = options;
  const keeper: Keeper = random;
  if (!keeper[TREES]) Object.defineProperty(keeper, TREES, { value: new WeakMap() });
  const trees = (keeper[TREES]?.get(rules) ?? []) as Tree<State, Move>[];
  keeper[TREES]?.set(rules, trees);
  const isGreedy = needsGreedyTurns(rules, state, random);
  // What one seat has learnt would tell another its secrets.
  const place = rules.hidden ? seat : isGreedy ? 1 : 0;
  trees[place] ??= new Tree(rules, random, isGreedy);
  const tree = trees[place];
  tree.graph.table.maxBytes = megabytes * 2 ** 20;
  tree.fixedDoubt = options.doubt;
  // With one seat, a turn would be the whole game.
  const isTurn = options.wholeTurn && rules.seats !== 1 && seat === rules.player(state);
  try {
    return (isTurn ? runWholeTurn : run)(tree, state, seat, options);
  } catch (error) {
    // A walk that broke off has left the tree half changed.
    keeper[TREES]?.delete(rules);
    throw error;
  }
}

function needsGreedyTurns<State, Move>(rules: GameRules<State, Move>, state: State, random: Random): boolean {
  const { evaluate, plans, fillTurn, hidden, simultaneous, seats } = rules;
  if (!evaluate || hasPlayouts(rules) || plans || fillTurn || hidden || simultaneous || seats === 1)
    return false;
  const simulator = new Simulator(rules, random);
  simulator.state = state;
  return hasManyTurns(simulator);
}

function checkSearch<State, Move>(rules: GameRules<State, Move>, state: State, options: MctsOptions): void {
  const { deadline = Infinity, nodes = Infinity, megabytes, doubt, seat = 0 } = options ?? {};
  const { seats = 2, horizon } = rules;
  checkLimits(deadline, { nodes, megabytes, doubt, horizon });
  if (deadline === Infinity && nodes === Infinity)
    throw new RangeError("mcts() needs a limit: deadline or nodes.");
  if (!Number.isInteger(seats) || seats < 1 || seats > MOST_SEATS)
    throw new RangeError(`seats is ${seats}; it must be from 1 to ${MOST_SEATS}.`);
  if (!Number.isInteger(seat) || seat < 0 || seat >= seats)
    throw new RangeError(`seat is ${seat}; it must be from 0 to ${seats - 1}.`);
  if (rules.winner(state) !== undefined)
    throw new RangeError("The game is over in this state, so there is no move to search for.");
}
