import { extendKey, Hasher, isSameMove } from "../hash.ts";
import type { Plan } from "../rules.ts";
import { blend } from "./backup.ts";
import { slotOf } from "./move-stats.ts";
import { type Action, Branches, Edge, type Kind, NO_KEY, Node } from "./node.ts";
import type { Simulator } from "./simulator.ts";
import { NodeTable } from "./table.ts";
import type { Valuation } from "./valuation.ts";

/** An edge turns open once it has had this many outcomes, and nearly every visit gave a new one. */
const MANY_OUTCOMES = 20;
const NEW_SHARE = 0.85;
const MOST_OUTCOMES = 200;
/** A larger state is played again each time, so that it does not crowd out the tree. */
const LARGEST_KEPT_BYTES = 4000;

/** The nodes and edges: which node a state belongs to, what can be done there, and where that leads. */
export class Graph<State, Move> {
  readonly table = new NodeTable<State, Move>();
  /** Whether the last node that was reached lies between moves made at once, where a rating would be a peek. */
  isMidway = false;
  private readonly hasher = new Hasher();
  /** While seats choose at once: those who have yet to, and what each knew before the first did. */
  private waiting: { seat: number; key: number }[] = [];
  private readonly salt: number;

  constructor(
    private readonly simulator: Simulator<State, Move>,
    private readonly valuation: Valuation<State, Move>,
    /** Whether actions are plans. */
    readonly hasPlans: boolean,
    private readonly makesTurns: boolean,
  ) {
    this.salt = simulator.random.below(2 ** 20);
  }

  /** The node of the simulator's state, at the start of a search by `seat`. */
  root(seat: number): Node<State, Move> {
    const { rules, state } = this.simulator;
    if (this.simulator.isPure && !rules.hidden) {
      this.hasher.hash(state);
      this.table.stateBytes = this.hasher.bytes <= LARGEST_KEPT_BYTES ? this.hasher.bytes : 0;
    }
    const key = this.keyFor(seat);
    const known = this.table.find(key)?.branches?.actions;
    // A `hash` that mixes up two states must not lead to an illegal move.
    if (known && !this.hasPlans && !isSameMove(known, this.simulator.moves())) this.table.clear();
    return this.nodeAt(key, rules.hidden ? "observed" : "exact");
  }

  /** Begins a walk at a node, which the simulator's state belongs to. */
  enter(node: Node<State, Move>): void {
    this.isMidway = false;
    if (!node.isMixed) return;
    const { rules, state } = this.simulator;
    const seats = rules.simultaneous?.(state) ?? [];
    this.waiting = seats.slice(seats.indexOf(node.seat) + 1).map((seat) => ({
      seat,
      key: extendKey(node.kind === "observed" ? this.keyFor(seat) : node.key, ~seat),
    }));
  }

  /** Gives a node its branches. Those of a node that is not one state are added by `listLegal`. */
  expand(node: Node<State, Move>): Branches<State, Move> {
    const { isExact } = node;
    const actions = isExact && !this.makesTurns ? this.listActions().slice() : [];
    const slots = actions.map((action) => slotOf(node.seat, action));
    const branches = new Branches<State, Move>(node.values.slice(), actions, slots);
    if (isExact && this.table.stateBytes > 0) branches.state = this.simulator.state;
    node.branches = branches;
    this.table.countBranches();
    this.count(actions[0], actions.length);
    return branches;
  }

  /** The indices of the actions that are legal in the simulator's state. */
  listLegal(node: Node<State, Move>): number[] {
    if (this.makesTurns && !node.isMixed) {
      const { actions } = node.branches as Branches<State, Move>;
      return [...actions.keys()].filter((index) => this.simulator.allows((actions[index] as Plan<Move>)[0]));
    }
    return this.listActions().map((action) => this.indexOf(node, action));
  }

  /** Adds the action if it is new. */
  indexOf(node: Node<State, Move>, action: Action<Move>): number {
    const branches = node.branches as Branches<State, Move>;
    branches.indices ??= new Map();
    const key = typeof action === "number" ? action : this.hasher.hash(action);
    let index = branches.indices.get(key);
    if (index === undefined) {
      index = branches.add(action, slotOf(node.seat, action));
      branches.indices.set(key, index);
      branches.lastKey = key;
      this.count(action, 1);
    }
    return index;
  }

  edgeAt({ branches, values }: Node<State, Move>, index: number): Edge<State, Move> {
    const { edges, tried, actions } = branches as Branches<State, Move>;
    let edge = edges[index];
    if (!edge) {
      edge = edges[index] = new Edge(index, actions[index], values);
      tried.push(edge);
    }
    return edge;
  }

  /** Plays the edge's action, and returns the node that it leads to. */
  follow(node: Node<State, Move>, edge: Edge<State, Move>): Node<State, Move> {
    const { simulator } = this;
    const { action, child: known } = edge;
    if (known) {
      if (known.branches?.state !== undefined) simulator.state = known.branches.state;
      else if (known.isSolved) return known;
      else if (!this.hasPlans) simulator.play(action as Move);
      else for (let index = 0; index < edge.sureMoves; index++) simulator.play((action as Plan<Move>)[index]);
      this.enter(known);
      return known;
    }

    const place = this.placeOf(node, edge);
    const isFor = node.kind === "exact" || node.isMixed || !this.makesTurns;
    if (this.hasPlans) edge.sureMoves = simulator.playPlan(action as Plan<Move>, place, isFor);
    else simulator.play(action as Move, place);
    return this.link(node, edge);
  }

