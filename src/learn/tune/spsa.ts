import { randomFor } from "../../arena/play/pairs.ts";
import type { Parameter } from "../../runtime/parameters.ts";

export type Parameters = Readonly<Record<string, Parameter>>;
export type Values = Record<string, number>;

// Distances are shares of a parameter's range. They are far bolder than in chess, where a tuning run has
// 100,000 games to find 5 Elo: here it has a few hundred, and weights that are mostly guesses.
const PROBE = 0.2;
const FIRST_STEP = 0.035;
/** After this many pairs the step has shrunk to about 0.6 of the first. */
const SETTLING_PAIRS = 100;
const STEP_DECAY = 0.7;
/** The answer averages the path with weights that grow as this power of time, which cancels much noise. */
const RECENCY = 4;
/** Travel of this many times the variance of luck is half believed. */
const DOUBT = 8;
const DIGITS = 4;

const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

/**
 * Simultaneous perturbation stochastic approximation. Each pair sets the values, every one nudged up or down
 * at random, against the opposite nudges, and the values then step towards the winner. Nothing depends on
 * the length of the run, so a finished run can be made longer.
 *
 * Plain SPSA lets every value wander, and with a hundred of them that loses more than a short run gains.
 * So a value moves only as far as its steps add up to more than luck.
 */
export class Spsa {
  private readonly parameters: readonly (readonly [string, Parameter])[];
  private readonly seed: number;
  private readonly start: readonly number[];
  /** The sum of the steps along each axis, and the variance that luck alone would give that sum. */
  private travel: number[];
  private luck = 0;
  private point: readonly number[];
  private average: readonly number[];

  constructor(parameters: Parameters, seed: number) {
    this.parameters = Object.entries(parameters);
    this.seed = seed;
    this.start = this.parameters.map(([, { value, min, max }]) => (value - min) / (max - min));
    this.travel = this.start.map(() => 0);
    this.point = this.start;
    this.average = this.start;
  }

  /** The values for the first and the second bot of a pair. */
  probes(pair: number): Values[] {
    const nudges = this.nudges(pair);
    return [PROBE, -PROBE].map((size) =>
      this.valuesAt(this.point.map((at, axis) => at + size * nudges[axis])),
    );
  }

  /** Takes the pairs in order, with what the first bot scored in half-points. */
  learn(pair: number, halfPoints: number): void {
    const lead = halfPoints / 2 - 1;
    const step = (FIRST_STEP * lead) / (1 + pair / SETTLING_PAIRS) ** STEP_DECAY;
    const nudges = this.nudges(pair);
    this.travel = this.travel.map((sum, axis) => sum + step * nudges[axis]);
    this.luck += step ** 2;
    this.point = this.travel.map((sum, axis) => {
      const trust = sum === 0 ? 0 : sum ** 2 / (sum ** 2 + DOUBT * this.luck);
      return clamp(this.start[axis] + trust * sum, 0, 1);
    });
    const weight = (RECENCY + 1) / (pair + RECENCY + 1);
    this.average = this.average.map((mean, axis) => mean + weight * (this.point[axis] - mean));
  }

  best(): Values {
    return this.valuesAt(this.average);
  }

  private nudges(pair: number): number[] {
    const random = randomFor(this.seed, pair, this.parameters.length);
    return this.parameters.map(() => random.pick([-1, 1]));
  }

  private valuesAt(point: readonly number[]): Values {
    const values = this.parameters.map(([name, { min, max }], axis) => {
      const decimals = clamp(DIGITS - Math.ceil(Math.log10(max - min)), 0, 100);
      return [name, clamp(Number((min + point[axis] * (max - min)).toFixed(decimals)), min, max)];
    });
    return Object.fromEntries(values);
  }
}
