/** The first half of `train`: all threads learn into one set of weights. */
import { headToHead, noPairs, sum } from "../../arena/statistics/pentanomial.ts";
import type { Thread } from "../../bundler/model/threads.ts";
import type { Knowledge } from "../../games/learn/trainee.ts";

/** About a third of a second. */
const GAMES_IN_LESSON = 10;
/**
 * The result is the mean of the weights over the last games, which evens out their noise: about this share of all
 * games, and at most that share of the run, so that a new feature has time to show.
 */
const AVERAGED_SHARE = 0.15;
const AVERAGED_SHARE_OF_RUN = 0.6;
/** One quick pair of games in so many is played to measure progress. */
const GAMES_PER_PAIR = 60;
const PAIRS_PER_POINT = 20;
/** Beyond this gap nearly all games go one way and tell little, so the weights become the new opponent. */
const WIDEST_GAP = 150;

/** How much stronger the weights had become after so many games, without search. It is rough. */
export interface Point {
  readonly games: number;
  readonly elo: number;
}

export interface PracticeOptions {
  /** On the clock of `performance.now()`. */
  readonly deadline: number;
  readonly games: number;
  readonly signal: AbortSignal;
  /** Called after each lesson. The thread that finished it is free until this returns. */
  onLesson(practice: Practice, thread: Thread): Promise<void>;
}

export class Practice implements Knowledge {
  readonly weights: Float64Array;
  readonly points: Point[] = [];
  gamesInRun = 0;
  /** With those that are being played. */
  private gamesOrdered = 0;
  private pairsOrdered = 0;
  private pairs = noPairs();
  private opponent: { readonly weights: Float64Array; readonly elo: number };

  constructor(private readonly start: Knowledge) {
    this.weights = start.weights.slice();
    this.opponent = { weights: start.weights, elo: 0 };
  }

  get games(): number {
    return this.start.games + this.gamesInRun;
  }

  async run(threads: readonly Thread[], options: PracticeOptions): Promise<void> {
    const shared = await threads[0].call("share", this.weights, threads.length);
    await Promise.all(threads.map((thread) => this.teach(thread, shared, options)));
  }

  private async teach(thread: Thread, shared: Float64Array, options: PracticeOptions): Promise<void> {
    await thread.call("join", shared);
    while (
      !options.signal.aborted &&
      performance.now() < options.deadline &&
      this.gamesOrdered < options.games
    ) {
      const games = Math.min(options.games - this.gamesOrdered, GAMES_IN_LESSON);
      this.gamesOrdered += games;
      await thread.call("learn", { games, gamesInAll: this.games, gamesInRun: this.gamesInRun });
      this.gamesInRun += games;
      const averaged = Math.min(AVERAGED_SHARE * this.games, AVERAGED_SHARE_OF_RUN * this.gamesInRun);
      const share = Math.min(1, games / averaged);
      for (let at = 0; at < this.weights.length; at++)
        this.weights[at] += share * (shared[at] - this.weights[at]);
      if (this.pairsOrdered < Math.floor(this.gamesInRun / GAMES_PER_PAIR)) await this.measure(thread);
      await options.onLesson(this, thread);
    }
  }

  private async measure(thread: Thread): Promise<void> {
    const { opponent } = this;
    this.pairsOrdered++;
    const wins = await thread.call("playPair", this.weights, opponent.weights, 1);
    if (opponent !== this.opponent) return;
    this.pairs[2 * wins]++;
    if (sum(this.pairs) < PAIRS_PER_POINT * Math.sqrt(1 + this.points.length)) return;
    const gap = headToHead(this.pairs).elo;
    this.points.push({ games: this.games, elo: Math.round(opponent.elo + gap) });
    this.pairs = noPairs();
    if (gap > WIDEST_GAP) this.opponent = { weights: this.weights.slice(), elo: opponent.elo + gap };
  }
}
