import { STOCK_CARDS } from "../src/games/miracle/cards/cards.ts";
import { ALL_DECKS } from "../src/games/miracle/cards/deck.ts";
import { apply } from "../src/games/miracle/engine/apply.ts";
import { isOver, leader } from "../src/games/miracle/engine/outcome.ts";
import type { State } from "../src/games/miracle/engine/state.ts";
import { newGame } from "../src/games/miracle/engine/turn.ts";
import { END_ROUND, performOperation } from "../src/games/miracle/protocol/operation.ts";
import { randomAction } from "../src/games/miracle/referee/strategies.ts";
import { ReplayRows } from "../src/games/miracle/replay/replay-rows.ts";
import { playTurn } from "../src/games/miracle/sdk/testing.ts";
import { Random } from "../src/search/random.ts";
import { Bot } from "../template/miracle/src/bot.ts";

/** A position is open if neither side's chance of winning is under this. */
const OPEN_CHANCE = 0.3;

export const BAD_TURNS = {
  pass: (state: State): void => void performOperation(state, END_ROUND),
  random(state: State, random: Random): void {
    const { round } = state;
    while (state.round === round && !isOver(state)) apply(state, randomAction(state, random));
  },
};

export interface Planting {
  readonly seed: number;
  readonly kind: keyof typeof BAD_TURNS;
  readonly nodes: number;
  /**
   * The bad turn comes in the first open position from this round on in which the bot would kill a unit. In a
   * stand-off, doing nothing is often no mistake.
   */
  readonly fromRound: number;
}

/** A game of the default bot against itself, with seeded decks. `round` is missing if no position was open. */
export function plantedGame({ seed, kind, nodes, fromRound }: Planting) {
  const random = new Random(seed);
  const rows = new ReplayRows();
  const state = newGame([random.pick(ALL_DECKS), random.pick(ALL_DECKS)], STOCK_CARDS, rows);
  const bot = new Bot();
  let round: number | undefined;
  while (!isOver(state)) {
    const {
      operations,
      plans,
      state: after,
    } = playTurn(bot, state, { nodes, seed: 1000 * seed + state.round });
    const chance = plans[0].chance ?? 0;
    const isOpen = Math.min(chance, 1 - chance) >= OPEN_CHANCE;
    const canKill = after.kills(state.mover) > state.kills(state.mover);
    if (round === undefined && state.round >= fromRound && isOpen && canKill) {
      round = state.round;
      BAD_TURNS[kind](state, random);
    } else {
      for (const operation of operations) performOperation(state, operation);
    }
  }
  rows.gameEnded(leader(state));
  return { replay: rows.toFile(), round };
}
