import { Budget, checkLimits, type Limits } from "./budget.ts";
import { Random } from "./random.ts";

/** Anything that can be changed a little and rated, such as a list of what to do in the next 50 rounds. */
export interface Hill<Solution> {
  /** A new solution that is much like this one. */
  vary(solution: Solution, random: Random): Solution;
  /** Higher is better. Once it is clear that the value is below `least`, any lower value will do. */
  rate(solution: Solution, least: number): number;
}

export interface ClimbOptions extends Omit<Limits, "depth"> {
  readonly random?: Random;
  /** Stops at a solution with this value or more. */
  readonly enough?: number;
}

export interface ClimbResult<Solution> {
  readonly best: Solution;
  readonly value: number;
  /** How many variations were rated. */
  readonly nodes: number;
}

/** Improves a solution by small changes. It also takes those that are only as good, to get across flat ground. */
export function climb<Solution>(
  hill: Hill<Solution>,
  start: Solution,
  options: ClimbOptions,
): ClimbResult<Solution> {
  const { deadline = Infinity, nodes = Infinity, enough = Infinity, random = new Random(1) } = options ?? {};
  checkLimits(deadline, { nodes });
  if (deadline === Infinity && nodes === Infinity)
    throw new RangeError("climb() needs a limit: deadline or nodes.");
  const rate = (solution: Solution, least: number): number => {
    const value = hill.rate(solution, least);
    if (typeof value === "number" && !Number.isNaN(value)) return value;
    throw new TypeError(`rate() returned ${value}; it must return a number.`);
  };
  const budget = new Budget(options);
  let [best, value] = [start, rate(start, -Infinity)];
  while (value < enough && budget.takeNode()) {
    const next = hill.vary(best, random);
    const nextValue = rate(next, value);
    if (nextValue >= value) [best, value] = [next, nextValue];
  }
  return { best, value, nodes: budget.nodes };
}
