import { readSettings, type Settings } from "./settings.ts";

/** Kept back from thinking, for the turn's round trips and a pause of the garbage collector. */
const RESERVE_SHARE = 0.1;
const LEAST_RESERVE_MS = 50;

/** The wall time of the running turn. Moments are on the scale of `performance.now()`. */
export class TurnClock {
  /** The judger's limit for one turn. */
  readonly limitMs: number;
  readonly #thinkMs: number | undefined;
  #startedAt = performance.now();

  constructor(gameLimitMs: number, { turnMs, thinkMs }: Settings = readSettings()) {
    this.limitMs = turnMs ?? gameLimitMs;
    this.#thinkMs = thinkMs;
  }

  /** Call it as soon as a turn's first message is in. */
  start(): void {
    this.#startedAt = performance.now();
  }

  get elapsedMs(): number {
    return performance.now() - this.#startedAt;
  }

  get remainingMs(): number {
    return this.limitMs - this.elapsedMs;
  }

  /** The part of the limit that is safe to think for. */
  get safeMs(): number {
    return (
      this.limitMs - Math.min(this.limitMs / 2, Math.max(LEAST_RESERVE_MS, this.limitMs * RESERVE_SHARE))
    );
  }

  /** How long to think: `wantedMs`, or what `--think-ms` says, and safely under the limit. */
  thinkMs(wantedMs = Number.POSITIVE_INFINITY): number {
    return Math.min(this.#thinkMs ?? wantedMs, this.safeMs);
  }

  /** When to stop thinking: `wantedMs` into the turn, or what `--think-ms` says, and safely before the limit. */
  deadline(wantedMs?: number): number {
    return this.#startedAt + this.thinkMs(wantedMs);
  }
}
