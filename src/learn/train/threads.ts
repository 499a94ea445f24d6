/** Runs a project's Trainee in worker threads. */
import { once } from "node:events";
import { bundleScript, type Training } from "../../bundler/model/source-script.ts";
import type { Trainee } from "../../games/learn/trainee.ts";
import type { Project } from "../../project/project.ts";
import { type Script, ScriptThread } from "../../system/script-thread.ts";

export type Thread = ScriptThread<Trainee>;

/** `snapshot` has the features for the opponent of a pair, if they are not the project's present ones. */
export const bundleTrainee = (project: Project, training: Training, snapshot?: string): Promise<string> =>
  bundleScript(project, training, "module.createTrainee({ source, opponentSource, data, beats })", {
    snapshot,
    hasSourceMap: true,
  });

export async function withThreads<Value>(
  script: Script,
  count: number,
  work: (threads: Thread[]) => Promise<Value>,
): Promise<Value> {
  const threads = Array.from({ length: count }, (): Thread => new ScriptThread(script));
  try {
    return await work(threads);
  } finally {
    await Promise.all(threads.map((thread) => thread.stop()));
  }
}

/** Waits for all of the work, but not after `signal` has fired: a game may take long. */
export async function untilAborted(work: readonly Promise<unknown>[], signal: AbortSignal): Promise<void> {
  await Promise.race([Promise.all(work), signal.aborted || once(signal, "abort")]);
}
