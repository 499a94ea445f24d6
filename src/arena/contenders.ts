import { type Game, InputError } from "../game.ts";
import type { Settings } from "../runtime/settings.ts";
import { RANDOM_DECK } from "./defaults.ts";
import type { Cast, Contender } from "./jobs.ts";

/** A deck's cards, whatever their order and letter case. */
const cardsOf = (deck: string): string => deck.toLowerCase().split(/[:/]/).sort().join();

/** The deck as the game spells it. */
function checkedDeck({ name, decks }: Game, asked: string): string {
  if (decks.length === 0) throw new InputError(`${name} has no decks. Leave out --deck.`);
  const deck = [RANDOM_DECK, ...decks].find((each) => cardsOf(each) === cardsOf(asked));
  if (deck) return deck;
  throw new InputError(`There is no deck "${asked}". Give "${RANDOM_DECK}", or one such as ${decks[0]}.`);
}

export function describeSettings({ thinkMs, nodes, deck }: Settings): string {
  const parts = [thinkMs && `${thinkMs} ms`, nodes && `${nodes} nodes`, deck && `${deck} deck`];
  return parts.filter(Boolean).join(", ");
}

/** Gives each bot its settings and a name of its own. Namesakes are told apart by settings, or by number. */
export function enter({ game, bots }: Cast, asked: readonly Settings[]): Contender[] {
  const settings = asked.map((each) => ({
    ...each,
    deck: each.deck === undefined ? undefined : checkedDeck(game, each.deck),
  }));
  const labels = settings.map(describeSettings);
  const taken = new Set<string>();
  return bots.map((bot, at) => {
    const needsLabel = bots.some(({ name }, other) => name === bot.name && labels[other] !== labels[at]);
    const stem = needsLabel && labels[at] ? `${bot.name} (${labels[at]})` : bot.name;
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem} #${number}`;
    taken.add(name);
    return { name, bot: bot.hash, settings: settings[at] };
  });
}
