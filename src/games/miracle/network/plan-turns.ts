/** The search of a LearningBot. It grows a tree of whole turns, and spends its time on the lines that look best. */
import { Budget } from "../../../search/budget.ts";
import type { Random } from "../../../search/random.ts";
import { type Action, END_TURN } from "../engine/action.ts";
import { withChecks } from "../engine/apply.ts";
import { leader, ROUND_LIMIT } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { reportIllegal } from "../sdk/illegal.ts";
import { findKill } from "../search/kill.ts";
import { playAgain, playVariation } from "../search/mutate.ts";
import {
  checkSearch,
  PLANS_SHOWN,
  type Plan,
  type SearchLimits,
  stateAfter,
  type TurnSearchResult,
} from "../search/plan.ts";
import { fillTurn, signatureOf, Turn, type TurnMaker } from "../search/turn.ts";
import { chanceOf, logOddsOf, SURE } from "./chance.ts";
import { type Network, WON } from "./network.ts";

/** A position that has had n visits gets `width * n ** growth` tries at a turn. Its other visits go deeper. */
const ROOT_WIDTH = 1;
const ROOT_GROWTH = 0.7;
const INNER_WIDTH = 1;
const INNER_GROWTH = 0.6;
/** How wrong a rating may be before any reply is tried. It draws visits to a turn, and counts against playing it. */
const DOUBT = 0.3;
const FINAL_DOUBT = 0.3;
/** The share of a turn's value that is its own rating. The rest comes from the best reply. */
const OWN_SHARE = 0.45;
/** The share of tries that make a whole new turn, after the first few. The others vary one of the best. */
const FRESH_SHARE = 0.2;
const FIRST_FEW = 8;
const MODELS = 4;
const REFILL_VARIETY = 0.5;
/** A sure result counts a little less for each turn before it, so the bot wins soon and loses late. */
const DELAY = 0.99;

/** A turn, and what is known of the position after it. */
class Node {
  /** Best first. */
  readonly replies: Node[] = [];
  /** The signatures of the replies. */
  tried: Set<number> | undefined;
  /** Made at the first visit, which most turns never get. */
  state: State | undefined;
  tries = 0;
  visits = 0;
  /** For the camp that played the turn, as is `rating`. */
  value: number;

  constructor(
    readonly actions: readonly Action[],
    readonly rating: number,
  ) {
    this.value = rating;
  }

  get endsGame(): boolean {
    return Math.abs(this.rating) === WON;
  }

  get doubt(): number {
    return Math.abs(this.value) > SURE ? 0 : 1 / Math.sqrt(1 + this.visits);
  }

  /** Moves a reply whose value has changed to its place in the order. */
  sort(from: number): void {
    const { replies } = this;
    const moved = replies[from];
    let at = from;
    for (; at > 0 && replies[at - 1].value < moved.value; at--) replies[at] = replies[at - 1];
    for (; at + 1 < replies.length && replies[at + 1].value > moved.value; at++)
      replies[at] = replies[at + 1];
    replies[at] = moved;
  }
}

export interface Planner {
  readonly network: Network;
  readonly maker: TurnMaker;
  readonly random: Random;
}

class Tree {
  depth = 0;
  private readonly scratch: State;
  /** For each ply, the turn that was last found best. It is often good in other lines too. */
  private readonly lastBest: (readonly Action[])[] = [];

  constructor(
    private readonly planner: Planner,
    state: State,
  ) {
    this.scratch = state.clone();
  }

  /** Makes one more turn, in this position or further down. */
  visit(node: Node, state: State, ply: number): void {
    const visits = ++node.visits;
    const width = ply === 0 ? ROOT_WIDTH * visits ** ROOT_GROWTH : INNER_WIDTH * visits ** INNER_GROWTH;
    if (node.tries < width || node.replies[0].endsGame) this.addReply(node, state, ply);
    else {
      const index = mostPromising(node.replies);
      const reply = node.replies[index];
      reply.state ??= stateAfter(state, reply.actions);
      this.visit(reply, reply.state, ply + 1);
      node.sort(index);
    }
    const [{ actions, value }] = node.replies;
    this.lastBest[ply] = actions;
    node.value = Math.abs(value) > SURE ? -DELAY * value : OWN_SHARE * node.rating - (1 - OWN_SHARE) * value;
  }

  private addReply(node: Node, from: State, ply: number): void {
    const { actions, state } = (node.tries === 0 && findKill(from)) || this.makeTurn(node, from, ply);
    node.tries++;
    node.tried ??= new Set();
    if (node.tried.size === node.tried.add(signatureOf(actions)).size) return;
    const lastRating = leader(state) === state.mover ? WON : -WON;
    const rating = state.round === ROUND_LIMIT - 1 ? lastRating : this.planner.network.rate(state);
    node.sort(node.replies.push(new Node(actions, rating)) - 1);
    this.depth = Math.max(this.depth, ply + 1);
  }

  private makeTurn({ tries, replies }: Node, from: State, ply: number): Turn {
    const { maker, random } = this.planner;
    const turn = new Turn(this.scratch.copyFrom(from));
    let variety = tries === 0 ? 0 : random.next();
    if (tries === 1 && ply > 0) {
      playAgain(turn, this.lastBest[ply]);
      variety = 0;
    } else if (tries > 0 && random.next() >= Math.max(FRESH_SHARE, 1 - tries / FIRST_FEW)) {
      playVariation(
        turn,
        replies[random.below(1 + random.below(Math.min(MODELS, replies.length)))].actions,
        random,
      );
      variety *= REFILL_VARIETY;
    }
    fillTurn(turn, maker, variety);
    return turn;
  }
}

function mostPromising(replies: readonly Node[]): number {
  let best = 0;
  let most = -Infinity;
  for (let index = 0; index < replies.length && replies[index].value + DOUBT > most; index++) {
    const { value, doubt, endsGame } = replies[index];
    if (endsGame || value + DOUBT * doubt <= most) continue;
    best = index;
    most = value + DOUBT * doubt;
  }
  return best;
}

const ended = (from: State, { actions }: Node): readonly Action[] =>
  stateAfter(from, actions).round > from.round ? [...actions, END_TURN] : actions;

function plansOf(root: Node, state: State): Plan[] {
  const trust = (node: Node): number => node.value - FINAL_DOUBT * node.doubt;
  const best = root.replies.toSorted((a, b) => trust(b) - trust(a)).slice(0, PLANS_SHOWN);
  let ceiling = Infinity;
  return best.map((node, rank) => {
    // A turn that was passed over may look better only because few replies to it were tried.
    ceiling = Math.min(ceiling, logOddsOf(node.value, state.round));
    const reply = node.state && ended(node.state, node.replies[0]);
    return {
      actions: ended(state, node),
      score: ceiling,
      exact: rank === 0,
      chance: chanceOf(ceiling),
      reply,
    };
  });
}

/** Searches for the mover's best turn. A node is one turn made. */
export function planTurns(planner: Planner, state: State, limits: SearchLimits): TurnSearchResult {
  checkSearch(state, limits);
  const budget = new Budget(limits);
  const tree = new Tree(planner, state);
  const root = new Node([], 0);
  // Early in a game there are few different turns, and no use in looking for more.
  const isDone = (): boolean => root.replies[0].value === WON || root.tries > 100 + 50 * root.replies.length;
  budget.takeNode();
  withChecks(() => {
    do tree.visit(root, state, 0);
    while (!isDone() && budget.takeNode());
  });
  reportIllegal(state.round);
  return { plans: plansOf(root, state), depth: tree.depth, nodes: root.visits };
}
