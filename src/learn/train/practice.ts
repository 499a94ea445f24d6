/** The first half of `train`: the threads play, and one learner learns from all their games. */
import type { Experience, Profile } from "../../games/learn/trainee.ts";
import { calibrate, type Forecast, UNCALIBRATED } from "../../network/calibration.ts";
import type { Weights } from "../../network/layout.ts";
import { Learner } from "../../network/learner.ts";
import type { Random } from "../../search/random.ts";
import type { Replays } from "./replays.ts";
import type { Strength } from "./strength.ts";
import { type Thread, untilAborted } from "./threads.ts";

/**
 * The result is the mean of the weights over the last games, which evens out their noise: about this share of all
 * games, and at most that share of the run, so that a new feature has time to show.
 */
const AVERAGED_SHARE = 0.15;
const AVERAGED_SHARE_OF_RUN = 0.6;
/** The chance of winning is fitted to this many of the latest. */
const FORECASTS = 20_000;

export interface PracticeOptions {
  /** On the clock of `performance.now()`. */
  readonly deadline: number;
  readonly games: number;
  readonly replays: Replays;
  readonly strength: Strength;
  readonly signal: AbortSignal;
  onLesson(): void;
}

export class Practice {
  gamesInRun = 0;
  /** With those that are being played. */
  private gamesOrdered = 0;
  private readonly learner: Learner;
  private readonly averaged: Weights;
  private forecasts: Forecast[] = [];

  constructor(
    start: Weights,
    private readonly gamesBefore: number,
    private readonly profile: Profile,
    private readonly random: Random,
  ) {
    this.learner = new Learner(start, profile.schedule, random);
    this.averaged = structuredClone(start);
  }

  get gamesInAll(): number {
    return this.gamesBefore + this.gamesInRun;
  }

  /** What has been learnt so far. */
  result(): Weights {
    const { averaged, forecasts } = this;
    if (forecasts.length === 0) return averaged;
    const calibration = calibrate(forecasts, { ...UNCALIBRATED, ...averaged.scales });
    return { ...averaged, scales: { ...averaged.scales, ...calibration } };
  }

  run(threads: readonly Thread[], options: PracticeOptions): Promise<void> {
    return untilAborted(
      threads.map((thread) => this.teach(thread, options)),
      options.signal,
    );
  }

  private async teach(thread: Thread, options: PracticeOptions): Promise<void> {
    const { deadline, replays, strength, signal } = options;
    const { random, learner } = this;
    while (!signal.aborted && performance.now() < deadline && this.gamesOrdered < options.games) {
      const length = Math.min(options.games - this.gamesOrdered, this.profile.gamesPerLesson);
      this.gamesOrdered += length;
      const began = performance.now();
      const experience = await thread.call("play", {
        // A view of the kernel's memory would be sent with all of that memory.
        weights: { ...learner.weights, table: learner.weights.table.slice() },
        games: Array.from({ length }, () => replays.nextOrder(random)),
        gamesInAll: this.gamesInAll,
        seed: random.below(2 ** 32),
        ms: deadline - began,
      });
      if (signal.aborted) return;
      this.learn(experience, length);
      await strength.measure(thread, performance.now() - began, this.averaged, this.gamesInAll);
      if (!signal.aborted) options.onLesson();
    }
  }

  private learn({ examples, forecasts }: Experience, games: number): void {
    this.gamesInRun += games;
    this.learner.learn(examples, this.gamesInAll, this.gamesInRun);
    this.forecasts = this.forecasts.concat(forecasts).slice(-FORECASTS);
    const [mean, latest] = [this.averaged.table, this.learner.weights.table];
    const share = Math.min(
      1,
      games / Math.min(AVERAGED_SHARE * this.gamesInAll, AVERAGED_SHARE_OF_RUN * this.gamesInRun),
    );
    for (let at = 0; at < mean.length; at++) mean[at] += share * (latest[at] - mean[at]);
  }
}
