import { type ComponentChild, h } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Choosing } from "../../view/play-view.ts";
import { kindOf, parseCards } from "../cards/cards.ts";
import { DECK_CREATURES, type Deck, formatDeck, parseDeck } from "../cards/deck.ts";
import { ARTIFACT_NAMES, type ArtifactName, CREATURE_NAMES, type DeckCreatureName } from "../cards/names.ts";
import { icon } from "../view/art.ts";
import { WORDS } from "../view/words.ts";
import { PLAY_WORDS } from "./words.ts";

const CREATURES_IN_DECK = 3;

/** A chosen creature can be put back. A fourth takes the place of the one that was chosen longest ago. */
export function DeckChooser({ choice, data, language, onChange }: Choosing): ComponentChild {
  const [words, playWords] = [WORDS[language], PLAY_WORDS[language]];
  const cards = useMemo(() => parseCards(data), [data]);
  const [{ artifact, creatures }, setDeck] = useState(() => parseDeck(choice));
  const choose = (deck: Deck): void => {
    setDeck(deck);
    onChange(deck.creatures.length === CREATURES_IN_DECK ? formatDeck(deck) : undefined);
  };

  const option = (name: ArtifactName | DeckCreatureName, cost: string, chosen: Deck): ComponentChild =>
    h(
      "button",
      {
        "data-card": name,
        "aria-pressed": [artifact, ...creatures].includes(name),
        onClick: () => choose(chosen),
      },
      icon(name),
      h("b", {}, words.cards[name]),
      h("small", {}, `${cost} · ${playWords.abilities[name]}`),
    );
  const artifactOption = (name: ArtifactName, code: number): ComponentChild =>
    option(name, playWords.cost(cards.artifactCost[code]), { artifact: name, creatures });
  const creatureOption = (name: DeckCreatureName): ComponentChild => {
    const others = creatures.filter((each) => each !== name);
    const chosen = creatures.includes(name) ? others : [...others, name].slice(-CREATURES_IN_DECK);
    const cost = cards.cost[kindOf(CREATURE_NAMES.indexOf(name), 1)];
    return option(name, playWords.cost(cost), { artifact, creatures: chosen });
  };
  return h(
    "div",
    { class: "deck-chooser" },
    h("h3", {}, playWords.artifact),
    h("div", {}, ARTIFACT_NAMES.map(artifactOption)),
    h("h3", {}, playWords.creatures),
    h("div", {}, DECK_CREATURES.map(creatureOption)),
  );
}
