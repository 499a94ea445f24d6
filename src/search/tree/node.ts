import type { Plan } from "../rules.ts";

/** What an edge plays: a move, or in a game with `plans` or `fillTurn` a plan. */
export type Action<Move> = Move | Plan<Move>;

/**
 * - `exact`: one state. Its values are worked out from its children's, and can be proved.
 * - `observed`: all states that look the same to the mover.
 * - `open`: all states that the same moves lead to, where chance or secrets seldom give the same one twice.
 * The last two list their moves anew at each visit, and their values are means.
 */
export type Kind = "exact" | "observed" | "open";

/** For an end of the game that nothing looks for by its key. */
export const NO_KEY = -1;

export class Node<State, Move> {
  visits = 0;
  /** How often it was rated. Until it has branches, its values are the mean of those ratings. */
  ratings = 0;
  /** No more search can change its values. */
  isSolved = false;
  /** The result with best play, and how many steps away it is. */
  winner: number | "draw" | undefined = undefined;
  distance = 0;
  /** The mover chooses at the same time as other seats, so it mixes its moves. */
  isMixed = false;
  /** See `Simulator.turn`. */
  turn = -1;
  /** The last walk that came by. */
  mark = 0;
  branches: Branches<State, Move> | undefined = undefined;

  constructor(
    readonly key: number,
    readonly kind: Kind,
    readonly seat: number,
    readonly values: number[],
  ) {}

  /** Whether it is one state, in which one seat chooses. */
  get isExact(): boolean {
    return this.kind === "exact" && !this.isMixed;
  }
}

/** The choices in a node. Most nodes are rated once and never get any, and most choices never get an edge. */
export class Branches<State, Move> {
  readonly actions: Action<Move>[];
  /** Each action's place in the move statistics. */
  readonly slots: number[];
  readonly edges: (Edge<State, Move> | undefined)[];
  /** The same edges without the gaps. Turns that were made are kept best first. */
  readonly tried: Edge<State, Move>[] = [];
  /** For each action, the sum and count of the results when it was played here or later: all moves as first. */
  readonly amaf: number[];
  /** The mean of all those results. */
  meanResult = 0;
  results = 0;
  /** From an action's hash to its index, where actions are added over time. */
  indices: Map<number, number> | undefined = undefined;
  lastKey = 0;
  /** How many turns were made here, those that were known already included. */
  tries = 0;
  /** Kept if it is small and the rules never change a state, so that the way here need not be played again. */
  state: State | undefined = undefined;

  constructor(
    /** The mean of the node's own ratings. */
    readonly rating: number[],
    actions: Action<Move>[],
    slots: number[],
  ) {
    this.actions = actions;
    this.slots = slots;
    this.edges = new Array(slots.length);
    this.amaf = new Array(2 * slots.length);
    for (let index = 0; index < 2 * slots.length; index++) this.amaf[index] = -0;
  }

  add(action: Action<Move>, slot: number): number {
    this.slots.push(slot);
    this.edges.push(undefined);
    this.amaf.push(-0, -0);
    return this.actions.push(action) - 1;
  }

  /** Takes back the last action and its edge. Its hash then finds the action at `twin`, which does the same. */
  mergeLast(twin: number): void {
    const last = this.actions.length - 1;
    this.actions.length = this.slots.length = this.edges.length = last;
    this.amaf.length = 2 * last;
    this.tried.pop();
    this.indices?.set(this.lastKey, twin);
  }
}

export class Edge<State, Move> {
  visits = 0;
  /** Where it always leads, if it does. The edge then shares that node's `values`. */
  child: Node<State, Move> | undefined = undefined;
  /** Otherwise, how often it has led to each node. */
  outcomes: Map<Node<State, Move>, number> | undefined = undefined;
  /** Its outcomes seldom repeat, so it leads to `open` nodes. */
  isOpen = false;
  /** Its `values` began as a rating of a state that had no node. */
  hasRating = false;
  /** How many of a plan's moves are legal whatever chance does. */
  sureMoves = 1;
  /** In a mixed node: how much was lost by not playing it, and its weight in the average strategy. */
  regret = 0;
  share = 0;

  constructor(
    readonly index: number,
    readonly action: Action<Move>,
    /** Until it is first followed, those of its own node. */
    public values: number[],
  ) {}
}
