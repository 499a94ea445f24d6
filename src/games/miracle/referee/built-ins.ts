import type { BuiltIn } from "../../../game.ts";
import { Random } from "../../../search/random.ts";
import { parseCards } from "../cards/cards.ts";
import { ALL_DECKS, type Deck } from "../cards/deck.ts";
import { type Action, END_TURN } from "../engine/action.ts";
import type { State } from "../engine/state.ts";
import { initText, operationText, toOperation } from "../protocol/operation.ts";
import { fromMessage } from "../protocol/rebuild.ts";
import { randomAction, rushAction } from "./strategies.ts";

const PLAIN_DECK: Deck = { artifact: "HolyLight", creatures: ["Archer", "Swordsman", "VolcanoDragon"] };

function builtIn(
  chooseDeck: (random: Random) => Deck,
  act: (state: State, random: Random) => Action,
): BuiltIn {
  return ({ seed, data }, camp) => {
    const cards = parseCards(data);
    const random = new Random(2 * seed + camp);
    return (prompt) => {
      const message = JSON.parse(prompt);
      if (!message.map) {
        const { artifact, creatures } = chooseDeck(random);
        return initText(camp, [artifact], creatures);
      }
      const state = fromMessage(message, cards);
      return operationText(camp, state.round, toOperation(state, act(state, random)));
    };
  };
}

export const BUILT_INS: Readonly<Record<string, BuiltIn>> = {
  pass: builtIn(
    () => PLAIN_DECK,
    () => END_TURN,
  ),
  random: builtIn((random) => random.pick(ALL_DECKS), randomAction),
  rush: builtIn(() => PLAIN_DECK, rushAction),
};
