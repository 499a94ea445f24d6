import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import type { DeckChoice } from "../../view/play-view.ts";
import { kindOf, parseCards } from "../cards/cards.ts";
import { DECK_CREATURES, formatDeck, parseDeck } from "../cards/deck.ts";
import { ARTIFACT_NAMES, type ArtifactName, CREATURE_NAMES, type DeckCreatureName } from "../cards/names.ts";
import { icon } from "../view/art.ts";
import { WORDS } from "../view/words.ts";
import { PLAY_WORDS } from "./words.ts";

/** The deck is always whole: a new creature takes the place of the one that was chosen longest ago. */
export function DeckChooser({ deck, data, language, onChange }: DeckChoice): ComponentChild {
  const [words, playWords] = [WORDS[language], PLAY_WORDS[language]];
  const cards = useMemo(() => parseCards(data), [data]);
  const { artifact, creatures } = parseDeck(deck);

  const option = (name: ArtifactName | DeckCreatureName, cost: string, chosen: string): ComponentChild =>
    h(
      "button",
      {
        "data-card": name,
        "aria-pressed": [artifact, ...creatures].includes(name),
        onClick: () => onChange(chosen),
      },
      icon(name),
      h("b", {}, words.cards[name]),
      h("small", {}, `${cost} · ${playWords.abilities[name]}`),
    );
  const artifactOption = (name: ArtifactName, code: number): ComponentChild =>
    option(name, playWords.cost(cards.artifactCost[code]), formatDeck({ artifact: name, creatures }));
  const creatureOption = (name: DeckCreatureName): ComponentChild => {
    const kept = creatures.includes(name) ? creatures.filter((each) => each !== name) : creatures.slice(1);
    const cost = cards.cost[kindOf(CREATURE_NAMES.indexOf(name), 1)];
    return option(name, playWords.cost(cost), formatDeck({ artifact, creatures: [...kept, name] }));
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
