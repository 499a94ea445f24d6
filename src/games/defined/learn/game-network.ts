/**
 * How a defined game feeds a network. The state is one accumulator with a pool of its own, and the pieces of each seat
 * share a pool. Seats are counted from the mover, in the features' rows and in the outputs.
 */
import { InputError } from "../../../game.ts";
import type { Learnable, Pieces } from "../../../network/features.ts";
import {
  type Block,
  type Bound,
  featureShapes,
  type Layout,
  layoutOf,
  type Shape,
  type Weights,
} from "../../../network/layout.ts";
import type { Example } from "../../../network/learner.ts";
import { NeuralNetwork } from "../../../network/neural-network.ts";
import type { GameRules } from "../../../search/rules.ts";
import { evaluations, guessOf, leadOf, squash } from "./values.ts";

export type LearningRules<State, Move> = GameRules<State, Move> & Learnable<State>;

export const STATE = "features.";
const PIECE = "pieces.";
// Features that the kit adds.
export const MOVER = "player()";
const EVALUATION = "evaluate()";
const SCORES = "scores()";

const STATE_POOL = 0;
const STATE_SCALE = 1;
const PIECE_SCALE = 0.25;
/** In a long game, an output of 1 is a usual change of `evaluate`, and adds this to the sum whose tanh is a value. */
const CHANGE_WEIGHT = 1 / 16;
/** Beyond it, tanh could not be undone. */
const MOST_BASE = 8;

/**
 * A mark counts twice: in rows for its seat counted from the mover, and in rows for the very seat (with two seats, for
 * each mover apart). The first let the seats learn from each other, and the second tell which way a pawn walks.
 */
const sidesOf = (seats: number): number => (seats === 1 ? 1 : seats === 2 ? 6 : 2 * seats);
export const twinOf = (seats: number, seat: number, mover: number): number =>
  seats === 1 ? 0 : seats + seat + (seats === 2 ? 2 * mover : 0);

/** Undefined if the game has no features. */
export function shapeOfGame<State>(rules: LearningRules<State, unknown>): Shape | undefined {
  const { seats = 2, features = {}, pieces } = rules;
  if (pieces && (typeof pieces.count !== "function" || !pieces.features))
    throw new InputError('"pieces" in src/game.ts needs a function "count", and "features".');
  const own = [...featureShapes(STATE, features), ...featureShapes(PIECE, pieces?.features ?? {})];
  if (own.length === 0) return undefined;
  const added = [MOVER, rules.evaluate && EVALUATION, rules.scores && SCORES].flatMap((name) =>
    name ? { name, sizes: [] } : [],
  );
  // With two seats, what one gains the other loses.
  return {
    features: [...added, ...own],
    sides: sidesOf(seats),
    pools: 1 + seats,
    outputs: seats === 2 ? 1 : seats,
  };
}

/** Rates a game's states with those of its features that the weights have. */
export class GameNetwork<State> {
  readonly layout: Layout;
  private readonly neural: NeuralNetwork;
  private readonly seats: number;
  private readonly features: Bound<NonNullable<Learnable<State>["features"]>[string]>[];
  private readonly pieceFeatures: Bound<Pieces<State>["features"][string]>[];
  private readonly mover: Block;
  private readonly evaluation: Block | undefined;
  private readonly scores: Block | undefined;
  private readonly scales: Weights["scales"];
  /** For each output, what the game's own `evaluate` adds. */
  private readonly bases: number[];
  /** What an output of 1 adds. */
  private readonly gain: number;

  constructor(
    private readonly rules: LearningRules<State, unknown>,
    weights: Weights,
  ) {
    const layout = layoutOf(weights);
    const block = (name: string): Block | undefined => layout.blocks.find((each) => each.name === name);
    this.layout = layout;
    this.neural = new NeuralNetwork(layout);
    this.seats = rules.seats ?? 2;
    this.features = layout.bind(STATE, rules.features ?? {});
    this.pieceFeatures = layout.bind(PIECE, rules.pieces?.features ?? {});
    this.mover = block(MOVER) as Block;
    this.evaluation = block(EVALUATION);
    this.scores = block(SCORES);
    this.scales = weights.scales;
    this.gain = weights.scales.usualChange ? CHANGE_WEIGHT : 1;
    this.bases = new Array<number>(layout.shape.outputs).fill(0);
    this.setWeights(weights);
  }

