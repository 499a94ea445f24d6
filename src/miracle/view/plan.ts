import type { Step } from "../core/history.ts";
import { carryOut, judgeOperation, type Operation, toOperation } from "../core/operation.ts";
import type { State } from "../core/state.ts";

/** One operation of a plan, with the position that it would be made in. */
export interface PlannedStep {
  readonly state: State;
  readonly operation: Operation;
}

/** As far as the plan is legal. Its steps are a bot's, and may be anything. */
function tryOut(start: State, plan: readonly unknown[]): PlannedStep[] {
  const planned: PlannedStep[] = [];
  let state = start;
  for (const step of plan) {
    const verdict = judgeOperation(state, Object(step));
    if (verdict.refusal !== undefined || state.round !== start.round) break;
    planned.push({ state, operation: toOperation(state, verdict.action) });
    state = state.clone();
    carryOut(state, verdict);
  }
  return planned;
}

/** A bot may plan again in mid-turn, so this looks for the position of the round in which the plan goes furthest. */
export function followPlan(steps: readonly Step[], first: number, plan: readonly unknown[]): PlannedStep[] {
  const { round } = steps[first].state;
  let best: PlannedStep[] = [];
  for (let index = first; steps[index]?.state.round === round && best.length < plan.length; index++) {
    const planned = tryOut(steps[index].state, plan);
    if (planned.length > best.length) best = planned;
  }
  return best.filter(({ operation }) => operation.operation_type !== "endround");
}
