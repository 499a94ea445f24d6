/** Runs a project's bot as a Trainee in worker threads. */
import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { type BuildFailure, build, type Plugin } from "esbuild";
import { type Game, InputError } from "../../game.ts";
import type { Trainee, TraineeSetup } from "../../games/learn/trainee.ts";
import { readProjectData } from "../../project/data-file.ts";
import type { Project } from "../../project/project.ts";
import { readText } from "../../runtime/edited-files.ts";
import { Random } from "../../search/random.ts";
import { explainFailure } from "../bundle/failure.ts";
import { kitFallback } from "../bundle/plugins.ts";

/** A thread answers each message `[method, ...arguments]` with what its Trainee returns. */
const threadScript = (trainer: string): string => `
  import { parentPort, workerData } from "node:worker_threads";
  import { Trainee } from ${JSON.stringify(trainer)};
  import { Bot } from "./bot.ts";
  let trainee;
  parentPort.on("message", ([method, ...values]) => {
    trainee ??= new Trainee(new Bot(), workerData);
    parentPort.postMessage(trainee[method](...values));
  });`;

/** A Trainee is told its model, so the file may be missing or damaged. */
const withoutModel: Plugin = {
  name: "model",
  setup(build) {
    build.onResolve({ filter: /^\.\/model\.json$/ }, () => ({ path: "model", namespace: "model" }));
    build.onLoad({ filter: /./, namespace: "model" }, () => ({ contents: "null", loader: "json" }));
  },
};

/** `trainer` is the module that has the game's Trainee. It is bundled too, so that both use one copy of the kit. */
async function bundleTrainee({ entry, folder }: Project, trainer: string): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: folder,
    stdin: { contents: threadScript(trainer), resolveDir: dirname(entry), sourcefile: "train" },
    write: false,
    bundle: true,
    platform: "node",
    logLevel: "silent",
    plugins: [withoutModel, kitFallback],
  }).catch(async (error: BuildFailure) => {
    if (!error.errors) throw error;
    throw await explainFailure("The class Bot cannot be loaded from src/bot.ts.", error);
  });
  return outputFiles[0].text;
}

export class Thread {
  private readonly worker: Worker;

  constructor(script: string, setup: TraineeSetup) {
    this.worker = new Worker(script, { eval: true, workerData: setup, stdout: true });
    // Standard output is for results, so what the bot logs goes beside the progress.
    this.worker.stdout.on("data", (chunk) => process.stderr.write(chunk));
    // `call` gets each error. This keeps one from ending the process when no call is waiting any more.
    this.worker.on("error", () => {});
  }

  /** One call at a time. */
  async call<Method extends keyof Trainee>(
    method: Method,
    ...values: Parameters<Trainee[Method]>
  ): Promise<ReturnType<Trainee[Method]>> {
    this.worker.postMessage([method, ...values]);
    const [answer] = await once(this.worker, "message").catch((error: Error) => {
      throw new InputError(error.name === "InputError" ? error.message : `The bot failed. ${error.stack}`);
    });
    return answer;
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}

/** Whether src/bot.ts imports the kit's class of bots that learn. It is not run to find out: that may start a game. */
export function learns({ entry }: Project, { trainer }: Game): boolean {
  const file = join(dirname(entry), "bot.ts");
  if (!trainer || !existsSync(file)) return false;
  return new RegExp(`\\b${trainer.botClass}\\b[^;]*["']miracle-kit["']`).test(readText(file));
}

export async function withThreads<Value>(
  project: Project,
  game: Game,
  { concurrency, seed }: { readonly concurrency: number; readonly seed: number },
  work: (threads: Thread[]) => Promise<Value>,
): Promise<Value> {
  if (!game.trainer || !learns(project, game)) {
    throw new InputError(
      `${project.name} has nothing to train: its src/bot.ts must have a LearningBot, as a new project from the ` +
        "default template does. See docs/training.md.",
    );
  }
  const data = readProjectData(project, game);
  const script = await bundleTrainee(project, game.trainer.module);
  const random = new Random(seed);
  const threads = Array.from(
    { length: concurrency },
    (_, thread) => new Thread(script, { data, thread, seed: random.below(2 ** 32) }),
  );
  try {
    return await work(threads);
  } finally {
    await Promise.all(threads.map((thread) => thread.stop()));
  }
}