  /**
   * Plays the move of an exact node's new edge. Most edges are never followed again, so unless chance or the end of the
   * game needs a node, it returns none: the edge then keeps the rating until it is followed.
   */
  glance(node: Node<State, Move>, edge: Edge<State, Move>): Node<State, Move> | undefined {
    const { simulator } = this;
    simulator.play(edge.action as Move, this.placeOf(node, edge));
    if (simulator.wasChance || simulator.rules.winner(simulator.state) !== undefined)
      return this.link(node, edge);
    edge.values = this.valuation.zeros();
    edge.hasRating = true;
    return undefined;
  }

  private placeOf(node: Node<State, Move>, edge: Edge<State, Move>): number {
    return this.salt + ((node.key | 0) >>> 12) + edge.visits + 1;
  }

  /** Joins an edge to the node of the state that it has just led to. */
  private link(node: Node<State, Move>, edge: Edge<State, Move>): Node<State, Move> {
    const isFixed = node.isExact && !this.simulator.wasChance && !edge.outcomes;
    const child = this.arrive(node, edge);
    if (isFixed) {
      if (edge.hasRating && child.ratings === 0) {
        blend(child.values, edge.values, 1);
        child.ratings = 1;
      }
      edge.child = child;
      edge.values = child.values;
      return child;
    }
    if (edge.values === node.values) edge.values = node.values.slice();
    if (this.table.find(child.key) === child) {
      edge.outcomes ??= new Map();
      const { size } = edge.outcomes.set(child, (edge.outcomes.get(child) ?? 0) + 1);
      if (!edge.isOpen && size >= MANY_OUTCOMES && size > Math.min(NEW_SHARE * edge.visits, MOST_OUTCOMES)) {
        edge.isOpen = true;
        edge.outcomes.clear();
      }
    }
    return child;
  }

  private arrive(from: Node<State, Move>, edge: Edge<State, Move>): Node<State, Move> {
    const { rules, state } = this.simulator;
    const winner = rules.winner(state);
    this.isMidway = false;
    if (winner !== undefined) {
      // Only the mean over an exact node's outcomes needs to find an end again.
      const isKept = from.isExact && !edge.isOpen && this.simulator.wasChance;
      const key = isKept ? extendKey(this.keyFor(0), winner === "draw" ? -1 : winner) : NO_KEY;
      let end = isKept ? this.table.find(key) : undefined;
      if (end) return end;
      end = new Node(key, "exact", 0, this.valuation.zeros());
      this.valuation.ofEnd(state, winner, end.values);
      end.winner = winner;
      end.isSolved = true;
      end.ratings = 1;
      if (isKept) this.table.add(end);
      return end;
    }

    const seat = rules.player(state);
    const waiting = from.isMixed ? this.waiting.shift() : undefined;
    if (waiting?.seat === seat) {
      this.isMidway = true;
      return this.nodeAt(waiting.key, from.kind);
    }
    let node: Node<State, Move>;
    if (edge.isOpen || from.kind === "open") {
      node = this.nodeAt(extendKey(extendKey(from.key, this.hasher.hash(edge.action)), seat), "open");
    } else node = this.nodeAt(this.keyFor(seat), from.kind);
    this.enter(node);
    return node;
  }

  private nodeAt(key: number, kind: Kind): Node<State, Move> {
    const known = this.table.find(key);
    if (known) return known;
    const { rules, state } = this.simulator;
    const seat = rules.player(state);
    if (!(Number.isInteger(seat) && seat >= 0 && seat < this.valuation.seats))
      throw new RangeError(
        `player() returned ${seat}, but seats go from 0 to ${this.valuation.seats - 1}. Set \`seats\` if the game has more.`,
      );
    const node = new Node<State, Move>(key, kind, seat, this.valuation.zeros());
    node.turn = this.simulator.turn();
    node.isMixed = this.simulator.isJoint();
    this.table.add(node);
    return node;
  }

  /** The key of all that `seat` knows of the simulator's state. */
  private keyFor(seat: number): number {
    const { rules, state } = this.simulator;
    if (rules.hidden) {
      const seen = extendKey(this.hasher.hash(rules.hidden.observe(state, seat)), seat);
      return extendKey(seen, rules.player(state));
    }
    if (!rules.hash) return this.hasher.hash(state);
    const key = rules.hash(state);
    if (!Number.isSafeInteger(key))
      throw new TypeError(`hash() returned ${key}; it must return a safe integer.`);
    return extendKey(key, rules.player(state));
  }

  private listActions(): readonly Action<Move>[] {
    const { simulator } = this;
    if (!this.hasPlans) return simulator.moves();
    const plans = [...(simulator.rules.plans?.(simulator.state, simulator.random) ?? [])];
    const length = simulator.isJoint() ? 1 : Infinity;
    const real = plans.filter((plan) => plan.length > 0).map((plan) => plan.slice(0, length));
    return real.length > 0 ? real : simulator.moves().map((move) => [move]);
  }

  private count(action: Action<Move>, count: number): void {
    if (this.table.actionBytes === 0 && typeof action === "object") {
      this.hasher.hash(action);
      this.table.actionBytes = this.hasher.bytes;
    }
    this.table.countActions(count);
  }
}
