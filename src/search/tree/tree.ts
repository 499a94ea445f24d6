import type { Budget } from "../budget.ts";
import type { Random } from "../random.ts";
import type { GameRules } from "../rules.ts";
import { backUpEdge, backUpExact, blend, type Style } from "./backup.ts";
import { Graph } from "./graph.ts";
import { fillGreedily } from "./greedy-turns.ts";
import { MoveStats } from "./move-stats.ts";
import type { Branches, Edge, Node } from "./node.ts";
import { hasPlayouts, Playout } from "./playout.ts";
import { NONE, selectBestFirst, selectByBound, selectByRegret, updateRegrets } from "./select.ts";
import { Simulator } from "./simulator.ts";
import { TurnMaker } from "./turn-maker.ts";
import { Valuation } from "./valuation.ts";
import { Widening } from "./widening.ts";

/** The share of a value that is the node's own rating. The best of a few made turns says less than that of all moves. */
const OWN_SHARE = 0.2;
const OWN_SHARE_OF_TURNS = 0.45;
/** In spreads. */
const DOUBT = 3;
const DOUBT_OF_TURNS = 1.5;
/** It grows with the fourth root of a node's visits, so that in the end every move gets a closer look. */
const DOUBT_OF_FORECASTS = 0.4;

interface Step<State, Move> {
  readonly node: Node<State, Move>;
  readonly edge: Edge<State, Move>;
  /** In a mixed node, the legal actions and their odds. */
  readonly legal: readonly number[] | undefined;
  readonly odds: readonly number[] | undefined;
}

/** Grows the graph by walks from the root: select, expand, rate, back up. */
export class Tree<State, Move> {
  readonly simulator: Simulator<State, Move>;
  readonly valuation: Valuation<State, Move>;
  readonly graph: Graph<State, Move>;
  readonly style: Style;
  readonly maker: TurnMaker<State, Move> | undefined;
  /** The longest walk. */
  depth = 0;
  /** Replaces the measured doubt. */
  fixedDoubt: number | undefined;
  /** The steps of the last walk. */
  readonly path: Step<State, Move>[] = [];
  private readonly stats: MoveStats | undefined;
  readonly playout: Playout<State, Move> | undefined;
  private readonly widening: Widening<State, Move> | undefined;
  private readonly result: number[];
  private walks = 0;

  constructor(rules: GameRules<State, Move>, random: Random, isGreedy: boolean) {
    const simulator = new Simulator(rules, random);
    this.simulator = simulator;
    this.valuation = new Valuation(rules);
    this.result = this.valuation.zeros();
    const playsOut = hasPlayouts(rules);
    this.stats = playsOut ? new MoveStats() : undefined;
    this.playout = this.stats && new Playout(simulator, this.valuation, this.stats);
    if (isGreedy)
      this.maker = new TurnMaker(simulator, (turn, variety, budget) =>
        fillGreedily(turn, variety, simulator, this.valuation, budget),
      );
    else if (rules.fillTurn && !rules.plans)
      this.maker = new TurnMaker(simulator, (turn, variety) => rules.fillTurn?.(turn, variety, random));
    const makesTurns = this.maker !== undefined;
    const hasPlans = makesTurns || rules.plans !== undefined;
    this.graph = new Graph(simulator, this.valuation, hasPlans, makesTurns);
    const hasForecasts = !playsOut && !hasPlans && rules.winValue !== undefined;
    this.style = {
      ownShare: playsOut ? undefined : makesTurns ? OWN_SHARE_OF_TURNS : OWN_SHARE,
      hasForecasts,
      listsAllMoves: !hasPlans,
      makesTurns,
      hasMargins: this.valuation.hasMargins || rules.endValues !== undefined,
    };
    if (hasForecasts)
      this.widening = new Widening(this.graph, simulator, this.valuation, this.style.hasMargins);
  }

  /** How wrong a value from `evaluate` may be before any reply is tried. */
  get doubt(): number {
    const spreads = this.maker ? DOUBT_OF_TURNS : this.widening ? DOUBT_OF_FORECASTS : DOUBT;
    return this.fixedDoubt ?? spreads * (this.valuation.spread || 1);
  }

  /** Walks down from `root`, whose state the simulator holds, until a state has been rated. */
  walk(root: Node<State, Move>, budget: Budget): void {
    const { graph, path, result } = this;
    const mark = ++this.walks;
    path.length = 0;
    if (this.stats) this.stats.length = 0;
    graph.enter(root);
    if (root.ratings === 0 && !this.playout) this.rate(root, undefined, budget);
    let node = root;
    for (;;) {
      node.mark = mark;
      this.depth = Math.max(this.depth, path.length + 1);
      const child = this.step(node, budget);
      if (!child || child.isSolved) {
        blend(result, (child ?? node).values, 1);
        break;
      }
      // A line that comes back to one of its own states ends there.
      if (!graph.isMidway && (child.ratings === 0 || child.mark === mark)) {
        const { state } = this.simulator;
        if (!this.rate(child, node, budget)) return;
        if (this.playout?.wonAtOnce) this.proveWin(child, state, budget);
        break;
      }
      node = child;
    }
    this.backUp();
  }

