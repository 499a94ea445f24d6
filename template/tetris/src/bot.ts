import { addStepMethod, pathTo, type Situation } from "miracle-kit/tetris";
import { parametersFor } from "./parameters.ts";
import { choosePlacement } from "./search.ts";

/** Called once a round. Nothing falls until it returns. */
export function play(situation: Situation): void {
  const placement = choosePlacement(situation, parametersFor(situation.garbage));
  // When the piece fits nowhere any step loses, but one that is tried lets the judger name the true cause.
  if (!placement) addStepMethod(0, 0);
  else for (const step of pathTo(situation.own.matrix, placement)) addStepMethod(...step);
}
