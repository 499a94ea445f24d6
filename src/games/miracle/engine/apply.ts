import { type Kind, typeOf } from "../cards/cards.ts";
import type { UnitRef } from "../cards/names.ts";
import { type Action, ATTACK, MOVE, SUMMON, subjectOf, targetOf, USE, verbOf } from "./action.ts";
import { useArtifact } from "./artifacts.ts";
import { updateAuras } from "./auras.ts";
import type { Cell } from "./board.ts";
import { attack, spawn, spendAction } from "./combat.ts";
import { describeAction, refusalOf } from "./refusal.ts";
import { CAN_MOVE, type State } from "./state.ts";
import { endTurn } from "./turn.ts";

/** Its message names the action, the reason and the line that played it. */
export class IllegalAction extends Error {
  override readonly name = "IllegalAction";
  readonly action: string;
  readonly reason: string;
  /** As `file:line`. */
  readonly place: string;

  constructor(state: State, action: Action, reason: string, place: string) {
    const described = describeAction(state, action);
    super(`Cannot ${described} at ${place}: ${reason}.`);
    this.action = described;
    this.reason = reason;
    this.place = place;
  }
}

/** The source line from which a running function was called. */
export function callerOf(running: (...args: never[]) => void): string {
  const call = new Error();
  Error.captureStackTrace(call, running);
  return call.stack?.match(/^ +at (?:.*? \()?(.+:\d+):\d+\)?$/m)?.[1] ?? "an unknown line";
}

let isChecking = false;

/** Runs a test's turn or a search, in which `apply` checks each action. */
export function withChecks<Value>(run: () => Value): Value {
  const wasChecking = isChecking;
  isChecking = true;
  try {
    return run();
  } finally {
    isChecking = wasChecking;
  }
}

/** Changes the state by a legal action. In a strategy and under `playTurn`, an illegal one throws. */
export function apply(state: State, action: Action): void {
  const reason = isChecking ? refusalOf(state, action) : undefined;
  if (reason !== undefined) throw new IllegalAction(state, action, reason, callerOf(apply));
  applyLegal(state, action);
}

/** For an action that was just listed or judged. */
export function applyLegal(state: State, action: Action): void {
  const verb = verbOf(action);
  if (verb === MOVE) move(state, subjectOf(action), targetOf(action));
  else if (verb === ATTACK) attack(state, subjectOf(action), targetOf(action));
  else if (verb === SUMMON) summon(state, subjectOf(action), targetOf(action));
  else if (verb === USE) useArtifact(state, targetOf(action));
  else endTurn(state);
}

function move(state: State, unit: UnitRef, to: Cell): void {
  const from = state.cell(unit);
  state.relocate(unit, to);
  spendAction(state, unit, CAN_MOVE);
  state.sink?.moved(state.id(unit), from, to);
  if (state.priestCount > 0) updateAuras(state, unit, from);
}

function summon(state: State, kind: Kind, cell: Cell): void {
  const camp = state.mover;
  state.setMana(camp, state.mana(camp) - state.cards.cost[kind]);
  state.addFree(state.findSlot(camp, typeOf(kind)), -1);
  spawn(state, kind, cell);
}
