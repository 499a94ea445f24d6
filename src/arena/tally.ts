import { startsDiffer } from "../games/wire-log/start.ts";
import type { Conditions } from "./play/pairs.ts";
import {
  forfeiter,
  type GameRecord,
  halfPoints,
  type PairRecord,
  scoreOf,
  TROUBLES,
  type Troubles,
  winningBot,
} from "./play/records.ts";
import { noPairs, type Rating } from "./statistics/pentanomial.ts";
import { type Pairing, rate } from "./statistics/ratings.ts";

/** Two bots are stuck if this share of the games after their first pair from each start repeat an earlier one. */
const STUCK_SHARE = 0.9;
/** JSON writes these as null. */
const UNRATED: Rating = { elo: Number.NaN, low: Number.NaN, high: Number.NaN };

export interface Totals extends Troubles {
  wins: number;
  losses: number;
  draws: number;
}

export interface Counting {
  /** A pair goes to the bot with the higher score over both games. */
  readonly byMargin?: boolean;
  /** A user's game may be too short for an opening, or so small that fair draws often give the same game. */
  readonly isOwnRules?: boolean;
}

interface PairResult {
  readonly first: number;
  readonly second: number;
  readonly halfPoints: number;
}

/** The games between two bots, and the different ones among them. */
interface Variety {
  games: number;
  readonly different: Set<string>;
}

/** Adds up games. Every whole pair is rated, however it went: to leave some out would bias the rating. */
export class Tally {
  games = 0;
  /** Pairs whose games began differently, though they had one seed. */
  unequalStarts = 0;
  readonly byMargin: boolean;
  readonly names: readonly string[];
  readonly totals: readonly Totals[];
  /** `points[a][b]` is what a has scored against b. */
  readonly points: readonly number[][];
  /** By bot: the sum of its scores, and of how many games. */
  private readonly scores: { sum: number; games: number }[];
  readonly keepsSeats: boolean;
  readonly positionCount?: number;
  /** By bot: an illegal action that it tried, in words. */
  readonly illegalExample: (string | undefined)[] = [];
  private readonly stuckShare: number;
  private readonly results: PairResult[] = [];
  private readonly current = new PairingTable();
  /** Absent with random openings, which make each pair a new trial even if some end alike. */
  private readonly varieties?: Map<string, Variety>;

  constructor(
    names: readonly string[],
    { openingTurns, keepSeats = false, positions }: Conditions,
    { byMargin = false, isOwnRules = false }: Counting = {},
  ) {
    this.stuckShare = isOwnRules ? 1 : STUCK_SHARE;
    this.byMargin = byMargin;
    this.positionCount = positions?.count;
    this.keepsSeats = keepSeats;
    this.scores = names.map(() => ({ sum: 0, games: 0 }));
    this.names = names;
    const none = {
      wins: 0,
      losses: 0,
      draws: 0,
      crashes: 0,
      timeouts: 0,
      rescues: 0,
      refused: 0,
      illegal: 0,
    };
    this.totals = names.map(() => ({ ...none }));
    this.points = names.map(() => names.map(() => 0));
    if (!openingTurns || isOwnRules) this.varieties = new Map();
  }

  get pairs(): number {
    return this.results.length;
  }

  /** How many games are repeats, between bots that play little else. Any at all rule out a rating. */
  get repeatedGames(): number {
    let repeated = 0;
    for (const { games, different } of this.varieties?.values() ?? []) {
      const repeats = games - different.size;
      const laterGames = games - 2 * (this.positionCount ?? 1);
      if (laterGames > 0 && repeats >= this.stuckShare * laterGames) repeated += repeats;
    }
    return repeated;
  }

  get isRated(): boolean {
    return this.pairs > 0 && this.repeatedGames === 0;
  }

  meanScore(bot: number): number {
    const { sum, games } = this.scores[bot];
    return sum / games;
  }

  /** By bot, with `anchor` at 0. */
  ratings(anchor: number): Rating[] {
    return this.isRated ? rate(this.names.length, this.pairings(), anchor) : this.names.map(() => UNRATED);
  }

  addGame(game: GameRecord): void {
    this.games++;
    const sides = this.sidesOf(game);
    const winner = winningBot(game);
    const hasScores = !(this.byMargin && forfeiter(game) !== undefined);
    for (const [side, bot] of sides.entries()) {
      const name = this.names[bot];
      if (hasScores) {
        this.scores[bot].sum += scoreOf(game, name);
        this.scores[bot].games++;
      }
      if (winner === undefined) this.totals[bot].draws++;
      else this.totals[bot][winner === name ? "wins" : "losses"]++;
      this.points[bot][sides[1 - side]] += winner === undefined ? 0.5 : Number(winner === name);
    }
    for (const [seat, name] of game.bots.entries()) {
      const bot = this.names.indexOf(name);
      for (const trouble of TROUBLES) this.totals[bot][trouble] += game.troubles?.[seat][trouble] ?? 0;
      this.illegalExample[bot] ??= game.illegalExample?.[seat] ?? undefined;
    }
  }

  addPair(pair: PairRecord): void {
    const [first, second] = this.sidesOf(pair[0]);
    const result = { first, second, halfPoints: halfPoints(pair, this.byMargin) };
    const [{ seed, start = "" }, other] = pair;
    if (seed === other.seed && startsDiffer(start, other.start ?? "")) this.unequalStarts++;
    this.results.push(result);
    this.current.add(result);
    if (!this.varieties) return;

    const matchup = [first, second].sort().join();
    const variety = this.varieties.get(matchup) ?? { games: 0, different: new Set() };
    variety.games += pair.length;
    for (const { bots, fingerprint } of pair) variety.different.add(`${bots} ${fingerprint}`);
    this.varieties.set(matchup, variety);
  }

  pairings(): Pairing[] {
    return this.current.list();
  }

  /** The pairings as they stood after each of up to `steps` even steps. */
  history(steps: number): { readonly games: number; readonly pairings: Pairing[] }[] {
    const stride = Math.ceil(this.pairs / steps);
    const table = new PairingTable();
    return this.results.flatMap((result, before) => {
      table.add(result);
      const isStep = (this.pairs - 1 - before) % stride === 0;
      return isStep ? [{ games: 2 * (before + 1), pairings: table.list() }] : [];
    });
  }

  /** A game's two bots, that of seat 0 first. */
  private sidesOf({ bots }: GameRecord): number[] {
    return [...new Set(bots)].map((name) => this.names.indexOf(name));
  }
}

class PairingTable {
  private readonly pairings = new Map<string, Pairing & { readonly pairs: number[] }>();

  add({ first, second, halfPoints }: PairResult): void {
    if (first > second) {
      this.add({ first: second, second: first, halfPoints: 4 - halfPoints });
      return;
    }
    const key = `${first} ${second}`;
    const pairing = this.pairings.get(key) ?? { first, second, pairs: noPairs() };
    pairing.pairs[halfPoints]++;
    this.pairings.set(key, pairing);
  }

  list(): Pairing[] {
    return [...this.pairings.values()].map((pairing) => ({ ...pairing, pairs: [...pairing.pairs] }));
  }
}
