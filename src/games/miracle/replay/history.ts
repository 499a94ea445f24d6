import { InputError } from "../../../game.ts";
import { fill, LabelledError, type Text } from "../../view/language.ts";
import { type Cards, STOCK_CARDS } from "../cards/cards.ts";
import { ALL_DECKS } from "../cards/deck.ts";
import type { Camp } from "../cards/names.ts";
import { isOver } from "../engine/outcome.ts";
import { State } from "../engine/state.ts";
import { newGame } from "../engine/turn.ts";
import { type Operation, performOperation } from "../protocol/operation.ts";
import { followRows, type Stray } from "./follow-rows.ts";
import { REPLAY_MESSAGES } from "./messages.ts";
import { deckOfRow, operationOfRow, type Row, readReplayFile } from "./replay-file.ts";
import { EVENT, ReplayRows, ROW_LENGTH } from "./replay-rows.ts";

/** A long game has under 2,000. */
const MAX_OPERATIONS = 20_000;

/** A position, and the operation that led to it. */
export interface Step {
  readonly state: State;
  readonly strays: readonly Stray[];
  readonly rows: readonly Row[];
  readonly operation?: Operation;
  /** Why the engine would not have written these rows. The state then follows the rows. */
  readonly dispute?: Text;
}

export interface History {
  /** The first is the opening position. */
  readonly steps: readonly Step[];
  /** Missing if the file is cut off. */
  readonly winner?: Camp;
}

function wroteRows(sink: ReplayRows, rows: readonly Row[], mayBeCut: boolean): boolean {
  // The sink begins with its scenery row, and does not know the round.
  const count = sink.rowCount - 1;
  if (mayBeCut ? count < rows.length : count !== rows.length) return false;
  return rows.every(({ event, args }, index) =>
    [event, ...args].every((value, column) => value === sink.numbers[(index + 1) * ROW_LENGTH + 1 + column]),
  );
}

/** Plays an operation on `state`. Returns how the engine and the rows differ, if they do. */
function play(state: State, rows: readonly Row[], mayBeCut: boolean): Text | undefined {
  const operation = operationOfRow(rows[0]);
  if (!operation) return REPLAY_MESSAGES.strangeRows;
  if (isOver(state)) return REPLAY_MESSAGES.over;
  const sink = new ReplayRows();
  state.sink = sink;
  const refusal = performOperation(state, operation);
  state.sink = undefined;
  if (refusal !== undefined) return refusal;
  return wroteRows(sink, rows, mayBeCut) ? undefined : REPLAY_MESSAGES.otherResult;
}

function nextStep(before: Step, rows: readonly Row[], mayBeCut: boolean): Step {
  const state = before.state.clone();
  const operation = operationOfRow(rows[0]);
  const dispute = play(state, rows, mayBeCut);
  if (dispute === undefined) return { state, strays: before.strays, rows, operation };
  const strays = followRows(state.copyFrom(before.state), rows, before.strays);
  return { state, strays, rows, operation, dispute };
}

/** The step that an operation leads to, as a replay would hold it. Undefined if it is refused. */
export function stepAfter(before: Step, operation: Operation): Step | undefined {
  const state = before.state.clone();
  const sink = new ReplayRows();
  state.sink = sink;
  if (isOver(state) || performOperation(state, operation) !== undefined) return undefined;
  state.sink = undefined;
  const rows = Array.from({ length: sink.rowCount - 1 }, (_, index): Row => {
    const [round, event, ...args] = sink.numbers.slice((index + 1) * ROW_LENGTH, (index + 2) * ROW_LENGTH);
    return { round, event, args };
  });
  return { state, strays: before.strays, rows, operation };
}

/** The decks are as the rows say, whether or not the rules allow them. */
function openingState(deckRows: readonly Row[], cards: Cards): State {
  try {
    return newGame(deckRows.map(deckOfRow), cards);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const state = newGame([ALL_DECKS[0], ALL_DECKS[0]], cards);
    followRows(state, deckRows, []);
    return state;
  }
}

/**
 * Plays a replay file through the engine. `start` is the position that the game was played on from, or else its
 * cards. Throws an InputError, whose message follows the file's name, if there is no position to show.
 */
export function readHistory(bytes: Uint8Array, start: State | Cards = STOCK_CARDS): History {
  const { groups, winner } = readReplayFile(bytes);
  const deckRows = groups.slice(0, 2).map(([row]) => row);
  if (deckRows.filter(({ event }) => event === EVENT.deck).length < 2) {
    throw new LabelledError(
      winner === undefined ? REPLAY_MESSAGES.noDecks : fill(REPLAY_MESSAGES.wonEarly, { winner }),
    );
  }
  if (groups.length > MAX_OPERATIONS) throw new LabelledError(REPLAY_MESSAGES.tooLong);
  const state = start instanceof State ? start : openingState(deckRows, start);
  const [turnStart] = groups[2] ?? [];
  if (turnStart && turnStart.round !== state.round) {
    throw new LabelledError(fill(REPLAY_MESSAGES.noPosition, { round: turnStart.round }));
  }
  const steps: Step[] = [{ state, strays: [], rows: [] }];
  for (const rows of groups.slice(3)) {
    steps.push(nextStep(steps[steps.length - 1], rows, winner === undefined && rows === groups.at(-1)));
  }
  return { steps, winner };
}
