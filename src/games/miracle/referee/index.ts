import { type Game, InputError, type MatchSetup, type Rules } from "../../../game.ts";
import { PromptingReferee } from "../../referee/prompting.ts";
import { changedKeys, parseCardData, STOCK_CARD_DATA } from "../cards/card-data.ts";
import { ALL_DECKS, formatDeck } from "../cards/deck.ts";
import { CAMPS } from "../cards/names.ts";
import { isOver, TURN_MS } from "../engine/outcome.ts";
import { deckOf, parsePosition } from "../replay/position.ts";
import { isReplay, ROW_BYTES } from "../replay/replay-file.ts";
import { BUILT_INS } from "./built-ins.ts";
import { longGame } from "./long-game.ts";
import { MiracleReferee } from "./referee.ts";
import { WarmUpReferee } from "./warm-up.ts";

const STOCK_TEXT = `${JSON.stringify(STOCK_CARD_DATA, null, 2)}\n`
  // Each list of numbers goes on one line.
  .replace(/\[[\d\s,[\]]*\]/g, (list) => list.replace(/\s/g, "").replaceAll(",", ", "));

const DECKS = ALL_DECKS.map(formatDeck);

/** A deck's cards, whatever their order and letter case. */
const cardsOf = (deck: string): string => deck.toLowerCase().split(/[:/]/).sort().join();

const createRules = (setup: MatchSetup): Rules =>
  setup.warmUp?.length ? new WarmUpReferee(setup) : new MiracleReferee(setup);

export const miracle: Game = {
  name: "miracle",
  data: {
    fileName: "Data.json",
    pathInLogic: "StateSystem/Data.json",
    stockText: STOCK_TEXT,
    check: parseCardData,
    changes: (text, reference = STOCK_TEXT) => changedKeys(parseCardData(text), parseCardData(reference)),
  },
  turnMs: TURN_MS,
  maxFrameBytes: 1024,
  variants: [],
  hasSolo: false,
  seatsAreAlike: false,
  botOptions: {
    deck: { values: DECKS, find: (text) => DECKS.find((deck) => cardsOf(deck) === cardsOf(text)) },
  },
  builtIns: BUILT_INS,
  smokeOpponent: "rush",
  longGame,
  replayExtension: ".replay",
  replayRowBytes: ROW_BYTES,
  isReplay,
  training: { source: "bot.ts", module: "games/miracle/learn/trainee", needsModel: true },
  checkPosition(text, source) {
    const state = parsePosition(text, source);
    if (isOver(state)) throw new InputError(`${source} is a game's end. Save a position from before it.`);
    return {
      data: JSON.stringify(state.cards.data),
      options: CAMPS.map((camp) => ({ deck: formatDeck(deckOf(state, camp)) })),
    };
  },
  createRules,
  createReferee: (setup, table) => new PromptingReferee(createRules(setup), table),
};
