import { type Cards, STOCK_CARDS } from "../../src/games/miracle/cards/cards.ts";
import { ALL_DECKS } from "../../src/games/miracle/cards/deck.ts";
import { type Action, END_TURN, verbOf } from "../../src/games/miracle/engine/action.ts";
import { apply } from "../../src/games/miracle/engine/apply.ts";
import { legalActions } from "../../src/games/miracle/engine/legal.ts";
import { isOver } from "../../src/games/miracle/engine/outcome.ts";
import type { State } from "../../src/games/miracle/engine/state.ts";
import { newGame } from "../../src/games/miracle/engine/turn.ts";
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
