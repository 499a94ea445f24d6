/** Whether what the logic did is one of the outcomes that the rules allow. */

import type { Telling } from "../protocol/followed-game.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { show } from "../rules/moves.ts";
import { WatchedRandom } from "../rules/playthrough.ts";
import { differingFields, type FieldDifference } from "./fields.ts";

/** An outcome with a chance of one in 2,000 is then missed once in 20,000 times. */
const MAX_DRAWS = 20_000;
/** A field that takes so many values may well have more than the draws have shown. */
const MANY_VALUES = 500;

/**
 * The fields of `theirs` that no outcome of the moves has. Where they draw on chance or on secrets, the moves are
 * played many times. `view` makes of a state what can be compared.
 */
export function impossibleFields<State, Move>(
  rules: CheckedRules<State, Move>,
  { seat, state, moves }: Telling<State, Move>["before"],
  view: (state: State) => unknown,
  theirs: unknown,
): FieldDifference[] {
  const random = new WatchedRandom(1);
  const draw = (): FieldDifference[] => {
    const next = moves.reduce(
      (before, move) => rules.play(before, move, random),
      rules.sample(state, seat, random),
    );
    return differingFields(view(next), theirs);
  };
  let suspects = draw().map((field) => ({ field, values: new Set<string>() }));
  for (let draws = 1; random.isUsed && suspects.length > 0 && draws < MAX_DRAWS; draws++) {
    const differing = new Map(draw().map(({ path, ours }) => [path, ours]));
    suspects = suspects.filter(
      ({ field: { path }, values }) =>
        differing.has(path) && values.add(show(differing.get(path))).size < MANY_VALUES,
    );
  }
  return suspects.map(({ field }) => field);
}
