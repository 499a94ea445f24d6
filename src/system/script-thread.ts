import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { InputError } from "../game.ts";

/** All that a thread needs. It is plain data. */
export interface Script {
  /** CommonJS that answers each message `[method, ...arguments]` with one message. */
  readonly code: string;
  /** Its `workerData`. */
  readonly data?: string;
}

// biome-ignore lint/suspicious/noExplicitAny: any method fits
type Methods<Service> = Record<keyof Service, (...values: any[]) => unknown>;

/** A thread that runs a user's code, whose failures are InputErrors. */
export class ScriptThread<Service extends Methods<Service>> {
  private readonly worker: Worker;
  private readonly ended = new AbortController();

  constructor({ code, data }: Script) {
    this.worker = new Worker(code, { eval: true, workerData: data, stdout: true });
    // Standard output is for results, so what the bot logs goes beside the progress.
    this.worker.stdout.on("data", (chunk) => process.stderr.write(chunk));
    this.worker.on("error", (error) => this.ended.abort(error));
    this.worker.on("exit", (status) =>
      this.ended.abort(new InputError(`The bot exited with code ${status}.`)),
    );
  }

  /** One call at a time. */
  async call<Method extends keyof Service>(
    method: Method,
    ...values: Parameters<Service[Method]>
  ): Promise<ReturnType<Service[Method]>> {
    const { signal } = this.ended;
    this.worker.postMessage([method, ...values]);
    const [answer] = await once(this.worker, "message", { signal }).catch((thrown) => {
      const error = signal.reason ?? thrown;
      throw new InputError(
        error.name === "InputError" ? error.message : `The bot failed. ${error.stack ?? error}`,
      );
    });
    return answer;
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}
