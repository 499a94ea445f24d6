import { type GameRecord, halfPoints, type PairRecord, TROUBLES, type Troubles } from "./records.ts";
import { noPairs } from "./statistics/pentanomial.ts";
import type { Pairing } from "./statistics/ratings.ts";

export interface Totals extends Troubles {
  wins: number;
  losses: number;
  draws: number;
}

interface Evidence {
  readonly first: number;
  readonly second: number;
  readonly halfPoints: number;
}

/** Adds up games: all of them for the totals, and only those not seen before as evidence of strength. */
export class Tally {
  games = 0;
  /** How many pairs were left out of the evidence, in all and since the last new one. */
  repeats = 0;
  repeatsInARow = 0;
  readonly names: readonly string[];
  readonly totals: readonly Totals[];
  /** `points[a][b]` is what a has scored against b. */
  readonly points: readonly number[][];
  private readonly evidence: Evidence[] = [];
  private readonly current = new PairingTable();
  private readonly seen = new Set<string>();

  constructor(names: readonly string[]) {
    this.names = names;
    const none = { wins: 0, losses: 0, draws: 0, crashes: 0, timeouts: 0, rescues: 0, refused: 0 };
    this.totals = names.map(() => ({ ...none }));
    this.points = names.map(() => names.map(() => 0));
  }

  get ratedPairs(): number {
    return this.evidence.length;
  }

  count(game: GameRecord): void {
    this.games++;
    const players = this.playersOf(game);
    for (const [seat, player] of players.entries()) {
      const totals = this.totals[player];
      const hasWon = game.winner === seat;
      if (game.winner === null) totals.draws++;
      else totals[hasWon ? "wins" : "losses"]++;
      this.points[player][players[1 - seat]] += game.winner === null ? 0.5 : Number(hasWon);
      for (const trouble of TROUBLES) totals[trouble] += game.troubles?.[seat][trouble] ?? 0;
    }
  }

  /** A pair is evidence only if these two players have played neither of its games before. */
  weigh(pair: PairRecord): void {
    const keys = pair.map((game) => [...this.playersOf(game), game.fingerprint].join());
    if (keys.some((key) => this.seen.has(key))) {
      this.repeats++;
      this.repeatsInARow++;
      return;
    }
    for (const key of keys) this.seen.add(key);
    this.repeatsInARow = 0;
    const [first, second] = this.playersOf(pair[0]);
    const evidence = { first, second, halfPoints: halfPoints(pair) };
    this.evidence.push(evidence);
    this.current.add(evidence);
  }

  pairings(): Pairing[] {
    return this.current.list();
  }

  /** The evidence as it stood after each of up to `steps` even steps. */
  history(steps: number): { readonly games: number; readonly pairings: Pairing[] }[] {
    const stride = Math.ceil(this.ratedPairs / steps);
    const table = new PairingTable();
    return this.evidence.flatMap((evidence, before) => {
      table.add(evidence);
      const isStep = (this.ratedPairs - 1 - before) % stride === 0;
      return isStep ? [{ games: 2 * (before + 1), pairings: table.list() }] : [];
    });
  }

  private playersOf({ bots }: GameRecord): number[] {
    return bots.map((name) => this.names.indexOf(name));
  }
}

class PairingTable {
  private readonly pairings = new Map<string, Pairing & { readonly pairs: number[] }>();

  add({ first, second, halfPoints }: Evidence): void {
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
