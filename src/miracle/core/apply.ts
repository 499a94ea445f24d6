import { type Action, ATTACK, MOVE, SUMMON, subjectOf, targetOf, USE, verbOf } from "./action.ts";
import { useArtifact } from "./artifacts.ts";
import { updateAuras } from "./auras.ts";
import type { Cell } from "./board.ts";
import { type Kind, typeOf } from "./cards.ts";
import { attack, spendAction } from "./combat.ts";
import { CAN_MOVE, type State, type UnitRef } from "./state.ts";
import { spawn } from "./summon.ts";
import { endTurn } from "./turn.ts";

/** Changes the state by a legal action. It checks nothing: ask `refusalOf` about one that was not listed. */
export function apply(state: State, action: Action): void {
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
