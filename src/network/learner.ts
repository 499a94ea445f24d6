/** Learns from examples by Adagrad: a row's steps shrink as its squared gradients add up, so rare cases learn quickly. */
import type { Random } from "../search/random.ts";
import { FEW_CASES } from "./first-weights.ts";
import { layoutOf, type Weights } from "./layout.ts";
import { NeuralNetwork } from "./neural-network.ts";
import { mapRows, rowMapOf, type Symmetry } from "./symmetry.ts";

/** A larger error counts as this one, so that a rare upset does not spoil what was learnt. */
const MOST_ERROR = 1;
/** The squares fade over about this many steps, so that learning never stops. */
const MEMORY_STEPS = 300_000;
const FADE_SHARE = 0.01;
/** The weights of features with many cases shrink by this share of the rate, each time that the squares fade. */
const DECAY = 0.02;
/** One step in so many is measured, and moves the brake by this power of its misfit. */
const [PROBE_STEPS, BRAKE_POWER] = [16, 0.1];
const FIRST_BRAKE = 0.01;
/** The first examples are soon out of date, so the buffer begins at this size, and grows by a share of those that follow. */
const [FIRST_BUFFER, BUFFER_GROWTH] = [20_000, 0.2];
const MOST_BUFFER_BYTES = 200 * 2 ** 20;

/** A position, and what the network should say of it. It is plain data. */
export interface Example {
  /** From `Input.view`. */
  readonly input: Int32Array;
  /** For each output: what is added to it, and what the value should then be. */
  readonly bases: readonly number[];
  readonly targets: readonly number[];
  /** Whether a value is the tanh of its sum, and so lies between -1 and 1. */
  readonly isBounded?: boolean;
}

export interface Schedule {
  /** The learning rate at first. It falls with the root of the games, counted in `settlingGames`. */
  readonly rate: number;
  readonly settlingGames: number;
  /**
   * If set, the rate is braked, so that a step corrects about this share of its example's error at most. With many or large
   * features it would otherwise overshoot, until every unit is off for good.
   */
  readonly mostCorrection?: number;
  /** How often an example is learnt from, on average. */
  readonly stepsPerExample: number;
  /** Steps draw from up to this many of the latest examples, since those of one game are too much alike. */
  readonly bufferSize: number;
  /** Each step takes its example as it is, or turned by one of these. */
  readonly symmetries?: readonly Symmetry[];
}

export class Learner {
  /** They change with each step. */
  readonly weights: Weights;
  private readonly network: NeuralNetwork;
  private readonly rowMaps: readonly Int32Array[];
  private readonly buffer: Example[] = [];
  private bytes = 0;
  private capacity = FIRST_BUFFER;
  private steps = 0;
  private brake: number;

  constructor(
    start: Weights,
    private readonly schedule: Schedule,
    private readonly random: Random,
  ) {
    this.network = new NeuralNetwork(layoutOf(start));
    this.network.weights.set(start.table);
    this.rowMaps = schedule.symmetries?.map((each) => rowMapOf(this.network.layout, each)) ?? [];
    this.brake = schedule.mostCorrection === undefined ? 1 : FIRST_BRAKE;
    this.weights = { ...start, table: this.network.weights };
  }

  /** The counts are of the games so far, with those of these examples. `effort` is a share of the usual steps. */
  learn(examples: readonly Example[], gamesInAll: number, gamesInRun: number, effort = 1): void {
    const { rate, settlingGames, stepsPerExample } = this.schedule;
    const steps = Math.ceil(effort * stepsPerExample * examples.length);
    if (steps === 0) return;
    this.remember(examples);
    // A run begins with no squares, so its rate makes up for those that the earlier games would have left.
    const squaresOf = (games: number): number =>
      1 - Math.exp((-(this.steps + steps) * games) / gamesInRun / MEMORY_STEPS);
    const now =
      rate * Math.sqrt(squaresOf(gamesInRun) / squaresOf(gamesInAll) / (1 + gamesInAll / settlingGames));
    for (let step = 0; step < steps; step++) this.step(this.random.pick(this.buffer), now);
  }

  private step({ input, bases, targets, isBounded }: Example, rate: number): void {
    const { network, rowMaps } = this;
    network.input.load(input);
    const image = rowMaps.length > 0 ? this.random.below(rowMaps.length + 1) : 0;
    if (image > 0) mapRows(network.input.view(), rowMaps[image - 1]);
    const results = network.forward();
    const before = results[0];
    for (let output = 0; output < targets.length; output++) {
      const sum = bases[output] + results[output];
      const error = targets[output] - (isBounded ? Math.tanh(sum) : sum);
      results[output] = Math.max(-MOST_ERROR, Math.min(MOST_ERROR, error));
    }
    const error = results[0];
    network.kernel.backward(network.input.finish(), this.brake * rate);
    network.patterns?.learn(error, this.brake * rate);
    if (++this.steps % (FADE_SHARE * MEMORY_STEPS) === 0) this.fade(this.brake * rate);
    const { mostCorrection } = this.schedule;
    if (mostCorrection === undefined || this.steps % PROBE_STEPS !== 0 || error === 0) return;
    const correction = Math.abs((network.forward()[0] - before) / error);
    const misfit = Math.max(1 / 4, Math.min(4, mostCorrection / correction));
    this.brake = Math.min(1, this.brake * misfit ** BRAKE_POWER);
  }

  private remember(examples: readonly Example[]): void {
    const { buffer } = this;
    for (const example of examples) {
      buffer.push(example);
      this.bytes += example.input.byteLength;
    }
    this.capacity = Math.min(this.schedule.bufferSize, this.capacity + BUFFER_GROWTH * examples.length);
    let oldest = 0;
    while (buffer.length - oldest > this.capacity || this.bytes > MOST_BUFFER_BYTES)
      this.bytes -= buffer[oldest++].input.byteLength;
    buffer.splice(0, oldest);
  }

  private fade(rate: number): void {
    const { squares, kernel, layout } = this.network;
    for (let row = 0; row < squares.length; row++) squares[row] *= 1 - FADE_SHARE;
    this.network.patterns?.fade(1 - FADE_SHARE);
    for (const { firstRow, cases } of layout.blocks) {
      if (cases <= FEW_CASES) continue;
      for (let row = firstRow; row < firstRow + layout.shape.sides * cases; row++)
        kernel.addRow(row, row, -DECAY * rate);
    }
  }
}
