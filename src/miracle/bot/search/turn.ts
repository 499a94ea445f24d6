import { type Action, END_TURN } from "../../core/action.ts";
import { apply } from "../../core/apply.ts";
import { isOver } from "../../core/outcome.ts";
import type { State } from "../../core/state.ts";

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

  /** The action must be legal. Once a miracle has fallen, nothing more is played. */
  play(action: Action): void {
    if (this.isOver) return;
    apply(this.state, action);
    this.actions.push(action);
  }

  end(): void {
    this.play(END_TURN);
  }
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
