import { fill, type Label } from "../../view/language.ts";
import { drawPicture, type Picture } from "../drawing/picture.ts";
import type { CheckedRules } from "../rules/checked-rules.ts";
import { WORDS } from "./words.ts";

/** The scores stand in for stats that the drawing does not give. A drawing that throws leaves only its `fault`. */
export function pictureOf(rules: CheckedRules, state: unknown): Picture & { readonly fault?: Label } {
  try {
    const picture = drawPicture(rules.definition, state);
    if (picture.stats.length > 0) return picture;
    const stats = rules.scores(state)?.map((value, seat) => ({ seat, name: WORDS.score, value })) ?? [];
    return { ...picture, stats };
  } catch (error) {
    return {
      shapes: [],
      stats: [],
      fault: fill(WORDS.drawFailed, { why: String((error as Error)?.message) }),
    };
  }
}
