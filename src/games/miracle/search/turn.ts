import { scramble } from "../../../search/table.ts";
import { type Action, END_TURN } from "../engine/action.ts";
import { applyLegal, callerOf, IllegalAction } from "../engine/apply.ts";
import { isOver } from "../engine/outcome.ts";
import { refusalOf } from "../engine/refusal.ts";
import type { State } from "../engine/state.ts";
import { recordIllegal } from "../sdk/illegal.ts";

const ENDED_BY_SEARCH = "the search ends the turn; return from fillTurn instead";

/** A turn in the making: a state that may be changed, and the actions played on it so far. */
export class Turn {
  readonly state: State;
  readonly actions: Action[] = [];

  constructor(state: State) {
    this.state = state;
  }

  get isOver(): boolean {
    return isOver(this.state);
  }

  /** An illegal action throws, and is not played. Once a miracle has fallen, nothing more is played. */
  play(action: Action): void {
    const { state } = this;
    if (isOver(state)) return;
    const reason = action === END_TURN ? ENDED_BY_SEARCH : refusalOf(state, action);
    if (reason !== undefined) throw new IllegalAction(state, action, reason, callerOf(Turn.prototype.play));
    applyLegal(state, action);
    this.actions.push(action);
  }
}

/** The same for every order of the same actions. */
export function signatureOf(actions: readonly Action[]): number {
  let sum = 0;
  for (const action of actions) sum = (sum + scramble(action)) | 0;
  return sum;
}

/** Has the maker play what is left of a turn. In a game, an illegal action cuts the turn short. */
export function fillTurn(turn: Turn, maker: TurnMaker, variety: number): void {
  try {
    if (!turn.isOver) maker.fillTurn(turn, variety);
  } catch (error) {
    recordIllegal(error);
  }
}

/** Fills the turn and ends it. */
export function finishTurn(turn: Turn, maker: TurnMaker, variety: number): void {
  fillTurn(turn, maker, variety);
  if (turn.isOver) return;
  applyLegal(turn.state, END_TURN);
  turn.actions.push(END_TURN);
}

/** Makes turns for either camp. */
export interface TurnMaker {
  /**
   * Plays what is left of a turn, without ending it. With `variety` 0 it should play its best guess, and
   * towards 1 ever more unusual turns. It runs thousands of times a second.
   */
  fillTurn(turn: Turn, variety: number): void;
}

/** What a SearchBot brings to the search. */
export interface Strategy extends TurnMaker {
  /** How good an unfinished game looks for the camp whose turn has just begun. */
  evaluate(state: State): number;
}
