import type { Definition } from "../src/games/defined/rules/definition.ts";

export interface Hand {
  /** Each seat's card: 0 is the jack, 1 the queen, 2 the king, and -1 is not seen. */
  readonly cards: readonly number[];
  /** "p" for each pass or fold, and "b" for each bet or call. */
  readonly bets: string;
}

const DECK = [0, 1, 2];

function winner({ cards, bets }: Hand): number | undefined {
  if (bets.endsWith("bp")) return bets.length % 2;
  if (bets === "pp" || bets.endsWith("bb")) return cards[0] > cards[1] ? 0 : 1;
  return undefined;
}

/** Hidden information, and a margin. Facing a bet, best play always folds the jack and calls with the king. */
export const kuhnPoker: Definition<Hand, "p" | "b"> = {
  start(random) {
    const first = random.pick(DECK);
    return { cards: [first, random.pick(DECK.filter((card) => card !== first))], bets: "" };
  },
  player: ({ bets }) => bets.length % 2,
  moves: () => ["p", "b"],
  play: ({ cards, bets }, move) => ({ cards, bets: bets + move }),
  winner,
  scores(hand) {
    const won = winner(hand);
    const chips = won === undefined ? 0 : hand.bets.endsWith("bb") ? 2 : 1;
    return [0, 1].map((seat) => (seat === won ? chips : 0 - chips));
  },
  hidden: {
    observe: ({ cards, bets }, seat) => ({ cards: cards.with(1 - seat, -1), bets }),
    sample: ({ cards, bets }, seat, random) => ({
      cards: cards.with(1 - seat, random.pick(DECK.filter((card) => card !== cards[seat]))),
      bets,
    }),
  },
};
