import type { Budget } from "../budget.ts";
import { NO_KEY, type Node } from "./node.ts";

// About a third more than V8's heap shows, which leaves room for its collector.
const NODE_BYTES = 520;
const BRANCHES_BYTES = 900;
const ACTION_BYTES = 70;
/** A smaller tree is not worth clearing of what the game has left behind. */
const SMALL_BYTES = 2 ** 20;

/** Finds nodes by their keys, so that a state reached in two ways, or in a later search, is searched once. */
export class NodeTable<State, Move> {
  maxBytes = Infinity;
  /** What the state in a node, and an action, take beyond the above. */
  stateBytes = 0;
  actionBytes = 0;
  private nodes = new Map<number, Node<State, Move>>();
  private bytes = 0;
  private bytesAfterSweep = 0;

  get isFull(): boolean {
    return this.bytes > this.maxBytes;
  }

  /** Sweeping only after the tree has doubled keeps its cost in proportion to the search's. */
  get isWorthSweeping(): boolean {
    return this.isFull || this.bytes > 2 * this.bytesAfterSweep + SMALL_BYTES;
  }

  find(key: number): Node<State, Move> | undefined {
    return this.nodes.get(key);
  }

  add(node: Node<State, Move>): void {
    this.nodes.set(node.key, node);
    this.bytes += NODE_BYTES;
  }

  countBranches(): void {
    this.bytes += BRANCHES_BYTES + this.stateBytes;
  }

  countActions(count: number): void {
    this.bytes += count * (ACTION_BYTES + this.actionBytes);
  }

  clear(): void {
    this.nodes = new Map();
    this.bytes = this.bytesAfterSweep = 0;
  }

  /** Forgets what `root` does not lead to, and the least visited lines until half of the memory is free. */
  sweep(root: Node<State, Move>, budget: Budget): void {
    const { nodes, bytes } = this;
    for (let leastVisits = this.isFull ? 4 : 0; ; leastVisits = 4 * leastVisits || 4) {
      this.clear();
      if (!this.keep(root, leastVisits, budget)) {
        this.nodes = nodes;
        this.bytes = bytes;
        return;
      }
      this.bytesAfterSweep = this.bytes;
      if (this.bytes <= this.maxBytes / 2 || leastVisits > root.visits) return;
    }
  }

  /** Returns false if the time ran out. */
  private keep(root: Node<State, Move>, leastVisits: number, budget: Budget): boolean {
    let count = 0;
    const reach = (node: Node<State, Move>): void => {
      if (node.key !== NO_KEY && !this.nodes.has(node.key)) this.add(node);
    };
    reach(root);
    // The loop also goes through the nodes that it adds.
    for (const node of this.nodes.values()) {
      if (++count % 64 === 0 && budget.isLate()) return false;
      if (node.visits < leastVisits && node !== root && !node.isMixed) node.branches = undefined;
      if (!node.branches) continue;
      this.countBranches();
      this.countActions(node.branches.actions.length);
      for (const { child, outcomes } of node.branches.tried) {
        if (child) reach(child);
        else if (outcomes) for (const outcome of outcomes.keys()) reach(outcome);
      }
    }
    return true;
  }
}
