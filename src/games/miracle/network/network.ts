import { layoutOf, type Weights } from "../../../network/layout.ts";
import { fittingWeights } from "../../../network/model.ts";
import { type Action, MOVE, subjectOf, targetOf, verbOf } from "../engine/action.ts";
import { apply } from "../engine/apply.ts";
import { isOver, leader } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { Accumulators } from "./accumulators.ts";
import { hpRating, POOL_SCALE, shapeOfFeatures, sideOf } from "./feature-set.ts";
import type { Features } from "./features.ts";
import { turned } from "./piece.ts";
import { RowCache } from "./row-cache.ts";

/** The rating of a game that is won. No estimate comes near it. */
export const WON = 100;

/** `rateCells` follows about this many of a camp's latest turns. */
const TURNS_FOLLOWED = 10;

/** Rates positions with learnt weights. */
export class Network {
  private readonly cache: RowCache;
  private readonly units: Accumulators;
  private trial: State | undefined;
  /** By camp, how many turns `rateTurn` has seen. */
  private readonly turns = [0, 0];

  constructor(features: Features, weights: Weights) {
    this.cache = new RowCache(features, layoutOf(weights));
    this.units = new Accumulators(this.cache);
    this.setWeights(weights);
  }

  /** For weights of the same shape and width. */
  setWeights({ table }: Weights): void {
    this.cache.board.network.weights.set(table);
    this.forget();
  }

  /** Drops the sums that it keeps. They could change a later rating in its last digits. */
  forget(): void {
    this.cache.clear();
    this.units.forget();
    this.forgetTurns();
  }

  /** For a new game. */
  forgetTurns(): void {
    this.turns.fill(0);
  }

  /** A position as an example's input. */
  encode(state: State): Int32Array {
    return this.cache.features.encode(this.cache.board.network.input, state);
  }

  /** How good it is for the mover to end its turn now. 0 is an even game, and 0.1 is worth one miracle hp. */
  rate(state: State): number {
    if (isOver(state)) return leader(state) === state.mover ? WON : -WON;
    return hpRating(state, state.mover) + this.forward(state);
  }

  /**
   * `rate`, for a turn that is complete. `rateCells` then goes by the gradient at such positions. The network has learnt
   * from no others, so that guides it better than the gradient half way through a turn, and costs far less.
   */
  rateTurn(state: State): number {
    const rating = this.rate(state);
    if (isOver(state)) return rating;
    const share = 1 / Math.min(++this.turns[state.mover], TURNS_FOLLOWED);
    this.cache.board.linearise(POOL_SCALE, state.mover, share);
    return rating;
  }

  /** The rating after one more action. `state` is not changed. */
  rateAfter(state: State, action: Action): number {
    return this.rate(this.after(state, action));
  }

  /**
   * Compares cells for one unit, and writes a rating for each action to `ratings`. The actions are moves of one unit
   * (a move to its own cell means staying), summons of one kind, or uses of InfernoFlame. Only the differences mean
   * something. They are estimates, far faster than `rateAfter`: they leave out `camp` features and the flame's damage.
   */
  rateCells(state: State, actions: Int32Array, count: number, ratings: Float64Array): void {
    const { cache } = this;
    const { board } = cache;
    const isMove = verbOf(actions[0]) === MOVE;
    const position = isMove ? state : this.after(state, actions[0]);
    const unit = isMove ? subjectOf(actions[0]) : position.unit(position.unitCount - 1);
    if (this.turns[state.mover] > 0) this.units.update(position);
    else {
      this.forward(position);
      board.linearise(POOL_SCALE, state.mover, 1);
    }
    const cached = this.units.remove(unit);
    for (let index = 0; index < count; index++) {
      const cell = targetOf(actions[index]);
      board.setCell(index, cell, cache.placeRow(cached, turned(cell, state.mover)));
    }
    const results = board.rateCells(cached.id, sideOf(cached.piece), count, state.mover);
    for (let index = 0; index < count; index++) ratings[index] = results[index];
  }

  private forward(state: State): number {
    const { board, features } = this.cache;
    this.units.update(state);
    board.network.input.clear();
    features.pushHead(board.network.input, state);
    return board.forward(POOL_SCALE);
  }

  private after(state: State, action: Action): State {
    if (this.trial?.cards !== state.cards) this.trial = state.clone();
    apply(this.trial.copyFrom(state), action);
    return this.trial;
  }
}

/** `model` is the content of model.json. Throws an InputError unless it was trained for these features. */
export const networkOf = (features: Features, model: unknown): Network =>
  new Network(features, fittingWeights(shapeOfFeatures(features), model));
