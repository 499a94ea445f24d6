/** The first half of `train`: the threads play, and one learner learns from all their games. */

import type { JobQueue } from "../../arena/queue/job-queue.ts";
import type { Experience, GameOrder, Lesson, Profile } from "../../games/learn/trainee.ts";
import { calibrate, type Forecast, UNCALIBRATED } from "../../network/calibration.ts";
import type { Weights } from "../../network/layout.ts";
import { Learner } from "../../network/learner.ts";
import type { Random } from "../../search/random.ts";
import type { Replays } from "./replays.ts";
import type { Strength } from "./strength.ts";
import { type Thread, untilAborted } from "./threads.ts";
import { playOnWorkers } from "./workers.ts";

/**
 * The result is the mean of the weights over the last games, which evens out their noise: about this share of all
 * games, and at most that share of the run, so that a new feature has time to show.
 */
const AVERAGED_SHARE = 0.15;
const AVERAGED_SHARE_OF_RUN = 0.6;
/** The chance of winning is fitted to this many of the latest. */
const FORECASTS = 20_000;
/** The weights travel with each job, so a worker gets more games at a time than a thread. */
const LESSONS_PER_JOB = 3;

/** With each so many threads a lesson grows, or the learner would spend its time on sending weights. */
const THREADS_PER_LESSON = 4;

/** Many players can outrun the one learner. It then takes fewer steps, down to a share, to be busy about so much. */
const [LEAST_EFFORT, BUSY_SHARE] = [0.2, 0.7];

export interface PracticeOptions {
  /** On the clock of `performance.now()`. */
  readonly deadline: number;
  readonly games: number;
  readonly ownDeck?: number;
  readonly replays: Replays;
  readonly workers: JobQueue<string> | undefined;
  readonly strength: Strength;
  readonly signal: AbortSignal;
  onLesson(): void;
}

export class Practice {
  gamesInRun = 0;
  gamesOnWorkers = 0;
  /** With those that are being played. */
  private gamesOrdered = 0;
  private readonly learner: Learner;
  private readonly averaged: Weights;
  private forecasts: Forecast[] = [];
  private effort = 1;
  /** When the last steps ended. Undefined while the effort is fixed, so that a seed gives one model. */
  private idleSince: number | undefined;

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

  async run(threads: readonly Thread[], options: PracticeOptions): Promise<void> {
    if (threads.length > 2 || options.workers) this.idleSince = performance.now();
    const finished = new AbortController();
    const signal = AbortSignal.any([options.signal, finished.signal]);
    const size = this.profile.gamesPerLesson * Math.ceil(threads.length / THREADS_PER_LESSON);
    const here = Promise.all(threads.map((thread) => this.teach(thread, size, { ...options, signal })));
    const there = options.workers && this.teachWorkers(options.workers, { ...options, signal });
    // The threads decide when it ends, so no game that a worker has taken is ever waited for.
    await untilAborted([Promise.race(there ? [here, there] : [here])], signal).finally(() =>
      finished.abort(),
    );
    await there;
  }

  private lessonOf(games: readonly GameOrder[], { deadline, ownDeck }: PracticeOptions): Lesson {
    const { weights } = this.learner;
    return {
      // A view of the kernel's memory would be sent with all of that memory.
      weights: { ...weights, table: weights.table.slice() },
      games,
      gamesInAll: this.gamesInAll,
      seed: this.random.below(2 ** 32),
      ms: deadline - performance.now(),
      ownDeck,
    };
  }

  private async teach(thread: Thread, lessonSize: number, options: PracticeOptions): Promise<void> {
    const { deadline, replays, strength, signal } = options;
    while (!signal.aborted && performance.now() < deadline && this.gamesOrdered < options.games) {
      const length = Math.min(options.games - this.gamesOrdered, lessonSize);
      this.gamesOrdered += length;
      const games = Array.from({ length }, () => replays.nextOrder(this.random));
      const experience = await thread.call("play", this.lessonOf(games, options));
      if (signal.aborted) return;
      this.learn(experience, length);
      await strength.measure(thread, this.averaged, this.gamesInRun, this.gamesInAll);
      if (!signal.aborted) options.onLesson();
    }
  }

  /** Workers do not have the replays, so their games begin at the start. */
  private teachWorkers(workers: JobQueue<string>, options: PracticeOptions): Promise<void> {
    const games = new Array<GameOrder>(LESSONS_PER_JOB * this.profile.gamesPerLesson).fill({});
    return playOnWorkers(workers, {
      next: () => this.lessonOf(games, options),
      onExperience: (experience) => {
        this.gamesOrdered += games.length;
        this.gamesOnWorkers += games.length;
        this.learn(experience, games.length);
        options.onLesson();
      },
      signal: options.signal,
    });
  }

  private pace(began: number, ended: number): void {
    if (this.idleSince === undefined) return;
    const busy = (ended - began) / (ended - this.idleSince || 1);
    this.effort = Math.max(LEAST_EFFORT, Math.min(1, this.effort * (1 + 0.2 * (BUSY_SHARE - busy))));
    this.idleSince = ended;
  }

  private learn({ examples, forecasts }: Experience, games: number): void {
    this.gamesInRun += games;
    const began = performance.now();
    this.learner.learn(examples, this.gamesInAll, this.gamesInRun, this.effort);
    this.pace(began, performance.now());
    this.forecasts = this.forecasts.concat(forecasts).slice(-FORECASTS);
    const [mean, latest] = [this.averaged.table, this.learner.weights.table];
    const share = Math.min(
      1,
      games / Math.min(AVERAGED_SHARE * this.gamesInAll, AVERAGED_SHARE_OF_RUN * this.gamesInRun),
    );
    for (let at = 0; at < mean.length; at++) mean[at] += share * (latest[at] - mean[at]);
  }
}
