import { addStepMethod, pathTo, type Situation } from "miracle-kit/tetris";
import { parametersFor } from "./parameters.ts";
import { choosePlacement } from "./search.ts";

/** Called once a round. Nothing falls until it returns. */
export function play(situation: Situation): void {
  const placement = choosePlacement(situation, parametersFor(situation.garbage));
  // If the piece fits nowhere, any step loses. We still add one, so that the judger names the true cause.
  if (!placement) addStepMethod(0, 0);
  else for (const step of pathTo(situation.own.matrix, placement)) addStepMethod(...step);
}
