import { formatDeck, toDeck } from "../src/games/miracle/cards/deck.ts";
import { selfPlay, turnStarts } from "../src/games/miracle/learn/games.ts";
import { playTurn } from "../src/games/miracle/sdk/testing.ts";
import { Bot } from "../template/miracle/src/bot.ts";
import { type Benchmark, report, within } from "./benchmark.ts";

/** The positions of one game share its result, so it takes many games to tell a rate within a few points. */
const GAMES = 800;
const FIRST_SEED = 1_000_000;
const PLAYER_NODES = 20;
/** As in `miracle analyse`. */
const RATING_NODES = 200;
const ROUNDS_APART = 13;
/** One game in so many has the default deck on both sides. The others have two random decks. */
const DEFAULT_DECK_EVERY = 4;

interface Forecast {
  readonly chance: number;
  readonly isWon: boolean;
}

const bot = new Bot();

function forecastsOf(seed: number): Forecast[] {
  const deck = formatDeck(toDeck(bot.myArtifacts, bot.myCreatures));
  const decks = seed % DEFAULT_DECK_EVERY === 0 ? ([deck, deck] as const) : undefined;
  const { positions, winner } = selfPlay(() => bot, { seed, nodes: PLAYER_NODES, decks });
  return turnStarts(positions)
    .filter(({ round }) => (round + seed) % ROUNDS_APART === 0)
    .map((state) => ({
      chance: playTurn(bot, state, { nodes: RATING_NODES }).plans[0].chance ?? Number.NaN,
      isWon: winner === state.mover,
    }));
}

const percentOf = (values: readonly number[]): number =>
  (100 * values.reduce((sum, value) => sum + value, 0)) / values.length;

const benchmark: Benchmark = () => {
  const forecasts = Array.from({ length: GAMES }, (_, game) => forecastsOf(FIRST_SEED + game)).flat();
  const gaps = Array.from({ length: 10 }, (_, tenth) => {
    const inTenth = forecasts.filter(({ chance }) => Math.min(9, Math.floor(10 * chance)) === tenth);
    const rated = percentOf(inTenth.map(({ chance }) => chance));
    const won = percentOf(inTenth.map(({ isWon }) => Number(isWon)));
    report(`${inTenth.length} positions rated ${rated.toFixed(1)}% were won`, won, "%");
    return Math.abs(won - rated);
  });
  within(`the widest gap, in ${GAMES} games`, Math.max(...gaps), 5, "points");
};

export default benchmark;
