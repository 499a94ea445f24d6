/** Games as data: read from a replay, or played in this process. */
import { readFileSync, statSync } from "node:fs";
import { InputError } from "../../../game.ts";
import { Random } from "../../../search/random.ts";
import { type Cards, STOCK_CARDS } from "../cards/cards.ts";
import { ALL_DECKS, parseDeck } from "../cards/deck.ts";
import { CAMPS, type Camp } from "../cards/names.ts";
import { isOver, leader } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { newGame } from "../engine/turn.ts";
import { type Operation, performOperation } from "../protocol/operation.ts";
import { type History, readHistory } from "../replay/history.ts";
import { MAX_REPLAY_BYTES } from "../replay/replay-file.ts";
import type { AiClient } from "../sdk/client.ts";
import { playTurn } from "../sdk/testing.ts";

export interface GameRecord {
  /** The opening position, and the one after each operation. */
  readonly positions: readonly State[];
  /** Each was played in the position of the same index. Undefined where the rules know no such operation. */
  readonly operations: readonly (Operation | undefined)[];
  /** Undefined if the replay is cut off. If the last position is not a game's end, the loser forfeited. */
  readonly winner: Camp | undefined;
}

/** The position with which each turn of a game begins. */
export const turnStarts = (positions: readonly State[]): State[] =>
  positions.filter((state, at) => state.round !== positions[at - 1]?.round && !isOver(state));

export function readHistoryFile(file: string | URL, cards: Cards): History {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError(`There is no replay file ${file}.`);
  if (stats.size > MAX_REPLAY_BYTES) throw new InputError(`${file} is too large to be a replay.`);
  try {
    return readHistory(readFileSync(file), cards);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file} cannot be read: ${error.message}.`) : error;
  }
}

/** Reads a replay of the kit or of the platform. `cards` are those that it was played with. */
export function readReplay(file: string | URL, cards: Cards = STOCK_CARDS): GameRecord {
  const { steps, winner } = readHistoryFile(file, cards);
  const operations = steps.slice(1).map(({ operation }) => operation);
  return { positions: steps.map(({ state }) => state), operations, winner };
}

export interface SelfPlayOptions {
  /** The same seed gives the same game. */
  readonly seed: number;
  /** The search's budget for a turn. */
  readonly nodes: number;
  /** One for each camp, as `Artifact:A/B/C`. Without them the seed picks two. */
  readonly decks?: readonly [string, string];
  readonly cards?: Cards;
}

/** Plays a whole game in this process. `createBot` is called once for each camp. */
export function selfPlay(createBot: (camp: Camp) => AiClient, options: SelfPlayOptions): GameRecord {
  const { nodes, cards } = options;
  const random = new Random(options.seed);
  const decks = options.decks?.map(parseDeck) ?? CAMPS.map(() => random.pick(ALL_DECKS));
  const bots = CAMPS.map((camp) => createBot(camp));
  const state = newGame(decks, cards);
  const positions = [state.clone()];
  const operations: Operation[] = [];
  while (!isOver(state)) {
    for (const operation of playTurn(bots[state.mover], state, { nodes, seed: random.below(2 ** 31) })
      .operations) {
      if (operation.operation_type === "surrender")
        return { positions, operations, winner: CAMPS[1 - state.mover] };
      performOperation(state, operation);
      operations.push(operation);
      positions.push(state.clone());
    }
  }
  return { positions, operations, winner: leader(state) };
}
