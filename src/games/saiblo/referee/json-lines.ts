/** Tells a logic on Saiblo's other protocol from one that is slow to start. Both are silent. */
import { setTimeout as delay } from "node:timers/promises";
import type { Logic, LogicProcess } from "../../../game.ts";

export const SPEAKS_JSON_LINES =
  'speaks in lines of JSON with no length in front, as in Saiblo\'s "uniform" protocol (saiblo/uniform-logic-rs). ' +
  "The kit has only the protocol of Saiblo's developer manual, in which each message begins with its length";

/** The first process began earlier, so by then it has failed too if the logic always does. */
const SETTLE_MS = 1000;

/**
 * Starts the logic again, and gives it a line's end after the first message. That makes no difference to one that
 * reads frames, while one that reads lines wakes up and fails. Rejects in any other case.
 */
export async function wakesAtLineEnd(
  logic: Logic,
  seed: number,
  first: (replay: string) => Buffer,
  over: AbortSignal,
): Promise<void> {
  let twin: LogicProcess | undefined;
  await new Promise<void>((resolve, reject) => {
    // A frame's length begins with a zero.
    twin = logic.start(
      { output: (chunk) => (chunk[0] === 0 ? reject() : resolve()), ended: () => resolve() },
      seed,
    );
    twin.write(Buffer.concat([first(twin.replayFile), Buffer.from("\n")]));
    over.addEventListener("abort", reject);
  }).finally(() => twin?.stop(0));
  await delay(SETTLE_MS, undefined, { signal: over });
}
