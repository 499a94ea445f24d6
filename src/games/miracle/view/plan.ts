/** A bot's plan, tried out on the replay's positions and compared with what was played. */
import type { Plan, PlanReader } from "../../view/game-view.ts";
import { isOver } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";
import { judgeOperation, type Operation, performOperation, toOperation } from "../protocol/operation.ts";
import type { Step } from "../replay/history.ts";
import { operationText } from "./captions.ts";
import { WORDS } from "./words.ts";

/** One operation of a plan, with the position that it would be made in. */
export interface PlannedStep {
  readonly state: State;
  readonly operation: Operation;
}

/** As far as the plan is legal, and without the end of the turn. */
export function tryOut(start: State, plan: Plan): { planned: PlannedStep[]; hasIllegalRest: boolean } {
  const planned: PlannedStep[] = [];
  let state = start;
  for (const step of plan) {
    if (isOver(state)) break;
    const verdict = judgeOperation(state, Object(step));
    if (verdict.refusal !== undefined) return { planned, hasIllegalRest: true };
    const operation = toOperation(state, verdict.action);
    if (operation.operation_type === "endround") break;
    planned.push({ state, operation });
    state = state.clone();
    performOperation(state, operation);
  }
  return { planned, hasIllegalRest: false };
}

function isSame({ state, operation }: PlannedStep, played: Operation | undefined): boolean {
  const [ours, theirs] = [operation, played].map((each) => judgeOperation(state, each ?? {}));
  return ours.refusal === undefined && theirs.refusal === undefined && ours.action === theirs.action;
}

export function planReader(steps: readonly Step[]): PlanReader {
  const playedCountOf = (start: number, planned: readonly PlannedStep[]): number => {
    const parting = planned.findIndex((step, index) => !isSame(step, steps[start + index + 1]?.operation));
    return parting < 0 ? planned.length : parting;
  };
  const endsTurn = (step: number): boolean =>
    isOver(steps[step].state) || steps[step + 1]?.operation?.operation_type === "endround";
  return {
    /** Where most of the plan was played, and failing that where most of it is legal. */
    findStart(firstStep, plan) {
      const { round } = steps[firstStep].state;
      let best = { start: firstStep, fit: 0 };
      for (let start = firstStep; steps[start]?.state.round === round; start++) {
        const { planned } = tryOut(steps[start].state, plan);
        const fit = playedCountOf(start, planned) * (plan.length + 1) + planned.length;
        if (fit > best.fit) best = { start, fit };
      }
      return best.start;
    },
    read(start, plan, language) {
      const { planned, hasIllegalRest } = tryOut(steps[start].state, plan);
      const playedCount = playedCountOf(start, planned);
      return {
        lines: planned.map(({ state, operation }) => operationText(state, operation, WORDS[language])),
        hasIllegalRest,
        playedCount,
        isPlayed: !hasIllegalRest && playedCount === planned.length && endsTurn(start + playedCount),
      };
    },
  };
}
