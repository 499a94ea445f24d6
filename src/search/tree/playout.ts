import type { Budget } from "../budget.ts";
import { type MoveStats, slotOf } from "./move-stats.ts";
import type { Simulator } from "./simulator.ts";
import type { Valuation } from "./valuation.ts";

/** Without a `horizon`, so that a game that random play never ends can still be searched. */
const LONGEST = 2000;
/** How many of the legal moves are compared at each step. */
const COMPARED = 16;
/** The luck that is added to each of them, in spreads. While nothing is learnt, play is random. */
const NOISE = 0.5;
const RANDOM_SHARE = 0.1;

/** Rates a state by playing on from it. */
export class Playout<State, Move> {
  /** Trying a move must be cheap, and must not show a seat what it cannot know. */
  private readonly triesWins: boolean;

  constructor(
    private readonly simulator: Simulator<State, Move>,
    private readonly valuation: Valuation<State, Move>,
    private readonly stats: MoveStats,
  ) {
    const { copy, hidden, simultaneous } = simulator.rules;
    this.triesWins = !copy && !hidden && !simultaneous;
  }

  /** Writes the outcome to `values`. Returns false if the time ran out. */
  run(values: number[], budget: Budget): boolean {
    const { simulator, valuation, stats } = this;
    const { rules } = simulator;
    for (let left = rules.horizon ?? LONGEST; left > 0; left--) {
      if (simulator.isLate(budget)) return false;
      const seat = rules.player(simulator.state);
      const move = this.choose(seat);
      const slot = slotOf(seat, move);
      stats.record(slot, seat);
      simulator.play(move);
      const winner = rules.winner(simulator.state);
      if (winner === undefined) continue;
      if (winner === seat && !simulator.wasChance) stats.noteWin(slot);
      valuation.ofEnd(simulator.state, winner, values);
      return true;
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
    if (count === 1 || random.next() < RANDOM_SHARE) return random.pick(moves);
    // Among moves made at once, an answer to the one before would be a peek.
    const previous = rules.simultaneous ? 0 : stats.slotAt(stats.length - 1);
    const noise = (NOISE * this.valuation.spread) / 2 ** 32;
    let luck = (random.next() * 2 ** 32) | 0;
    let best = 0;
    let most = -Infinity;
    for (let tried = Math.min(count, COMPARED) - 1; tried >= 0; tried--) {
      luck = (Math.imul(luck, 0x2c9277b5) + 0x3c6ef35f) | 0;
      const index = count <= COMPARED ? tried : Math.floor(((luck >>> 0) / 2 ** 32) * count);
      const slot = slotOf(seat, moves[index]);
      if (this.triesWins && stats.takeWinTry(slot) && simulator.wins(moves[index], seat)) return moves[index];
      const score = stats.advantage(previous, slot) + noise * Math.imul(luck ^ (luck >>> 15), 0x2c1b3c6d);
      if (score <= most) continue;
      most = score;
      best = index;
    }
    return moves[best];
  }
}
