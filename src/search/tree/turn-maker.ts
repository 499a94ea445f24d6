import type { Budget } from "../budget.ts";
import type { Plan, Turn } from "../rules.ts";
import { type VariedTurn, varyPlan } from "../variation.ts";
import { verdictOf } from "./backup.ts";
import type { Branches, Edge, Node } from "./node.ts";
import { LONGEST_TURN, type Simulator } from "./simulator.ts";

/** A node that has had n visits gets `n ** growth` tries at a turn. Its other visits go deeper. */
const ROOT_GROWTH = 0.7;
const INNER_GROWTH = 0.6;
/** The share of tries that make a whole new turn, after the first few. The others vary one of the best. */
const FRESH_SHARE = 0.2;
const FIRST_FEW = 8;
const MODELS = 4;
const REFILL_VARIETY = 0.5;

export type Filler<State, Move> = (turn: Turn<State, Move>, variety: number, budget: Budget) => void;

class SimulatedTurn<State, Move> implements Turn<State, Move>, VariedTurn<Move> {
  readonly moves: Move[] = [];
  isOver = false;
  private readonly turn: number;

  constructor(private readonly simulator: Simulator<State, Move>) {
    this.turn = simulator.turn();
  }

  get state(): State {
    return this.simulator.state;
  }

  play(move: Move): void {
    if (this.isOver) return;
    const { simulator } = this;
    simulator.play(move);
    this.moves.push(move);
    this.isOver = !simulator.isStill(this.turn) || this.moves.length >= LONGEST_TURN;
  }

  offer(move: Move): void {
    if (!this.isOver && this.simulator.allows(move)) this.play(move);
  }

  randomMove(): Move {
    const { rules, random } = this.simulator;
    return rules.playout ? rules.playout(this.state, random) : random.pick(this.simulator.moves());
  }
}

/** Makes whole turns, where they are too many to list: the more visits a node has, the more it gets. */
export class TurnMaker<State, Move> {
  /** For each ply, the turn that was last found best. It is often good in other lines too. */
  private readonly lastBest: Plan<Move>[] = [];

  constructor(
    private readonly simulator: Simulator<State, Move>,
    private readonly fill: Filler<State, Move>,
  ) {}

  isDue(node: Node<State, Move>, ply: number): boolean {
    return (node.branches?.tries ?? 0) < (node.visits + 1) ** (ply === 0 ? ROOT_GROWTH : INNER_GROWTH);
  }

  /** Early in a game there are few different turns, and no use in looking for more. */
  isExhausted({ branches }: Node<State, Move>): boolean {
    return branches !== undefined && branches.tries > 100 + 50 * branches.actions.length;
  }

  /** Keeps a node's best turns at the front of `tried`, after `edge` has changed. */
  noteChange(node: Node<State, Move>, edge: Edge<State, Move>, ply: number): void {
    const { tried } = node.branches as Branches<State, Move>;
    const { seat } = node;
    const isBetter = (a: Edge<State, Move>, b: Edge<State, Move>): boolean =>
      (+(verdictOf(a, seat) > 0) - +(verdictOf(b, seat) > 0) || a.values[seat] - b.values[seat]) > 0;
    let at = tried[tried.length - 1] === edge ? tried.length - 1 : tried.indexOf(edge);
    for (; at > 0 && isBetter(edge, tried[at - 1]); at--) tried[at] = tried[at - 1];
    for (; at + 1 < tried.length && isBetter(tried[at + 1], edge); at++) tried[at] = tried[at + 1];
    tried[at] = edge;
    this.lastBest[ply] = tried[0].action as Plan<Move>;
  }

  /** One more turn from the simulator's state, which is left as it was. */
  make(branches: Branches<State, Move>, ply: number, budget: Budget): Plan<Move> {
    const { simulator } = this;
    const { state, random } = simulator;
    const { tried } = branches;
    const tries = branches.tries++;
    const mark = simulator.branch();
    const turn = new SimulatedTurn(simulator);
    let variety = tries === 0 ? 0 : random.next();
    // The last move of a model ended its turn, and would leave nothing to fill.
    if (tries === 1 && ply > 0 && this.lastBest[ply]) {
      for (const move of this.lastBest[ply].slice(0, -1)) turn.offer(move);
      variety = 0;
    } else if (tried.length > 0 && random.next() >= Math.max(FRESH_SHARE, 1 - tries / FIRST_FEW)) {
      const model = tried[random.below(1 + random.below(Math.min(MODELS, tried.length)))];
      varyPlan(turn, (model.action as Plan<Move>).slice(0, -1), random);
      variety *= REFILL_VARIETY;
    }
    if (!turn.isOver) this.fill(turn, variety, budget);
    if (turn.moves.length === 0) turn.play(turn.randomMove());
    simulator.rewind(state, mark);
    return turn.moves;
  }
}
