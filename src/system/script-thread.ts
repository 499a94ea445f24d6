import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { InputError } from "../game.ts";
import { locate } from "../locate.ts";

/** All that a thread needs. It is plain data. */
export interface Script {
  /** CommonJS that answers each message `[method, ...arguments]` with one message. It may end in a source map. */
  readonly code: string;
  /** Its `workerData` has this, and `beats`, to which a long call adds now and then to show that it is alive. */
  readonly data?: string;
}

// biome-ignore lint/suspicious/noExplicitAny: any method fits
type Methods<Service> = Record<keyof Service, (...values: any[]) => unknown>;

/** Counted in ticks and not by the clock, so that Ctrl-Z or a laptop's sleep is no stall. */
const STALL_TICKS = 60;
const INLINE_MAP = "\n//# sourceMappingURL=data:application/json;base64,";

/** A thread that runs a user's code, whose failures are InputErrors. */
export class ScriptThread<Service extends Methods<Service>> {
  private readonly worker: Worker;
  private readonly ended = new AbortController();
  private readonly beats = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

  constructor(
    private readonly script: Script,
    private readonly tickMs = 1000,
  ) {
    const { code, data } = script;
    this.worker = new Worker(code, { eval: true, workerData: { data, beats: this.beats }, stdout: true });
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
    const watch = this.watchForStall();
    const [answer] = await once(this.worker, "message", { signal })
      .finally(() => clearInterval(watch))
      .catch((thrown) => {
        throw this.explain(signal.reason ?? thrown);
      });
    return answer;
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }

  private explain(error: Error): InputError {
    const [, map] = this.script.code.split(INLINE_MAP);
    const origin = error.cause instanceof Error ? error.cause : error;
    const place = map && locate(origin, "[worker eval]", Buffer.from(map, "base64").toString());
    if (error.name === "InputError")
      return new InputError(place ? `${place}: ${error.message}` : error.message);
    return new InputError(
      place ? `The bot failed at ${place}. ${error}` : `The bot failed. ${error.stack ?? error}`,
    );
  }

  private watchForStall(): NodeJS.Timeout {
    let [last, ticks] = [0, 0];
    return setInterval(() => {
      const beat = Atomics.load(this.beats, 0);
      [last, ticks] = [beat, beat === last ? ticks + 1 : 0];
      if (ticks < STALL_TICKS) return;
      const cause = `Your code has not returned for ${(STALL_TICKS * this.tickMs) / 1000} s.`;
      this.ended.abort(
        new InputError(`${cause} Look for a loop without end in the rules, the features or the bot.`),
      );
    }, this.tickMs);
  }
}
