/** From a game to the chances that the network should have given its positions: TD(lambda). */
import type { Random } from "../../../search/random.ts";
import { otherCamp } from "../cards/names.ts";
import { MIRACLE_HP } from "../engine/board.ts";
import { isOver, leader, ROUND_LIMIT } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { chanceOf, type Network } from "../network/network.ts";
import { Routes } from "../search/routes.ts";

/** How much a position's target leans on the later ones, and not only on the next. */
const LAMBDA = 0.4;
/** A slow win, and even more a win on points, counts as less than a whole one. This makes the bot finish games. */
const SLOWEST_KILL = 0.95;
const WIN_ON_POINTS = 0.88;
const POOL_SIZE = 20_000;

/** For camp 0, from 0 to 1. */
function resultOf(end: State): number {
  const winner = leader(end);
  const loserHp = end.miracleHp(otherCamp(winner));
  const hpLead = (end.miracleHp(winner) - loserHp) / MIRACLE_HP;
  const worth =
    loserHp <= 0
      ? 1 - ((1 - SLOWEST_KILL) * end.round) / ROUND_LIMIT
      : WIN_ON_POINTS + (SLOWEST_KILL - WIN_ON_POINTS) * hpLead;
  return winner === 0 ? worth : 1 - worth;
}

/** A rough chance for camp 0, from hp and armies that advance. Without it the first games would be aimless. */
function roughChance(state: State): number {
  const routes = Routes.of(state.cards);
  let rating = 0.12 * (state.miracleHp(0) - state.miracleHp(1));
  for (const unit of state.units()) {
    const camp = state.camp(unit);
    const steps = Math.min(20, routes.toSiege(camp, state.kind(unit))[state.cell(unit)]);
    rating +=
      (camp === 0 ? 1 : -1) *
      (2 + state.hp(unit) + state.cards.atk[state.kind(unit)]) *
      (0.04 - 0.0012 * steps);
  }
  return chanceOf(rating);
}

export interface Example {
  /** The mover ends its turn here. */
  readonly state: State;
  /** The mover's. */
  readonly chance: number;
}

/** The latest examples. Learning draws from all of them, since those of one game are too much alike. */
export class ExamplePool {
  private readonly examples: Example[] = [];
  private added = 0;

  constructor(private readonly network: Network) {}

  /** `turnEnds` are a game's positions in order, and `end` its last. `roughShare` mixes in the rough chance. */
  addGame(turnEnds: readonly State[], end: State, roughShare: number): void {
    // A forfeit says nothing about the board, so the network's own rating stands in for the result.
    let target = isOver(end) ? resultOf(end) : undefined;
    for (const state of turnEnds.toReversed()) {
      const forCamp0 = (chance: number): number => (state.mover === 0 ? chance : 1 - chance);
      const rated = forCamp0(chanceOf(this.network.rate(state)));
      target ??= rated;
      target += roughShare * (roughChance(state) - target);
      this.examples[this.added++ % POOL_SIZE] = { state, chance: forCamp0(target) };
      target = LAMBDA * target + (1 - LAMBDA) * rated;
    }
  }

  pick(random: Random): Example {
    return random.pick(this.examples);
  }
}
