import { type Action, END_TURN } from "../engine/action.ts";
import { applyLegal, callerOf, IllegalAction } from "../engine/apply.ts";
import { isOver } from "../engine/outcome.ts";
import { refusalOf } from "../engine/refusal.ts";
import type { State } from "../engine/state.ts";
import { recordIllegal } from "../sdk/illegal.ts";

const ENDED_BY_SEARCH = "the search ends the turn; return from fillTurn instead";
/** A strategy may try one action until it works, so every so many refusals break out of it. */
const MOST_REFUSED = 32;

/** A turn in the making: a state that may be changed, and the actions played on it so far. */
export class Turn {
  readonly state: State;
  readonly actions: Action[] = [];
  private refusedCount = 0;

  constructor(state: State) {
    this.state = state;
  }

  get isOver(): boolean {
    return isOver(this.state);
  }

  /** An illegal action throws in a test, and is left out in a game. After a miracle falls, nothing is played. */
  play(action: Action): void {
    const { state } = this;
    if (isOver(state)) return;
    const reason = action === END_TURN ? ENDED_BY_SEARCH : refusalOf(state, action);
    if (reason === undefined) {
      applyLegal(state, action);
      this.actions.push(action);
    } else {
      this.refuse(new IllegalAction(state, action, reason, callerOf(Turn.prototype.play)));
    }
  }

  private refuse(error: IllegalAction): void {
    if (++this.refusedCount % MOST_REFUSED === 0) throw error;
    recordIllegal(error);
  }
}

/** Has the strategy play what is left of a turn, and ends it. */
export function finishTurn(turn: Turn, strategy: Strategy, variety: number): void {
  try {
    strategy.fillTurn(turn, variety);
  } catch (error) {
    recordIllegal(error);
  }
  if (turn.isOver) return;
  applyLegal(turn.state, END_TURN);
  turn.actions.push(END_TURN);
}

/** What a bot brings to the search. Both functions serve either camp. */
export interface Strategy {
  /** How good an unfinished game looks for the camp whose turn has just begun. */
  evaluate(state: State): number;
  /**
   * Plays what is left of a turn, without ending it. With `variety` 0 it should play its best guess, and
   * towards 1 ever more unusual turns. It runs many thousands of times a second.
   */
  fillTurn(turn: Turn, variety: number): void;
}
