import type { Choice, Random, Turn } from "miracle-kit/game";
import { climb } from "miracle-kit/search";
import { attack, mustAttack } from "./attack.ts";
import { defence } from "./evaluate.ts";
import { END, type Move, play } from "./rules.ts";
import { obey, type Schedule } from "./schedule.ts";
import { copy, type State } from "./state.ts";

/** Longer is stronger. The game allows 1 second. */
const THINK_MS = 150;

/** What is left of the last turn's schedules, by seat. A bot has a new `random` in each game. */
const memory = new WeakMap<Random, Schedule[]>();

export function think(state: State, turn: Turn): Choice<Move> {
  const { seat, random } = turn;
  const limits = turn.limits(THINK_MS);
  const schedules = memory.get(random) ?? [[], []];
  memory.set(random, schedules);

  const plan = mustAttack(state) ? attack(state, schedules, limits) : [];
  const next = plan.reduce(play, copy(state));
  const { best, value, nodes } = climb(defence(next, seat), schedules[seat], limits);
  schedules[seat] = obey(next, best, plan);
  plan.push(END);
  return { move: plan[0], plan, score: value, nodes };
}
