import { InputError } from "../../../game.ts";
import { ARTIFACT_NAMES, type ArtifactName, CREATURE_NAMES, type DeckCreatureName } from "./names.ts";

export const DECK_SIZE = 3;

export interface Deck {
  readonly artifact: ArtifactName;
  readonly creatures: readonly DeckCreatureName[];
}

export const DECK_CREATURES = CREATURE_NAMES.filter((name) => name !== "Inferno");

export const ALL_DECKS: readonly Deck[] = ARTIFACT_NAMES.flatMap((artifact) =>
  DECK_CREATURES.flatMap((first, i) =>
    DECK_CREATURES.slice(i + 1).flatMap((second, j) =>
      DECK_CREATURES.slice(i + j + 2).map((third) => ({ artifact, creatures: [first, second, third] })),
    ),
  ),
);

/** Checks the lists of an `init` operation. Throws an InputError that says what is wrong with them. */
export function toDeck(artifacts: unknown, creatures: unknown): Deck {
  if (!Array.isArray(artifacts) || artifacts.length !== 1 || !ARTIFACT_NAMES.includes(artifacts[0])) {
    const names = ARTIFACT_NAMES.join(", ");
    throw new InputError(`a deck has one artifact out of ${names}, not ${JSON.stringify(artifacts)}`);
  }
  if (
    !Array.isArray(creatures) ||
    creatures.length !== DECK_SIZE ||
    DECK_CREATURES.filter((name) => creatures.includes(name)).length !== DECK_SIZE
  ) {
    const names = DECK_CREATURES.join(", ");
    throw new InputError(
      `a deck has three different creatures out of ${names}, not ${JSON.stringify(creatures)}`,
    );
  }
  return { artifact: artifacts[0], creatures };
}

/** Spells a deck as `Artifact:A/B/C`. */
export const formatDeck = ({ artifact, creatures }: Deck): string => `${artifact}:${creatures.join("/")}`;

export function parseDeck(text: string): Deck {
  const [artifact, creatures = ""] = text.split(":");
  return toDeck([artifact], creatures.split("/"));
}
