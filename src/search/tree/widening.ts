/** Progressive widening, for an `evaluate` that gives the expected result: a node rates only its likeliest moves at first. */
import type { Budget } from "../budget.ts";
import { backUpEdge } from "./backup.ts";
import type { Graph } from "./graph.ts";
import { SLOT_COUNT } from "./move-stats.ts";
import type { Branches, Edge, Node } from "./node.ts";
import type { Simulator } from "./simulator.ts";
import type { Valuation } from "./valuation.ts";

/** How many moves a node rates at least, and how many more with each visit. */
const [FIRST_MOVES, MOVES_PER_VISIT] = [3, 1];
/** In spreads. A node goes on until one of its moves is at most this much worse than the node itself was rated. */
const MARGIN = 1;
/** How quickly a move's history follows a better rating, and a worse one. */
const [RISE, FALL] = [0.5, 0.2];
/** With more moves to try than this, the later ones are not worth sorting. */
const MOST_SORTED = 100;

export class Widening<State, Move> {
  /** By slot. The history heuristic: what a move has lately added to a rating. And the best reply that it last had. */
  private readonly gains = new Float32Array(SLOT_COUNT);
  private readonly replies = new Int16Array(SLOT_COUNT).fill(-1);

  constructor(
    private readonly graph: Graph<State, Move>,
    private readonly simulator: Simulator<State, Move>,
    private readonly valuation: Valuation<State, Move>,
    /** Whether a win leaves the question of its size. */
    private readonly hasMargins: boolean,
  ) {}

  /** Rates the moves that are due. `previous` is the slot of the move that led here. The root has none, and rates all. */
  widen(node: Node<State, Move>, previous: number | undefined, budget: Budget): void {
    const { gains, replies } = this;
    const branches = node.branches as Branches<State, Move>;
    const { tried, slots, rating } = branches;
    const { seat } = node;
    const least = previous === undefined ? Infinity : FIRST_MOVES + MOVES_PER_VISIT * node.visits;
    const enough = rating[seat] - MARGIN * this.valuation.spread;
    const reply = previous === undefined ? -1 : replies[previous];
    let best = -1;
    let most = -Infinity;
    for (const { values, index } of tried) {
      if (values[seat] <= most) continue;
      most = values[seat];
      best = index;
    }
    // The walk has paid for one node.
    while (tried.length < slots.length && (tried.length < least || most < enough)) {
      if (tried.length > 0 && !budget.takeNode()) break;
      const { values, index, child } = this.rate(node, this.likeliest(branches, reply));
      const surprise = values[seat] - rating[seat] - gains[slots[index]];
      gains[slots[index]] += (surprise > 0 ? RISE : FALL) * surprise;
      if (values[seat] > most) {
        most = values[seat];
        best = index;
      }
      if (child?.winner === seat && !this.hasMargins) break;
    }
    if (previous !== undefined) replies[previous] = slots[best];
  }

  /** Of the moves that have no edge yet. */
  private likeliest({ edges, slots, tried }: Branches<State, Move>, reply: number): number {
    let best = -1;
    let most = -Infinity;
    for (let index = 0; index < slots.length; index++) {
      if (edges[index] !== undefined) continue;
      if (slots[index] === reply || tried.length >= MOST_SORTED) return index;
      const gain = this.gains[slots[index]];
      if (gain <= most) continue;
      most = gain;
      best = index;
    }
    return best;
  }

  private rate(node: Node<State, Move>, index: number): Edge<State, Move> {
    const { graph, simulator, valuation } = this;
    const { state } = simulator;
    const mark = simulator.branch();
    const edge = graph.edgeAt(node, index);
    const child = graph.glance(node, edge);
    const { values } = child ?? edge;
    if (!child?.ratings) {
      valuation.ofUnfinished(simulator.state, values);
      valuation.noteDeviation(values[node.seat] - node.values[node.seat]);
      if (child) child.ratings = 1;
    }
    backUpEdge(node, edge, values);
    simulator.rewind(state, mark);
    return edge;
  }
}
