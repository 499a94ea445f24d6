import type { Random } from "../../../search/random.ts";
import type { Rules } from "../../../search/rules.ts";
import { type Action, END_TURN, SUMMON, verbOf } from "../../core/action.ts";
import { listActions, MAX_ACTIONS } from "../../core/legal.ts";
import type { Camp } from "../../core/names.ts";
import { isOver, leader } from "../../core/outcome.ts";
import { holeRefusalOf, refusalOf } from "../../core/refusal.ts";
import type { State } from "../../core/state.ts";
import { findKill } from "./kill.ts";
import { type Strategy, Turn } from "./turn.ts";

export const K = {
  length: 1,
  plays: 1,
  playVariety: 0.2,
  mutate: 0.7,
  replyMutate: 0,
  win: 5,
  widthPow: 0.4,
  widthMul: 0.5,
  batch: 5,
  keep: 6,
  depth: 2,
  deep: 2,
  decay: 1,
  force: 0.5,
  variety: 1,
  replyVariety: 1,
  playsPow: 0,
  lengthLog: 0,
  drop: 1,
  parents: 3,
  skip: 0,
};

/** A position at the start of a turn, with the turn that led to it and all that is known of it. */
export class TurnNode {
  readonly state: State;
  readonly actions: readonly Action[];
  readonly children: TurnNode[] = [];
  /** Of the turns tried from here, so that none is searched twice. */
  readonly seen = new Set<number>();
  attempts = 0;
  playOuts = 0;
  total = 0;

  constructor(state: State, actions: readonly Action[]) {
    this.state = state;
    this.actions = actions;
  }
}

const listed = new Int32Array(MAX_ACTIONS);

/** The same for every order of the same actions. */
function signature(actions: readonly Action[]): number {
  let sum = 0;
  for (const action of actions) {
    const mixed = Math.imul(action ^ (action >>> 15), 0x2c1b3c6d);
    sum = (sum + Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39)) | 0;
  }
  return sum;
}

/** Miracle as the alpha-beta core sees it: a move is a whole turn, and a leaf is rated by playing on. */
export class TurnTree implements Rules<TurnNode, TurnNode> {
  rootMoves: TurnNode[] = [];
  replies = 1;
  plays = 1;
  length = K.length;
  private readonly scratch: Turn;

  constructor(
    private readonly strategy: Strategy,
    private readonly random: Random,
    state: State,
  ) {
    this.scratch = new Turn(state.clone());
  }

  player({ state }: TurnNode): Camp {
    return state.mover;
  }

  play(_: TurnNode, child: TurnNode): TurnNode {
    return child;
  }

  winner({ state }: TurnNode): Camp | undefined {
    return isOver(state) ? leader(state) : undefined;
  }

  *moves(node: TurnNode, _: number, ply: number): Generator<TurnNode> {
    if (ply === 0) return yield* this.rootMoves;
    const width = ply === 1 ? this.replies : K.deep;
    for (let index = 0; index < width; index++) {
      while (index === node.children.length && node.attempts < 2 * width) {
        let parent: TurnNode | undefined;
        if (index > 1 && this.random.next() < K.replyMutate)
          parent = node.children.reduce((a, b) => (b.total / b.playOuts < a.total / a.playOuts ? b : a));
        this.grow(node, parent, K.replyVariety);
      }
      if (index === node.children.length) return;
      yield node.children[index];
    }
  }

  evaluate(node: TurnNode): number {
    while (node.playOuts < this.plays) {
      node.total += this.playOut(node.state, K.playVariety);
      node.playOuts++;
    }
    return node.total / node.playOuts;
  }

  /** Tries one more turn from a node: a variation of `model` if given. Returns it unless it is known already. */
  grow(node: TurnNode, model: TurnNode | undefined, variety: number): TurnNode | undefined {
    const isFirst = node.attempts++ === 0;
    let turn = isFirst ? findKill(node.state) : undefined;
    if (!turn) {
      turn = new Turn(node.state.clone());
      if (model) this.imitate(turn, model.actions);
      this.strategy.fillTurn(turn, isFirst ? 0 : variety * this.random.next());
      turn.end();
    }
    const key = signature(turn.actions);
    if (node.seen.has(key)) return undefined;
    node.seen.add(key);
    const child = new TurnNode(turn.state, turn.actions);
    node.children.push(child);
    return child;
  }

  private imitate(turn: Turn, actions: readonly Action[]): void {
    const { random } = this;
    const { state } = turn;
    const forced = random.next() < K.force;
    if (forced) {
      const count = listActions(state, listed) - 1;
      if (count > 0) {
        // Each unit's moves, each unit's attacks, the summons and the artifact are equally likely.
        let groups = 0;
        let start = 0;
        let end = 0;
        const groupOf = (action: Action): number => (verbOf(action) === SUMMON ? 0 : action >> 11);
        for (let from = 0, to = 1; to <= count; to++) {
          if (to < count && groupOf(listed[to]) === groupOf(listed[from])) continue;
          if (random.below(++groups) === 0) [start, end] = [from, to];
          from = to;
        }
        const action = listed[start + random.below(end - start)];
        if (!holeRefusalOf(state, action)) turn.play(action);
      }
    }
    const dropShare = ((forced ? 0.3 : 1) * K.drop * (1 + 2 * random.next())) / actions.length;
    for (const action of actions) {
      if (action === END_TURN || random.next() < dropShare) continue;
      if (refusalOf(state, action) === undefined && !holeRefusalOf(state, action)) turn.play(action);
    }
  }

  /** The mean rating, for the camp to move, of the positions along a short continuation. */
  private playOut(from: State, variety: number): number {
    const { scratch, strategy } = this;
    const state = scratch.state.copyFrom(from);
    const camp = from.mover;
    let sum = K.skip ? 0 : strategy.evaluate(state);
    let weights = K.skip ? 0 : 1;
    let weight = 1;
    for (let turns = 0; turns < this.length; turns++) {
      scratch.actions.length = 0;
      strategy.fillTurn(scratch, variety);
      scratch.end();
      weight *= K.decay;
      weights += weight;
      if (isOver(state)) sum += weight * (leader(state) === camp ? K.win : -K.win);
      else sum += weight * (state.mover === camp ? strategy.evaluate(state) : -strategy.evaluate(state));
    }
    return sum / weights;
  }
}
