/** Peers that are not npm packages, passed in by path. */
export interface Peers {
  readonly official?: string;
  readonly localJudger?: string;
  readonly python: string;
  readonly baseline?: string;
  readonly release?: string;
  readonly multimcts?: string;
  readonly snakego?: string;
  readonly antwar?: string;
}

/** The default export of each `*.bench.ts`. */
export type Benchmark = (peers: Peers) => void | Promise<void>;

const figure = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** Prints a figure that has no peer. */
export function report(what: string, value: number, unit: string): void {
  console.log(`  ${what}: ${figure(value)} ${unit}`);
}

export interface Comparison {
  readonly what: string;
  readonly unit: string;
  readonly ours: number;
  readonly peer: string;
  readonly theirs: number;
  readonly better: "higher" | "lower";
  /** How many times better than the peer ours must be. */
  readonly goal: number;
}

/** Prints our figure beside its peer's, and fails the run if the goal is missed. */
export function compare({ what, unit, ours, peer, theirs, better, goal }: Comparison): void {
  const ratio = better === "higher" ? ours / theirs : theirs / ours;
  const met = ratio >= goal;
  const verdict = `${figure(ratio)}x (goal ${goal}x${met ? "" : ", MISSED"})`;
  console.log(`  ${what}: ${figure(ours)} ${unit}; ${peer}: ${figure(theirs)}; ${verdict}`);
  if (!met) process.exitCode = 1;
}

/** For a figure that has a limit and no peer. */
export const within = (what: string, ours: number, limit: number, unit: string): void =>
  compare({ what, unit, ours, peer: "limit", theirs: limit, better: "lower", goal: 1 });

export function skip(what: string, flag: keyof Peers): void {
  console.log(`  ${what}: skipped, needs --${flag.replace(/[A-Z]/g, "-$&").toLowerCase()}`);
}

/** The CPU seconds that this process spends on `work`. */
export function cpuSeconds(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** Items per CPU second, after a warm-up. `batch` returns how many items it did. */
export function rate(batch: () => number, milliseconds = 1500): number {
  batch();
  let items = 0;
  const seconds = cpuSeconds(() => {
    const end = performance.now() + milliseconds;
    while (performance.now() < end) items += batch();
  });
  return items / seconds;
}

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1];
