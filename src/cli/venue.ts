import { describeSettings } from "../arena/contenders.ts";
import type { Cast, Contender, Runner } from "../arena/jobs.ts";
import { localRunner } from "../arena/local-runner.ts";
import type { Venue } from "../arena/session.ts";
import { Stage } from "../arena/stage.ts";
import { interruption } from "./interruption.ts";
import type { PlayFlags } from "./play-flags.ts";
import { progressBar } from "./progress.ts";
import { loadQueue, takeAddress } from "./queue.ts";

/** Sets up what `arena` and `tune` play with, here or on a queue, and takes it down after `play`. */
export async function withVenue(
  cast: Cast,
  contenders: readonly Contender[],
  { seed, turnMs, variant, openingTurns, concurrency, queue }: PlayFlags,
  play: (venue: Venue, localStage: () => Promise<Stage>) => Promise<void>,
): Promise<void> {
  const progress = progressBar();
  for (const [at, { name, settings }] of contenders.entries()) {
    const told = describeSettings(settings);
    if (cast.bots[at].kind === "node" && told && !name.includes(told)) progress.tell(`${name}: ${told}`);
  }

  let stage: Promise<Stage> | undefined;
  const localStage = (): Promise<Stage> => {
    stage ??= Stage.install(cast);
    return stage;
  };
  let runner: Runner;
  if (queue === undefined) {
    runner = localRunner(await localStage(), concurrency);
  } else {
    const address = takeAddress(queue);
    runner = await (await loadQueue()).QueueRunner.open({ address, cast, localStage, tell: progress.tell });
  }

  const signal = interruption();
  try {
    const conditions = { seed, turnMs, variant, openingTurns };
    await play({ cast, conditions, runner, progress, signal }, localStage);
  } catch (error) {
    if (error !== signal.reason) throw error;
  } finally {
    await runner.close();
  }
}
