export interface Limits {
  /** How many moves to look ahead. */
  readonly depth?: number;
  /** When to stop, on the clock of `performance.now()`. */
  readonly deadline?: number;
  /** How many states to visit. Unlike a deadline, it gives the same answer on every run. */
  readonly nodes?: number;
}

const YEAR_2001_MS = 1e12;

export function checkLimits(deadline: number | undefined, amounts: Record<string, number | undefined>): void {
  for (const [name, value] of Object.entries(amounts)) {
    if (value !== undefined && !(value >= 0))
      throw new RangeError(`${name} is ${value}; it must be 0 or more.`);
  }
  // A time from Date.now() lies decades ahead on this clock, and would never stop the search.
  if (deadline !== undefined && deadline !== Infinity && !(deadline < YEAR_2001_MS)) {
    throw new RangeError(`deadline is ${deadline}; give it as performance.now() + milliseconds.`);
  }
}

/** Counts nodes and says when to stop. */
export class Budget {
  nodes = 0;
  isSpent = false;
  private readonly maxNodes: number;
  readonly deadline: number;

  constructor(limits: Limits) {
    this.maxNodes = limits.nodes ?? Infinity;
    this.deadline = limits.deadline ?? Infinity;
  }

  /**
   * Pays for one more node, if it can. The clock is read every time: reading it every so many nodes
   * saves little, and overshoots in a game whose nodes differ in cost.
   */
  takeNode(): boolean {
    if (this.nodes >= this.maxNodes || this.isLate()) {
      this.isSpent = true;
      return false;
    }
    this.nodes++;
    return true;
  }

  isLate(): boolean {
    return this.deadline !== Infinity && performance.now() >= this.deadline;
  }
}
