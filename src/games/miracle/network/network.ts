import { layoutOf, type Weights } from "../../../network/layout.ts";
import { fittingWeights } from "../../../network/model.ts";
import { NeuralNetwork } from "../../../network/neural-network.ts";
import { MAX_UNITS } from "../cards/card-data.ts";
import { type Action, MOVE, subjectOf, targetOf, verbOf } from "../engine/action.ts";
import { apply } from "../engine/apply.ts";
import { type Cell, distance } from "../engine/board.ts";
import { isOver, leader } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { Accumulators } from "./accumulators.ts";
import { FeatureSet, hpRating, MAX_WITHIN, POOL_SCALE, shapeOfFeatures } from "./feature-set.ts";
import type { Features } from "./features.ts";
import { turned } from "./piece.ts";
import type { CachedPiece } from "./row-cache.ts";

/** The rating of a game that is won. No estimate comes near it. */
export const WON = 100;

/** A pair is another unit and its distance, as one number. */
const DISTANCES = MAX_WITHIN + 1;
const PAIRS = MAX_UNITS * DISTANCES;

/** Rates positions with learnt weights. */
export class Network {
  private readonly neural: NeuralNetwork;
  private readonly features: FeatureSet;
  private readonly units: Accumulators;
  private trial: State | undefined;
  // For `rateCells`.
  /** The row with what the unit sees in each pair. 0 until the pair is worked out. */
  private readonly pairRows = new Int32Array(PAIRS);
  /** What a pair adds to the rating through the other unit. */
  private readonly effects = new Float64Array(PAIRS);
  private readonly worthAlone = new Float64Array(MAX_UNITS);
  private readonly cells = new Int32Array(MAX_UNITS);
  private readonly ranges = new Int32Array(MAX_UNITS);
  private readonly pairs = new Int32Array(MAX_UNITS + 1);

  constructor(features: Features, weights: Weights) {
    const layout = layoutOf(weights);
    this.neural = new NeuralNetwork(layout, Accumulators.WORK_ROWS);
    this.features = new FeatureSet(features, layout, this.neural.input);
    this.units = new Accumulators(this.features, this.neural);
    this.neural.weights.set(weights.table);
  }

  /** For weights of the same shape and width. */
  setWeights({ table }: Weights): void {
    this.neural.weights.set(table);
    this.forget();
  }

  /** Drops the sums that it keeps. They could change a later rating in its last digits. */
  forget(): void {
    this.units.cache.clear();
    this.units.forget();
  }

  /** A position as an example's input. */
  encode(state: State): Int32Array {
    return this.features.encode(state);
  }

  /** How good it is for the mover to end its turn now. 0 is an even game, and 0.1 is worth one miracle hp. */
  rate(state: State): number {
    if (isOver(state)) return leader(state) === state.mover ? WON : -WON;
    return hpRating(state, state.mover) + this.forward(state);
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
    const { neural, units } = this;
    const { input, kernel, results } = neural;
    const isMove = verbOf(actions[0]) === MOVE;
    const position = isMove ? state : this.after(state, actions[0]);
    const unit = isMove ? subjectOf(actions[0]) : position.unit(position.unitCount - 1);
    this.forward(position);
    results[0] = POOL_SCALE;
    kernel.findPoolGradients();
    const { all } = units;
    const { cached } = units.remove(all.findIndex((each) => each.unit === unit));
    for (let index = 0; index < all.length; index++) {
      this.cells[index] = all[index].cell;
      this.ranges[index] = this.features.ranges[all[index].side];
    }
    this.pairRows.fill(0, 0, all.length * DISTANCES);
    this.worthAlone.fill(Number.NaN, 0, all.length);
    input.clear();
    for (let index = 0; index < count; index++) {
      const cell = targetOf(actions[index]);
      input.beginGroup();
      ratings[index] = this.pushPairs(cached, cell);
      input.push(units.cache.placeRow(cached, turned(cell, state.mover)), 1);
    }
    kernel.weighGroups(input.finish(), neural.poolGradientRows);
    for (let index = 0; index < count; index++) ratings[index] += results[index];
  }

  private forward(state: State): number {
    const { input, kernel, results } = this.neural;
    this.units.update(state);
    kernel.clearPools();
    for (const { side, row } of this.units.all) kernel.pool(side, row, POOL_SCALE);
    this.features.pushHead(state);
    kernel.forward(input.finish());
    return results[0];
  }

  private after(state: State, action: Action): State {
    if (this.trial?.cards !== state.cards) this.trial = state.clone();
    apply(this.trial.copyFrom(state), action);
    return this.trial;
  }

  /** Lists what a piece on a cell would see of the others, and returns what they would gain by seeing it. */
  private pushPairs(cached: CachedPiece, cell: Cell): number {
    const { pairs, pairRows, effects, cells, ranges } = this;
    let count = 0;
    for (let index = 0, others = this.units.all.length; index < others; index++) {
      const away = distance(cell, cells[index]);
      pairs[count] = index * DISTANCES + away;
      // Adds 1 if it is in range, without a branch, which would be mispredicted too often.
      count += (away - ranges[index] - 1) >>> 31;
    }
    let gain = 0;
    for (let index = 0; index < count; index++) {
      const pair = pairs[index];
      if (pairRows[pair] === 0) this.workOut(cached, pair);
      gain += effects[pair];
      this.neural.input.push(pairRows[pair], 1);
    }
    return gain;
  }

  /** What two units mean to each other depends on their distance alone, so many cells share it. */
  private workOut(cached: CachedPiece, pair: number): void {
    const { worthAlone } = this;
    const { kernel, zeroRow, poolGradientRows } = this.neural;
    const away = pair % DISTANCES;
    const index = (pair - away) / DISTANCES;
    const other = this.units.all[index];
    const gradient = poolGradientRows + other.side;
    if (Number.isNaN(worthAlone[index])) worthAlone[index] = kernel.weighSum(other.row, zeroRow, gradient);
    const { cache } = this.units;
    this.pairRows[pair] = cache.pairRow(cached, other.cached, away);
    this.effects[pair] =
      kernel.weighSum(other.row, cache.pairRow(other.cached, cached, away), gradient) - worthAlone[index];
  }
}

/** `model` is the content of model.json. Throws an InputError unless it was trained for these features. */
export const networkOf = (features: Features, model: unknown): Network =>
  new Network(features, fittingWeights(shapeOfFeatures(features), model));
