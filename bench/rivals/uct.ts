/** UCT as textbooks give it: UCB1 with √2 on results from 0 to 1, random play-outs, and the most visited move. */
import { Random } from "../../src/search/random.ts";
import type { Game } from "../games/game.ts";
import type { Contestant } from "./player.ts";

interface Position {
  readonly state: unknown;
  readonly seat: number;
  readonly isOver: boolean;
  untried: unknown[] | undefined;
  readonly arms: Arm[];
  visits: number;
}

interface Arm {
  readonly move: unknown;
  /** Without chance there is one next position, which is never played again. */
  next: Position | undefined;
  outcomes: Map<string, Position> | undefined;
  visits: number;
  wins: number;
}

class CountedRandom extends Random {
  draws = 0;

  override next(): number {
    this.draws++;
    return super.next();
  }
}

function positionOf(game: Game, state: unknown): Position {
  const isOver = game.winner(state) !== undefined;
  return { state, seat: game.player(state), isOver, untried: undefined, arms: [], visits: 0 };
}

function select(game: Game, position: Position, random: Random): Arm {
  position.untried ??= game.moves(position.state);
  const { untried, arms } = position;
  if (untried.length > 0) {
    const index = random.below(untried.length);
    arms.push({ move: untried[index], next: undefined, outcomes: undefined, visits: 0, wins: 0 });
    untried[index] = untried[untried.length - 1];
    untried.pop();
    return arms[arms.length - 1];
  }
  const reach = 2 * Math.log(position.visits);
  let best = arms[0];
  let most = -1;
  for (const arm of arms) {
    const bound = arm.wins / arm.visits + Math.sqrt(reach / arm.visits);
    if (bound <= most) continue;
    most = bound;
    best = arm;
  }
  return best;
}

function follow(game: Game, from: Position, arm: Arm, random: CountedRandom): Position {
  if (arm.next) return arm.next;
  const { draws } = random;
  const state = game.play(from.state, arm.move, random);
  if (random.draws === draws) {
    arm.next = positionOf(game, state);
    return arm.next;
  }
  const key = JSON.stringify(state);
  arm.outcomes ??= new Map();
  const outcome = arm.outcomes.get(key) ?? positionOf(game, state);
  arm.outcomes.set(key, outcome);
  return outcome;
}

function simulate(game: Game, position: Position, random: CountedRandom): number | "draw" {
  let winner: number | "draw" | undefined;
  if (position.visits === 0 || position.isOver) {
    let { state } = position;
    for (winner = game.winner(state); winner === undefined; winner = game.winner(state))
      state = game.play(state, random.pick(game.moves(state)), random);
  } else {
    const arm = select(game, position, random);
    winner = simulate(game, follow(game, position, arm, random), random);
    arm.visits++;
    arm.wins += winner === "draw" ? 0.5 : winner === position.seat ? 1 : 0;
  }
  position.visits++;
  return winner;
}

export const uct: Contestant = (game, seed) => {
  const random = new CountedRandom(seed.below(2 ** 31));
  return (state, deadline) => {
    const root = { ...positionOf(game, state), visits: 1 };
    do simulate(game, root, random);
    while (performance.now() < deadline);
    return root.arms.reduce((best, arm) => (arm.visits > best.visits ? arm : best)).move;
  };
};
