/** Self-play on other machines. The learner stays here, so a worker that is lost takes only its games in play with it. */
import * as v from "valibot";
import type { JobQueue } from "../../arena/queue/job-queue.ts";
import { packValue, unpackValue } from "../../arena/queue/script-jobs.ts";
import { InputError } from "../../game.ts";
import type { Experience, Lesson } from "../../games/learn/trainee.ts";

const number = v.pipe(v.number(), v.finite());
const ExperienceSchema = v.pipe(
  v.unknown(),
  v.rawTransform(({ dataset, addIssue }) => {
    try {
      return unpackValue(dataset.value);
    } catch {
      return addIssue();
    }
  }),
  v.object({
    examples: v.array(
      v.object({
        input: v.instance(Int32Array),
        bases: v.array(number),
        targets: v.array(number),
        isBounded: v.optional(v.boolean()),
      }),
    ),
    forecasts: v.array(v.object({ value: number, result: number })),
  }),
);

export interface Lessons {
  next(): Lesson;
  onExperience(experience: Experience): void;
  /** The workers play until it fires. */
  readonly signal: AbortSignal;
}

export function playOnWorkers(
  queue: JobQueue<string>,
  { next, onExperience, signal }: Lessons,
): Promise<void> {
  return queue.run({
    next: () => packValue(["play", next()]),
    onResult(_, result) {
      const parsed = v.safeParse(ExperienceSchema, result);
      if (!parsed.success)
        throw new InputError("A worker sent a result that is not its job's. Check who else uses this Redis.");
      if (!signal.aborted) onExperience(parsed.output);
    },
    signal,
  });
}
