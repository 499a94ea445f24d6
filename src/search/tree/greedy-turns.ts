/** Turns for a game that has an evaluation, no `fillTurn`, and far more turns than could be listed. */
import type { Budget } from "../budget.ts";
import type { Turn } from "../rules.ts";
import type { Simulator } from "./simulator.ts";
import type { Valuation } from "./valuation.ts";

/** With fewer turns than this, or fewer moves in each, a tree of single moves soon sees the replies. */
const MANY_TURNS = 5000;
const FEW_MOVES = 3;
const TRIALS = 4;
const LONGEST_TRIAL = 16;
/** How many moves are rated at each step: in the best guess, and in the other turns. */
const MOST_RATED = 200;
const SAMPLE = 24;

/** Estimates the turns in the simulator's state from the choices along a few random ones. */
export function hasManyTurns<State, Move>(simulator: Simulator<State, Move>): boolean {
  const { state, random } = simulator;
  const turn = simulator.turn();
  for (let trial = 0; trial < TRIALS; trial++) {
    const mark = simulator.branch();
    let turns = 1;
    let length = 0;
    do {
      const moves = simulator.moves();
      turns *= moves.length;
      simulator.play(random.pick(moves));
    } while (++length < LONGEST_TRIAL && !simulator.wasChance && simulator.isStill(turn));
    simulator.rewind(state, mark);
    if (length >= FEW_MOVES && turns > MANY_TURNS) return true;
  }
  return false;
}

/** Plays the move that rates best, give or take some luck, until the turn or the time is over. */
export function fillGreedily<State, Move>(
  turn: Turn<State, Move>,
  variety: number,
  simulator: Simulator<State, Move>,
  valuation: Valuation<State, Move>,
  budget: Budget,
): void {
  const { rules, random } = simulator;
  const seat = rules.player(turn.state);
  const values = valuation.zeros();
  const limit = variety === 0 ? MOST_RATED : SAMPLE;
  while (!turn.isOver && !budget.isLate()) {
    const { state } = turn;
    const moves = [...simulator.moves()];
    let best = moves[0];
    let most = -Infinity;
    for (let index = 0; index < Math.min(moves.length, limit) && !simulator.isLate(budget); index++) {
      const other = index + random.below(moves.length - index);
      const move = moves[other];
      moves[other] = moves[index];
      const mark = simulator.branch();
      simulator.play(move);
      const winner = rules.winner(simulator.state);
      if (winner === undefined) valuation.ofUnfinished(simulator.state, values);
      else valuation.ofEnd(simulator.state, winner, values);
      simulator.rewind(state, mark);
      budget.takeNode();
      const score = values[seat] + variety * valuation.spread * random.next();
      if (score <= most) continue;
      most = score;
      best = move;
    }
    turn.play(best);
  }
}
