import { isSameMove } from "../../../search/hash.ts";
import type { PlanReader } from "../../view/game-view.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import type { History } from "../rules/history.ts";
import { moveText, tryPlan } from "./moves.ts";

/** `startOf` gives the state in which a plan from that step is made. */
export function planReader(
  rules: CheckedRules,
  { moves }: History,
  startOf: (step: number) => unknown,
): PlanReader {
  return {
    findStart: (firstStep) => firstStep,
    read(start, plan, language) {
      const { placed, hasIllegalRest } = tryPlan(rules, startOf(start), plan);
      const parting = placed.findIndex(({ move }, index) => !isSameMove(move, moves[start + index]));
      const playedCount = parting < 0 ? placed.length : parting;
      const isPlayed = !hasIllegalRest && parting < 0 && playedCount > 0;
      return {
        lines: placed.map((each) => moveText(rules, each, language)),
        hasIllegalRest,
        playedCount,
        isPlayed,
      };
    },
  };
}
