/** Runs a project's bot as a Trainee in worker threads. */
import { once } from "node:events";
import { dirname } from "node:path";
import { Worker } from "node:worker_threads";
import { type BuildFailure, build, formatMessages, type Plugin } from "esbuild";
import { kitFallback } from "../../bundler/bundle/plugins.ts";
import { InputError } from "../../game.ts";
import type { Trainee, TraineeSetup } from "../../games/training.ts";
import type { Project } from "../../project/project.ts";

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
export async function bundleTrainee({ entry, folder }: Project, trainer: string): Promise<string> {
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
    const messages = await formatMessages(error.errors.slice(0, 5), { kind: "error", terminalWidth: 120 });
    throw new InputError(`The class Bot cannot be loaded from src/bot.ts.\n\n${messages.join("").trimEnd()}`);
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
