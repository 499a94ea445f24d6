/** The person's cards as buttons: each creature at each level, and the artifact. */
import { type ComponentChild, h } from "preact";
import type { Language } from "../../view/language.ts";
import { kindOf } from "../cards/cards.ts";
import { ARTIFACT_NAMES, type Camp, CREATURE_NAMES, type CreatureName } from "../cards/names.ts";
import type { State } from "../engine/state.ts";
import { deckOf } from "../replay/position.ts";
import { icon } from "../view/art.ts";
import { type CardName, WORDS } from "../view/words.ts";
import { type Card, cardRefusal, type Held } from "./clicks.ts";
import { PLAY_WORDS } from "./words.ts";

const LEVELS = [1, 2, 3];

export interface TrayProps {
  readonly state: State;
  readonly camp: Camp;
  readonly language: Language;
  readonly held?: Held;
  /** Missing while the person may not act. */
  readonly onPick?: (card: Card) => void;
}

export const isSame = (card: Card, held?: Held): boolean => JSON.stringify(card) === JSON.stringify(held);

export function cardButtons({ state, camp, language, held, onPick }: TrayProps): ComponentChild {
  const words = WORDS[language];
  const { artifact, creatures } = deckOf(state, camp);
  // A card that cannot be played can still be pressed, and then says why.
  const button = (card: Card, name: string, cost: number, mark: string): ComponentChild =>
    h(
      "button",
      {
        class: onPick && cardRefusal(state, card) === undefined ? "playable" : undefined,
        disabled: !onPick,
        "aria-label": `${name}, ${PLAY_WORDS[language].cost(cost)}`,
        "aria-pressed": isSame(card, held),
        onClick: () => onPick?.(card),
      },
      mark,
      h("b", {}, cost),
    );
  const row = (name: CardName, ...buttons: ComponentChild[]): ComponentChild =>
    h("div", { "data-card": name }, icon(name), h("span", {}, words.cards[name]), ...buttons);
  const creatureRow = (name: CreatureName): ComponentChild =>
    row(
      name,
      LEVELS.map((level) => {
        const [kind, mark] = [kindOf(CREATURE_NAMES.indexOf(name), level), words.level(level)];
        return button({ is: "creature", kind }, `${words.cards[name]} ${mark}`, state.cards.cost[kind], mark);
      }),
    );
  const cost = state.cards.artifactCost[ARTIFACT_NAMES.indexOf(artifact)];
  const use = button({ is: "artifact" }, words.cards[artifact], cost, PLAY_WORDS[language].use);
  return h("div", { class: `cards seat${camp}` }, creatures.map(creatureRow), row(artifact, use));
}
