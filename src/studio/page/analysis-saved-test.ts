/** A project's test for a bad turn. */
import type { TurnStart } from "../../games/view/turn-review.ts";
import { fingerprint } from "../../judger/mind.ts";
import { percent, type Verdict } from "./analysis.ts";

/** A turn is clearly worse than the better one if it costs this share of what the bad turn did, or else this much. */
const SHARE_OF_LOSS = 0.5;
const CLEAR_LOSS = 0.1;

/** A move's words are the user's, and a line break in them would end the comment. */
const comment = (line: string): string => `//   ${line.replace(/\s+/g, " ")}`;

/** The position and its test, by their file names. */
export function savedTest(start: TurnStart, verdict: Verdict): Record<string, string> {
  const { round, loss, preferred, fault, repeat = verdict } = verdict;
  const position = start.position();
  // The test names its position's file, which a browser would rename if another game's had the same name.
  const print = fingerprint(new TextEncoder().encode(`${start.seat}${position}`)).slice(-4);
  const stem = `round-${round}-${print}`;
  const better = start.read(preferred.steps, "en");
  const limit =
    fault === undefined
      ? Number(Math.min(SHARE_OF_LOSS * Math.min(loss, repeat.loss), CLEAR_LOSS).toPrecision(2))
      : CLEAR_LOSS;
  const wrong =
    fault === undefined
      ? `The turn that was played here gave away ${percent(loss)} of the chance of winning`
      : "The bot failed here";
  const test = `import { analyseTurn } from "miracle-kit/testing";
import { expect, test } from "vitest";

// ${wrong}. A better turn:
${(better.length > 0 ? better : ["do nothing"]).map(comment).join("\n")}
test("plays round ${round} about as well as the analysis does", { timeout: 120_000 }, async () => {
  const position = new URL("${stem}.position.json", import.meta.url);
  const { loss, report } = await analyseTurn(position, { seat: ${start.seat}, nodes: ${repeat.nodes} });
  expect(loss, report).toBeLessThan(${limit});
});
`;
  return { [`${stem}.position.json`]: position, [`${stem}.test.ts`]: test };
}
