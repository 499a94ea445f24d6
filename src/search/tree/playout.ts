import type { Budget } from "../budget.ts";
import type { GameRules } from "../rules.ts";
import { type MoveStats, slotOf } from "./move-stats.ts";
import type { Simulator } from "./simulator.ts";
import type { Valuation } from "./valuation.ts";

/** Without a `horizon`, so that a game that random play never ends can still be searched. */
const LONGEST = 2000;
/** How many of the legal moves are compared at each step. */
const COMPARED = 10;
/** The luck that is added to each of them, in spreads. While nothing is learnt, play is random. */
const NOISE = 0.14;
/** Gumbel's distribution, with which the best sum is a softmax draw. */
const LUCK = Float32Array.from({ length: 256 }, (_, at) => -Math.log(-Math.log((at + 0.5) / 256)));
/** The share of steps that ignore what was learnt. */
const RANDOM_SHARE = 0.12;
/** How many times a move is tried for a win at once after it has won a game. It follows how often a win is missed. */
const LEAST_WIN_TRIES = 2;
const MANY_WIN_TRIES = 10;
const MOST_WIN_TRIES = 200;
const REVIEW_EVERY = 8;
/** How many moves are tried in place of one that lost at once. */
const SECOND_TRIES = 6;

export const hasPlayouts = <State, Move>({ horizon, playout, evaluate }: GameRules<State, Move>): boolean =>
  horizon === undefined ? playout !== undefined || evaluate === undefined : horizon > 0;

/** Rates a state by playing on from it. */
export class Playout<State, Move> {
  /** Whether the last play-out was won by its first move, with no luck. */
  wonAtOnce = false;
  /** Trying a move must be cheap, and must not show a seat what it cannot know. */
  private readonly triesWins: boolean;
  /** Whether earlier states are still there, and the moves are the kit's to choose. */
  private readonly mayRetry: boolean;
  private winTries = MANY_WIN_TRIES;

  constructor(
    private readonly simulator: Simulator<State, Move>,
    private readonly valuation: Valuation<State, Move>,
    private readonly stats: MoveStats,
  ) {
    const { copy, hidden, simultaneous } = simulator.rules;
    this.triesWins = !copy && !hidden && !simultaneous;
    this.mayRetry = simulator.isPure && !hidden && !simulator.rules.playout;
  }

  /** Writes the outcome to `values`. Returns false if the time ran out. */
  run(values: number[], budget: Budget): boolean {
    const { simulator, valuation, stats } = this;
    const { rules } = simulator;
    const first = stats.length;
    this.wonAtOnce = false;
    const isReviewed = this.mayRetry && this.triesWins && simulator.random.below(REVIEW_EVERY) === 0;
    let earlier: State | undefined;
    for (let left = rules.horizon ?? LONGEST; left > 0; left--) {
      if (simulator.isLate(budget)) return false;
      const { state } = simulator;
      const seats = this.mayRetry ? rules.simultaneous?.(state) : undefined;
      if (seats && seats.length > 1) {
        const winner = this.playJointly(seats);
        left -= seats.length - 1;
        if (winner === undefined) continue;
        valuation.ofEnd(simulator.state, winner, values);
        return true;
      }
      const seat = rules.player(state);
      let move = this.choose(seat);
      simulator.play(move);
      let winner = rules.winner(simulator.state);
      if (this.mayRetry && this.isBlunder(winner, seat)) {
        move = this.playAnother(state, seat);
        winner = rules.winner(simulator.state);
      }
      const slot = stats.meet(seat, move);
      stats.record(slot, seat);
      if (winner !== undefined) {
        if (winner === seat && !simulator.wasChance) {
          stats.noteWin(slot, this.winTries);
          this.wonAtOnce = stats.length === first + 1;
        }
        valuation.ofEnd(simulator.state, winner, values);
        if (earlier !== undefined) this.reviewEnd(earlier);
        return true;
      }
      if (isReviewed) earlier = state;
    }
    valuation.ofUnfinished(simulator.state, values);
    return true;
  }

