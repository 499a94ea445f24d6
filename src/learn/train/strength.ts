/** Follows how much stronger than at the start a training's weights are, from quick games between lessons. */
import { headToHead, noPairs, sum } from "../../arena/statistics/pentanomial.ts";
import type { Weights } from "../../network/layout.ts";
import { Random } from "../../search/random.ts";
import type { Thread } from "./threads.ts";

/** How many pairs are played for so many games of a run. Their share falls, so a long run loses little time. */
const pairsFor = (games: number): number => games ** 0.75 / 3;
const PAIRS_PER_POINT = 20;
/** Beyond this gap nearly all games go one way and tell little, so the weights become the new opponent. */
const WIDEST_GAP = 150;
/** A run is flat if this many of the last points together show no gain. */
const FLAT_POINTS = 3;

/** The gain in Elo after so many games. It is rough. */
export interface Point {
  readonly games: number;
  readonly elo: number;
}

export class Strength {
  readonly points: Point[] = [];
  /** Those of each point, and last those of the next. */
  private readonly pairs = [noPairs()];
  private opponent: { readonly weights: Weights | undefined; readonly elo: number };
  private pairsOrdered = 0;

  /** `start` is undefined for the bot that has no model. */
  constructor(start: Weights | undefined) {
    this.opponent = { weights: start, elo: 0 };
  }

  get isFlat(): boolean {
    if (this.points.length < FLAT_POINTS || this.opponent.elo > 0) return false;
    const last = this.pairs.slice(-FLAT_POINTS - 1, -1);
    return headToHead(noPairs().map((_, outcome) => sum(last.map((pairs) => pairs[outcome])))).low <= 0;
  }

  /** Plays the pairs that are due. */
  async measure(thread: Thread, weights: Weights, gamesInRun: number, games: number): Promise<void> {
    while (this.pairsOrdered + 1 <= pairsFor(gamesInRun)) {
      const { opponent } = this;
      const seed = new Random(++this.pairsOrdered).below(2 ** 32);
      const points = await thread.call("playPair", {
        weights,
        opponent: opponent.weights,
        isQuick: true,
        seed,
      });
      if (opponent === this.opponent) this.count(points, weights, games);
    }
  }

  private count(points: number, weights: Weights, games: number): void {
    const pairs = this.pairs[this.points.length];
    pairs[2 * points]++;
    if (sum(pairs) < PAIRS_PER_POINT * Math.sqrt(1 + this.points.length)) return;
    const gap = headToHead(pairs);
    const elo = this.opponent.elo + gap.elo;
    this.points.push({ games, elo: Math.round(elo) });
    this.pairs.push(noPairs());
    if (gap.elo > WIDEST_GAP && gap.low > 0) this.opponent = { weights: structuredClone(weights), elo };
  }
}
