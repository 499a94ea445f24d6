/** How much to search in a game whose rules may be of any speed. */
import type { TurnStart } from "../../games/view/turn-review.ts";
import type { Adviser } from "../advice/adviser.ts";

const TRIAL_MS = 150;
/** For all searches of one game together. */
const GAME_MS = 20_000;
/** Few, so that the same game mostly gets the same number again. */
const STEPS = [20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000];

/** The nodes for each search, if `searches` of them are to take a few seconds on each core. */
export async function chooseNodes(reference: Adviser, start: TurnStart, searches: number): Promise<number> {
  const question = { position: start.position(), seat: start.seat };
  // The first search runs on cold code.
  await reference.insist({ ...question, thinkMs: TRIAL_MS });
  const startMs = performance.now();
  const { nodes = 0 } = await reference.insist({ ...question, thinkMs: TRIAL_MS });
  const affordable = (nodes / (performance.now() - startMs)) * (GAME_MS / searches);
  return STEPS.findLast((step) => step <= affordable) ?? STEPS[0];
}
