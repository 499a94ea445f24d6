import {
  InputError,
  type MatchSetup,
  type Prompt,
  type Reaction,
  type Result,
  type Rules,
  type Seat,
} from "../../../game.ts";
import { Random } from "../../../search/random.ts";
import { parseCards } from "../cards/cards.ts";
import type { Deck } from "../cards/deck.ts";
import { CAMPS, type Camp, otherCamp } from "../cards/names.ts";
import { apply } from "../engine/apply.ts";
import { finalScores, isOver, ROUND_LIMIT, scoreOf, TURN_MS } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { newGame } from "../engine/turn.ts";
import { openMessage, performOperation, readInit } from "../protocol/operation.ts";
import { toText } from "../protocol/wire.ts";
import { parsePosition, recordFrom } from "../replay/position.ts";
import { ReplayRows } from "../replay/replay-rows.ts";
import { randomAction } from "./strategies.ts";

const DECK_TURN = { round: -1, limitMs: 10_000 };
/** Bots on the official SDK set themselves up in rounds 0 and 1, so those are always theirs. */
const FIRST_OPENING_ROUND = 2;
const MAX_OPENING_TURNS = 25;

function deckPrompt(camp: Camp): Prompt {
  return { seat: camp, text: JSON.stringify({ camp }), turn: DECK_TURN };
}

function whyOver(state: State): string {
  const fallen = CAMPS.find((camp) => state.miracleHp(camp) <= 0);
  if (fallen !== undefined) return `bot ${fallen}'s miracle was destroyed in round ${state.round}`;
  const end = `after ${ROUND_LIMIT} rounds`;
  if (scoreOf(state, 0) === scoreOf(state, 1)) return `${end} the scores were equal, which goes to bot 1`;
  return state.miracleHp(0) === state.miracleHp(1)
    ? `${end} the miracles were level, and it had killed more`
    : `${end} it had done more damage to the other's miracle`;
}

/** The official logic's conversation: two decks, then turns of any number of operations. */
export class MiracleReferee implements Rules {
  result: Result | undefined;
  private readonly setup: MatchSetup;
  private readonly beforeTurn?: (state: State) => void;
  private readonly chosenDecks: Deck[] = [];
  /** The scenery is always the same, so that equal games give equal files. */
  private readonly rows = new ReplayRows();
  private state: State | undefined;
  /** The latest state message, which a refusal sends again. */
  private stateText = "";

  constructor(setup: MatchSetup, beforeTurn?: (state: State) => void) {
    if ((setup.openingTurns ?? 0) > MAX_OPENING_TURNS) {
      throw new InputError(`A random opening has ${MAX_OPENING_TURNS} turns a side at most.`);
    }
    this.setup = setup;
    this.beforeTurn = beforeTurn;
  }

  start(): readonly Prompt[] {
    return [deckPrompt(0)];
  }

  receive(camp: Seat, text: string): Reaction {
    return this.state ? this.receiveOperation(this.state, camp, text) : this.receiveDeck(camp, text);
  }

  /** If both fail, the first player loses. */
  forfeit(seats: readonly Seat[], reason: string): void {
    const loser = seats.includes(0) ? 0 : 1;
    this.end(this.state ? finalScores(this.state, loser) : [loser, otherCamp(loser)], reason);
  }

  replay(): Uint8Array {
    return this.rows.toFile();
  }

  private receiveDeck(camp: Camp, text: string): Reaction {
    try {
      this.chosenDecks.push(readInit(text, camp));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { prompts: [], foul: `sent a bad deck: ${error.message}` };
    }
    if (camp === 0) return { prompts: [deckPrompt(1)] };
    this.state = this.setUp();
    return this.carryOn(this.state, true);
  }

  /** A saved position has its own decks and cards, whatever the bots chose. */
  private setUp(): State {
    const { from, data } = this.setup;
    if (from === undefined) return newGame(this.chosenDecks, parseCards(data), this.rows);
    const state = parsePosition(from);
    recordFrom(state, this.rows);
    return state;
  }

  private receiveOperation(state: State, camp: Camp, text: string): Reaction {
    const refuse = (refusal: string): Reaction => ({
      prompts: [{ seat: camp, text: this.stateText }],
      refusal,
    });
    const { round } = state;
    const message = openMessage(text, camp, round);
    if (typeof message === "string") return refuse(message);
    if (message.operation_type === "surrender" && message.operation_parameters !== undefined) {
      this.forfeit([camp], `bot ${camp} surrendered in round ${round}`);
      return { prompts: [] };
    }
    const refusal = performOperation(state, message);
    if (refusal !== undefined) return refuse(refusal);
    const isNewTurn = state.round !== round;
    if (isNewTurn && state.round === FIRST_OPENING_ROUND) this.playOpening(state);
    return this.carryOn(state, isNewTurn);
  }

  private playOpening(state: State): void {
    const { seed, openingTurns = 0 } = this.setup;
    const random = new Random(~seed);
    const end = FIRST_OPENING_ROUND + 2 * openingTurns;
    while (state.round < end && !isOver(state)) apply(state, randomAction(state, random));
  }

  private carryOn(state: State, isNewTurn: boolean): Reaction {
    if (isOver(state)) {
      this.end(finalScores(state), whyOver(state));
      return { prompts: [] };
    }
    if (isNewTurn) this.beforeTurn?.(state);
    this.stateText = toText(state);
    const turn = isNewTurn ? { round: state.round, limitMs: this.setup.turnMs ?? TURN_MS } : undefined;
    return { prompts: [{ seat: state.mover, text: this.stateText, turn }] };
  }

  private end(scores: readonly [number, number], reason: string): void {
    const winner = scores[0] > scores[1] ? 0 : 1;
    this.rows.gameEnded(winner);
    this.result = { scores, winner, reason };
  }
}