  /** Takes one step down. If there is none to take, the node's values are up to date instead. */
  private step(node: Node<State, Move>, budget: Budget): Node<State, Move> | undefined {
    const { graph, maker, path, stats } = this;
    const { isExact } = node;
    const isNew = node.branches === undefined;
    const branches = node.branches ?? graph.expand(node);
    if (isExact && !maker) {
      if (!stats && branches.tried.length < branches.actions.length) {
        if (!this.widening) return this.rateAll(node, budget);
        const last = path.at(-1);
        this.widening.widen(node, last?.node.branches?.slots[last.edge.index], budget);
        if (isNew || budget.isSpent) return this.refresh(node);
      }
      if (isNew && this.findWin(node, budget)) return this.refresh(node);
    }

    const legal = isExact ? undefined : graph.listLegal(node);
    let odds: number[] | undefined;
    let index = NONE;
    if (legal && node.isMixed) {
      for (const each of legal) graph.edgeAt(node, each);
      odds = [];
      index = selectByRegret(node, legal, odds, this.simulator.random);
    } else if (!maker?.isDue(node, path.length)) {
      if (isExact && !stats) index = this.selectRated(node);
      else index = selectByBound(node, legal, this.valuation.spread, stats);
    }
    if (index === NONE && !maker) return this.refresh(node);
    const isMade = index === NONE;
    if (maker && isMade) index = graph.indexOf(node, maker.make(branches, path.length, budget));
    if (isMade && isExact && branches.edges[index]?.child) return this.refresh(node);

    const edge = graph.edgeAt(node, index);
    const child = graph.follow(node, edge);
    // A turn that was made may be an old one in another order.
    const twin =
      isMade && edge.child && child.ratings > 0
        ? branches.edges.findIndex((other) => other?.child === child)
        : index;
    if (twin < index) {
      branches.mergeLast(twin);
      return this.refresh(node);
    }
    path.push({ node, edge, legal, odds });
    stats?.record(branches.slots[index], node.seat);
    return child;
  }

  private selectRated(node: Node<State, Move>): number {
    if (!this.widening) return selectBestFirst(node, this.doubt, this.maker !== undefined);
    // However good a forecast is, it says little of a move whose luck has been drawn only once.
    const doubtOfChance = this.fixedDoubt ?? DOUBT * (this.valuation.spread || 1);
    return selectBestFirst(node, this.doubt * Math.sqrt(Math.sqrt(node.visits + 1)), false, doubtOfChance);
  }

  /** Without play-outs a rating is cheap, and a node's value means little until all its actions have one. */
  private rateAll(node: Node<State, Move>, budget: Budget): undefined {
    const { graph, simulator } = this;
    const { tried, actions } = node.branches as Branches<State, Move>;
    const { state } = simulator;
    do {
      const mark = simulator.branch();
      const edge = graph.edgeAt(node, tried.length);
      const child = graph.follow(node, edge);
      if (child.ratings === 0) this.rate(child, node, budget);
      backUpEdge(node, edge, child.values);
      simulator.rewind(state, mark);
    } while (tried.length < actions.length && budget.takeNode());
    return this.refresh(node);
  }

  /** Tries the moves that have won a game before, and at the root all, for a win at once. */
  private findWin(node: Node<State, Move>, budget: Budget): boolean {
    const { graph, simulator, stats } = this;
    if (graph.hasPlans || !stats) return false;
    const { actions, slots } = node.branches as Branches<State, Move>;
    for (let index = 0; index < actions.length; index++) {
      if (this.path.length > 0 && !stats.hasWon(slots[index])) continue;
      if (simulator.isLate(budget)) break;
      if (!simulator.wins(actions[index] as Move, node.seat)) continue;
      const edge = graph.edgeAt(node, index);
      graph.follow(node, edge);
      edge.visits++;
      stats.record(slots[index], node.seat);
      return true;
    }
    return false;
  }

  /** A play-out that won with its first move is a proof, once that move is in the tree. */
  private proveWin(node: Node<State, Move>, state: State, budget: Budget): void {
    const { simulator, graph } = this;
    if (!simulator.isPure || graph.hasPlans || node.branches || !node.isExact) return;
    simulator.state = state;
    graph.expand(node);
    if (this.findWin(node, budget)) this.refresh(node);
  }

  private refresh(node: Node<State, Move>): undefined {
    node.visits++;
    this.maker?.noteChange(node, (node.branches as Branches<State, Move>).tried[0], this.path.length);
    backUpExact(node, this.style, this.valuation.spread);
  }

  /** Writes a rating of the simulator's state to `result`, and adds it to the node. Returns false if the time ran out. */
  private rate(node: Node<State, Move>, parent: Node<State, Move> | undefined, budget: Budget): boolean {
    const { result, valuation } = this;
    if (!this.playout) valuation.ofUnfinished(this.simulator.state, result);
    else if (!this.playout.run(result, budget)) return false;
    if (parent && parent.ratings + parent.visits > 0)
      valuation.noteDeviation(result[parent.seat] - parent.values[parent.seat]);
    blend(node.branches?.rating ?? node.values, result, 1 / ++node.ratings);
    return true;
  }

  private backUp(): void {
    const { path, result, stats } = this;
    stats?.learn(result);
    for (let ply = path.length - 1; ply >= 0; ply--) {
      const { node, edge, legal, odds } = path[ply];
      if (legal && odds) updateRegrets(node, legal, odds, edge, result[node.seat]);
      else stats?.creditLater(node.branches as Branches<State, Move>, ply, result[node.seat]);
      backUpEdge(node, edge, result);
      node.visits++;
      if (!odds) this.maker?.noteChange(node, edge, ply);
      if (legal) blend(node.values, result, 1 / (node.visits + node.ratings));
      else backUpExact(node, this.style, this.valuation.spread);
    }
  }
}
