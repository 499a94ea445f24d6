import { type Action, END_TURN, verbOf } from "../../src/miracle/core/action.ts";
import { apply } from "../../src/miracle/core/apply.ts";
import { type Cards, STOCK_CARDS } from "../../src/miracle/core/cards.ts";
import { ALL_DECKS } from "../../src/miracle/core/deck.ts";
import { legalActions } from "../../src/miracle/core/legal.ts";
import { isOver } from "../../src/miracle/core/outcome.ts";
import type { State } from "../../src/miracle/core/state.ts";
import { newGame } from "../../src/miracle/core/turn.ts";
import { Random } from "../../src/search/random.ts";

/** Yields one live state before each action of a seeded game, in which each verb is about as likely. */
export function* randomGame(seed: number, cards: Cards = STOCK_CARDS): Generator<[State, Action]> {
  const random = new Random(seed);
  const state = newGame([random.pick(ALL_DECKS), random.pick(ALL_DECKS)], cards);
  while (!isOver(state)) {
    const legal = legalActions(state).filter((action) => action !== END_TURN);
    const verb = random.pick([...new Set(legal.map(verbOf))]);
    const action =
      legal.length === 0 || random.next() < 0.1
        ? END_TURN
        : random.pick(legal.filter((each) => verbOf(each) === verb));
    yield [state, action];
    apply(state, action);
  }
}
