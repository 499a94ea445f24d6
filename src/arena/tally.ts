import type { Conditions } from "./play/pairs.ts";
import { type GameRecord, halfPoints, type PairRecord, TROUBLES, type Troubles } from "./play/records.ts";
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
  readonly names: readonly string[];
  readonly totals: readonly Totals[];
  /** `points[a][b]` is what a has scored against b. */
  readonly points: readonly number[][];
  /** By bot: the sum of its scores in the games. */
  private readonly scores: number[];
  readonly keepsSeats: boolean;
  readonly positionCount?: number;
  /** By bot: an illegal action that it tried, in words. */
  readonly illegalExample: (string | undefined)[] = [];
  private readonly results: PairResult[] = [];
  private readonly current = new PairingTable();
  /** Absent with random openings, which make each pair a new trial even if some end alike. */
  private readonly varieties?: Map<string, Variety>;

  constructor(names: readonly string[], { openingTurns, keepSeats = false, positions }: Conditions) {
    this.positionCount = positions?.count;
    this.keepsSeats = keepSeats;
    this.scores = names.map(() => 0);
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
    if (!openingTurns) this.varieties = new Map();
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
      if (laterGames > 0 && repeats >= STUCK_SHARE * laterGames) repeated += repeats;
    }
    return repeated;
  }

  get isRated(): boolean {
    return this.pairs > 0 && this.repeatedGames === 0;
  }

  meanScore(bot: number): number {
    const { wins, losses, draws } = this.totals[bot];
    return this.scores[bot] / (wins + losses + draws);
  }

  /** By bot, with `anchor` at 0. */
  ratings(anchor: number): Rating[] {
    return this.isRated ? rate(this.names.length, this.pairings(), anchor) : this.names.map(() => UNRATED);
  }

  count(game: GameRecord): void {
    this.games++;
    const bots = this.botsOf(game);
    for (const [seat, bot] of bots.entries()) {
      const totals = this.totals[bot];
      this.scores[bot] += game.scores[seat];
      const hasWon = game.winner === seat;
      if (game.winner === null) totals.draws++;
      else totals[hasWon ? "wins" : "losses"]++;
      this.points[bot][bots[1 - seat]] += game.winner === null ? 0.5 : Number(hasWon);
      for (const trouble of TROUBLES) totals[trouble] += game.troubles?.[seat][trouble] ?? 0;
      this.illegalExample[bot] ??= game.illegalExample?.[seat] ?? undefined;
    }
  }

  weigh(pair: PairRecord): void {
    const [first, second] = this.botsOf(pair[0]);
    const result = { first, second, halfPoints: halfPoints(pair) };
    this.results.push(result);
    this.current.add(result);
    if (!this.varieties) return;

    const meeting = [first, second].sort().join();
    const variety = this.varieties.get(meeting) ?? { games: 0, different: new Set() };
    variety.games += pair.length;
    for (const { bots, fingerprint } of pair) variety.different.add(`${bots[0]} ${fingerprint}`);
    this.varieties.set(meeting, variety);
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

  private botsOf({ bots }: GameRecord): number[] {
    return bots.map((name) => this.names.indexOf(name));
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