  /** For weights that differ only in their table. */
  setWeights({ table }: Weights): void {
    this.neural.weights.set(table);
    if (this.seats !== 2) return;
    // A twin belongs to one side here, so it can take in that side's row, which halves the sums.
    for (const { block } of [...this.features, ...this.pieceFeatures]) {
      for (const [seat, mover] of [
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 1],
      ]) {
        const [side, twin] = [seat ^ mover, twinOf(2, seat, mover)];
        for (let row = block.firstRow; row < block.firstRow + block.cases; row++)
          this.neural.kernel.addRow(row + twin * block.cases, row + side * block.cases, 1);
      }
    }
  }

  /** As a game's `evaluate`: with two seats the mover's value, and otherwise a list. */
  rate(state: State): number | number[] {
    const { seats, bases, gain } = this;
    const mover = this.encode(state, seats === 2);
    const sums = this.neural.forward();
    if (seats === 2) return Math.tanh(bases[0] + gain * sums[0]);
    const values: number[] = [];
    for (let seat = 0; seat < seats; seat++) {
      const side = (seat - mover + seats) % seats;
      values.push(Math.tanh(bases[side] + gain * sums[side]));
    }
    return values;
  }

  /** `values` has one for each seat. */
  example(state: State, values: readonly number[]): Example {
    const mover = this.encode(state, false);
    const targets = this.bases.map((_, side) => values[(mover + side) % this.seats]);
    const input = this.neural.input.view().slice();
    if (!this.scales.usualChange) return { input, bases: [...this.bases], targets, isBounded: true };
    const changes = targets.map((target, side) => (Math.atanh(target) - this.bases[side]) / this.gain);
    return { input, bases: changes.map(() => 0), targets: changes };
  }

  /** For each seat, the value by the game's own `evaluate` alone. */
  guess(state: State): number[] {
    const rated = evaluations(this.rules, state);
    return Array.from(rated, (_, seat) => Math.tanh(this.baseOf(rated, seat)));
  }

  /** For each seat, the cases that the state's features mark, each as its row for the first side. */
  marksOf(state: State): number[][] {
    const { input } = this.neural;
    return Array.from({ length: this.seats }, (_, seat) => {
      input.clear();
      for (const { block, feature } of this.features) feature.see(input.select(block, 0), state, seat);
      return [...input.view().filter((_, at) => at % 2 === 0)];
    });
  }

  /** Fills the input and the bases, and returns the mover. A folded input marks only twins. */
  private encode(state: State, isFolded: boolean): number {
    const { rules, seats, scales, bases } = this;
    const { input } = this.neural;
    const mover = rules.player(state);
    const rated = this.evaluation && evaluations(rules, state);
    const scores = this.scores && rules.scores?.(state);
    input.clear();
    input.beginAccumulator(STATE_POOL, STATE_SCALE);
    input.select(this.mover, twinOf(seats, mover, mover)).mark();
    for (let side = 0; side < seats; side++) {
      const seat = (mover + side) % seats;
      const twin = twinOf(seats, seat, mover);
      for (const { block, feature } of this.features)
        feature.see(input.select(block, isFolded ? twin : side, twin), state, seat);
      if (scores) input.select(this.scores as Block, side).add(2 * squash(scores[seat], scales.usualScore));
      if (!rated || side >= bases.length) continue;
      bases[side] = this.baseOf(rated, seat);
      input.select(this.evaluation as Block, side).add(2 * bases[side]);
    }
    if (this.pieceFeatures.length > 0) this.encodePieces(state, mover, isFolded);
    input.beginHead();
    return mover;
  }

  private baseOf(rated: ArrayLike<number>, seat: number): number {
    const { usualChange, usualLead } = this.scales;
    if (!usualChange) return guessOf(rated, seat, this.rules.winValue, usualLead);
    return Math.max(-MOST_BASE, Math.min(MOST_BASE, (CHANGE_WEIGHT * leadOf(rated, seat)) / usualChange));
  }

  private encodePieces(state: State, mover: number, isFolded: boolean): void {
    const { seats } = this;
    const { input } = this.neural;
    for (let side = 0; side < seats; side++) {
      const seat = (mover + side) % seats;
      const twin = twinOf(seats, seat, mover);
      const count = this.rules.pieces?.count(state, seat) as number;
      for (let index = 0; index < count; index++) {
        input.beginAccumulator(STATE_POOL + 1 + side, PIECE_SCALE);
        for (const { block, feature } of this.pieceFeatures)
          feature.see(input.select(block, isFolded ? twin : side, twin), state, seat, index);
      }
    }
  }
}
