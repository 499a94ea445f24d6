import type { Random } from "../../../search/random.ts";
import type { Rules } from "../../../search/rules.ts";
import type { Camp } from "../cards/names.ts";
import type { Action } from "../engine/action.ts";
import { isOver, leader } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { recordIllegal } from "../sdk/illegal.ts";
import { findKill } from "./kill.ts";
import { playVariation } from "./mutate.ts";
import { finishTurn, type Strategy, signatureOf, Turn } from "./turn.ts";

/** How closely the candidates are looked at in one stage of a search. */
export interface Effort {
  /** How many whole turns alpha-beta looks ahead, the candidate included. */
  readonly depth: number;
  /** How many replies a candidate must stand up to. */
  readonly replies: number;
  /** How many turns are tried at each later ply. */
  readonly followUps: number;
  /** The length in turns of each play-out that rates a leaf. A later stage may only add to this list. */
  readonly playOuts: readonly number[];
}

/** Short play-outs rate a leaf best for their cost, so longer ones are added only as time allows. */
const PLAY_OUT_TURNS = [1, 3, 3, 5, 5, 5, 7, 7, 7, 7, 7, 7];

/** Stages count from 1, and each tries a handful of new candidates. */
export function defaultEffort(stage: number): Effort {
  return {
    depth: 2,
    replies: Math.ceil(0.5 * stage ** 0.4),
    followUps: 2,
    playOuts: PLAY_OUT_TURNS.slice(0, Math.ceil(Math.sqrt(stage / 16))),
  };
}

/** What a game that ends within a play-out counts as. It is far from certain, so this is no more than a big lead. */
const PLAYED_OUT_WIN = 5;
const PLAY_OUT_VARIETY = 0.2;

/** A position at the start of a turn, with the turn that led to it and what is known of it so far. */
export class TurnNode {
  readonly children: TurnNode[] = [];
  /** The signatures of the turns tried from here, so that none is searched twice. */
  tried: Set<number> | undefined;
  attempts = 0;
  playOuts = 0;
  ratingSum = 0;

  constructor(
    readonly state: State,
    readonly actions: readonly Action[],
  ) {}
}

/**
 * Miracle as the alpha-beta core sees it: a move is a whole turn, and a leaf is rated by playing on. Nodes keep
 * their children and ratings, so searching one again with more effort pays only for what is new.
 */
export class TurnTree implements Rules<TurnNode, TurnNode> {
  private readonly scratch: Turn;
  candidates: readonly TurnNode[] = [];

  constructor(
    private readonly strategy: Strategy,
    private readonly random: Random,
    state: State,
    public effort: Effort,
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

  /** A generator, so that the replies after the one that refutes a candidate are never made. */
  *moves(node: TurnNode, _: number, ply: number): Generator<TurnNode> {
    if (ply === 0) return yield* this.candidates;
    const width = ply === 1 ? this.effort.replies : this.effort.followUps;
    for (let index = 0; index < width; index++) {
      while (index === node.children.length && node.attempts < 2 * width) {
        const child = this.tryTurn(node);
        if (child) node.children.push(child);
      }
      if (index === node.children.length) return;
      yield node.children[index];
    }
  }

  evaluate(node: TurnNode): number {
    const { playOuts } = this.effort;
    while (node.playOuts < playOuts.length)
      node.ratingSum += this.playOut(node.state, playOuts[node.playOuts++]);
    return node.ratingSum / node.playOuts;
  }

  /**
   * Makes one more turn from a node, and returns where it leads unless it was tried before. The first is a forced
   * kill or the strategy's best guess; the others are random styles, or variations of `model`.
   */
  tryTurn(node: TurnNode, model?: TurnNode): TurnNode | undefined {
    const isFirst = node.attempts++ === 0;
    let turn = isFirst ? findKill(node.state) : undefined;
    if (!turn) {
      turn = new Turn(node.state.clone());
      if (model) playVariation(turn, model.actions, this.random);
      finishTurn(turn, this.strategy, isFirst ? 0 : this.random.next());
    }
    const key = signatureOf(turn.actions);
    node.tried ??= new Set();
    if (node.tried.has(key)) return undefined;
    node.tried.add(key);
    return new TurnNode(turn.state, turn.actions);
  }

  private rate(state: State): number {
    try {
      return this.strategy.evaluate(state);
    } catch (error) {
      recordIllegal(error);
      return 0;
    }
  }

  /** The mean rating, for the camp to move, of a position and those that follow it in a quick continuation. */
  private playOut(from: State, turns: number): number {
    const { scratch, strategy } = this;
    const state = scratch.state.copyFrom(from);
    const camp = from.mover;
    let sum = this.rate(state);
    for (let played = 0; played < turns; played++) {
      scratch.actions.length = 0;
      if (!isOver(state)) finishTurn(scratch, strategy, PLAY_OUT_VARIETY);
      if (isOver(state)) sum += leader(state) === camp ? PLAYED_OUT_WIN : -PLAYED_OUT_WIN;
      else sum += state.mover === camp ? this.rate(state) : -this.rate(state);
    }
    return sum / (turns + 1);
  }
}
