/** A move in words and in cells. A fault in the user's drawing code costs only what it would have added. */
import { Random } from "../../../search/random.ts";
import { type Language, textIn } from "../../view/language.ts";
import type { Cell } from "../drawing/drawable.ts";
import { checkedCells } from "../drawing/picture.ts";
import { stateText } from "../drawing/state-text.ts";
import type { Wording } from "../review/index.ts";
import { type CheckedRules, RulesError } from "../rules/checked-rules.ts";
import { show } from "../rules/moves.ts";

/** A move, with the state that it is made in. */
export interface PlacedMove {
  readonly state: unknown;
  readonly move: unknown;
}

export function moveText(
  { definition }: CheckedRules,
  { state, move }: PlacedMove,
  language: Language,
): string {
  const plain = typeof move === "string" ? move : show(move);
  try {
    return String(textIn(definition.describe?.(move, state) ?? plain, language) ?? plain);
  } catch (error) {
    return `${plain} (describe(): ${(error as Error).message})`;
  }
}

export const wordingOf = (rules: CheckedRules): Wording<unknown, unknown> => ({
  rules,
  moveText: (move, state) => ({
    en: moveText(rules, { state, move }, "en"),
    zh: moveText(rules, { state, move }, "zh"),
  }),
  stateText: (state) => stateText(rules.definition, state),
});

export function moveCells({ definition }: CheckedRules, { state, move }: PlacedMove): Cell[] {
  try {
    return checkedCells(definition.cells?.(move, state) ?? []);
  } catch {
    return [];
  }
}

export interface TriedPlan {
  readonly placed: readonly PlacedMove[];
  readonly hasIllegalRest: boolean;
  /** Where the legal part leads, with some outcome of any chance. */
  readonly end: unknown;
}

export function tryPlan(rules: CheckedRules, start: unknown, plan: readonly unknown[]): TriedPlan {
  const random = new Random(0);
  const placed: PlacedMove[] = [];
  let state = start;
  try {
    for (const wanted of plan) {
      if (rules.winner(state) !== undefined) break;
      const move = rules.find(state, wanted);
      if (move === undefined) return { placed, hasIllegalRest: true, end: state };
      placed.push({ state, move });
      state = rules.play(state, move, random);
    }
  } catch (error) {
    // A plan leaves the game that was played, and may meet a bug in the rules, or a blanked secret.
    if (!(error instanceof RulesError)) throw error;
  }
  return { placed, hasIllegalRest: false, end: state };
}
