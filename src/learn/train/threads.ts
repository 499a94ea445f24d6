/** Runs a project's Trainee in worker threads. */
import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { bundleScript, explainThrow, startScript, type Training } from "../../bundler/model/source-script.ts";
import { InputError } from "../../game.ts";
import type { Trainee } from "../../games/learn/trainee.ts";
import type { Project } from "../../project/project.ts";

/** A thread answers each message `[method, ...arguments]` with what its Trainee returns. */
const THREAD_BODY = `
  const trainee = module.createTrainee({ source, opponentSource, data: workerData });
  parentPort.on("message", ([method, ...values]) => parentPort.postMessage(trainee[method](...values)));`;

/** All that a thread needs. It is plain data. */
export interface Program {
  readonly script: string;
  readonly data?: string;
}

/** `snapshot` has the features for the opponent of a pair, if they are not the project's present ones. */
export const bundleTrainee = (project: Project, training: Training, snapshot?: string): Promise<string> =>
  bundleScript(project, training, THREAD_BODY, snapshot);

export class Thread {
  private readonly worker: Worker;
  private readonly ended = new AbortController();

  constructor({ script, data }: Program) {
    this.worker = startScript(script, data);
    this.worker.on("error", (error) => this.ended.abort(error));
    this.worker.on("exit", (code) => this.ended.abort(new InputError(`The bot exited with code ${code}.`)));
  }

  /** One call at a time. */
  async call<Method extends keyof Trainee>(
    method: Method,
    ...values: Parameters<Trainee[Method]>
  ): Promise<ReturnType<Trainee[Method]>> {
    const { signal } = this.ended;
    this.worker.postMessage([method, ...values]);
    const [answer] = await once(this.worker, "message", { signal }).catch((error) =>
      explainThrow(signal.reason ?? error),
    );
    return answer;
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}

export async function withThreads<Value>(
  program: Program,
  count: number,
  work: (threads: Thread[]) => Promise<Value>,
): Promise<Value> {
  const threads = Array.from({ length: count }, () => new Thread(program));
  try {
    return await work(threads);
  } finally {
    await Promise.all(threads.map((thread) => thread.stop()));
  }
}

/** Waits for all of the work, but not after `signal` has fired: a game may take long. */
export async function untilAborted(work: readonly Promise<void>[], signal: AbortSignal): Promise<void> {
  await Promise.race([Promise.all(work), signal.aborted || once(signal, "abort")]);
}