  choose(seat: number): Move {
    const { simulator, stats } = this;
    const { random, rules } = simulator;
    if (rules.playout) return rules.playout(simulator.state, random);
    const moves = simulator.moves();
    const count = moves.length;
    const isRandom = random.next() < RANDOM_SHARE;
    if (count === 1 || (isRandom && this.winTries < MANY_WIN_TRIES)) return random.pick(moves);
    // Among moves made at once, an answer to the one before would be a peek.
    const previous = rules.simultaneous ? 0 : stats.slotAt(stats.length - 1);
    const noise = (isRandom ? 1000 : NOISE) * (this.valuation.spread || 1);
    let luck = (random.next() * 2 ** 32) | 0;
    let best = 0;
    let most = -Infinity;
    for (let tried = Math.min(count, COMPARED) - 1; tried >= 0; tried--) {
      luck = (Math.imul(luck, 0x2c9277b5) + 0x3c6ef35f) | 0;
      const index = count <= COMPARED ? tried : Math.floor(((luck >>> 0) / 2 ** 32) * count);
      const slot = stats.meet(seat, moves[index]);
      if (this.triesWins && stats.takeWinTry(slot) && simulator.wins(moves[index], seat)) return moves[index];
      const score =
        stats.advantage(previous, slot) + noise * LUCK[Math.imul(luck ^ (luck >>> 15), 0x2c1b3c6d) >>> 24];
      if (score <= most) continue;
      most = score;
      best = index;
    }
    return moves[best];
  }

  /** Whether the last move lost the game by itself. */
  private isBlunder(winner: number | "draw" | undefined, seat: number): boolean {
    return typeof winner === "number" && winner !== seat && !this.simulator.wasChance;
  }

  /** Plays a move that does not lose at once, if it soon finds one. Else games of survival would end in a few moves. */
  private playAnother(state: State, seat: number): Move {
    const { simulator } = this;
    simulator.state = state;
    const moves = [...simulator.moves()];
    for (let tried = 1; ; tried++) {
      const [move] = moves.splice(simulator.random.below(moves.length), 1);
      simulator.state = state;
      simulator.play(move);
      const isLast = tried === SECOND_TRIES || moves.length === 0;
      if (isLast || !this.isBlunder(simulator.rules.winner(simulator.state), seat)) return move;
    }
  }

  /** The same for moves made at once. They are drawn again only for those who did not win, and kept if the game then goes on. */
  private playJointly(seats: readonly number[]): number | "draw" | undefined {
    const { simulator, stats } = this;
    const { rules, random, state: start } = simulator;
    const moves: Move[] = [];
    let end: State | undefined;
    let winner: number | "draw" | undefined;
    for (let tried = 0; tried <= 2 * SECOND_TRIES; tried++) {
      simulator.state = start;
      for (const [index, seat] of seats.entries()) {
        if (tried === 0) moves[index] = this.choose(seat);
        else if (seat !== winner || !simulator.allows(moves[index]))
          moves[index] = random.pick(simulator.moves());
        simulator.play(moves[index]);
        if (tried === 0) stats.record(stats.meet(seat, moves[index]), seat);
        if (rules.winner(simulator.state) !== undefined) break;
      }
      winner = rules.winner(simulator.state);
      if (winner === undefined) return undefined;
      end ??= simulator.state;
      if (simulator.wasChance) break;
    }
    simulator.state = end as State;
    return rules.winner(simulator.state);
  }

  /** Tries more moves for a win while the loser turns out to have had one in `earlier`, and fewer while it does not. */
  private reviewEnd(earlier: State): void {
    const { simulator, stats } = this;
    const { state } = simulator;
    const seat = simulator.rules.player(earlier);
    if (seat === simulator.rules.winner(state)) return;
    simulator.state = earlier;
    const isMissed = [...simulator.moves()].some(
      (move) => stats.hasWon(slotOf(seat, move)) && simulator.wins(move, seat),
    );
    simulator.state = state;
    this.winTries = isMissed
      ? Math.min(MOST_WIN_TRIES, 3 * this.winTries)
      : Math.max(LEAST_WIN_TRIES, 0.96 * this.winTries);
  }
}
