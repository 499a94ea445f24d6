/** Jobs that are calls to a script in a thread, as a training's self-play is. */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { parse, stringify } from "devalue";
import { type Script, ScriptThread } from "../../system/script-thread.ts";

/** What a worker does for one run. */
export interface Service {
  /** Gives the job's result, which survives JSON. */
  perform(job: unknown, signal: AbortSignal): Promise<unknown>;
  /** What it has done, such as "12 games". */
  tally(): string;
  close(): Promise<void>;
}

/** A job or its result as text. It may hold typed arrays. */
export const packValue = (value: unknown): string =>
  deflateRawSync(stringify(value), { level: 1 }).toString("base64");

export const unpackValue = (text: unknown): unknown =>
  parse(inflateRawSync(Buffer.from(String(text), "base64")).toString());

/** A job is `[method, ...arguments]`. Each call in progress has a thread of its own. */
export function scriptService(script: Script): Service {
  type Thread = ScriptThread<Record<string, (...values: unknown[]) => unknown>>;
  const idle: Thread[] = [];
  let calls = 0;
  return {
    async perform(job, signal) {
      const [method, ...values] = unpackValue(job) as [string, ...unknown[]];
      signal.throwIfAborted();
      const thread: Thread = idle.pop() ?? new ScriptThread(script);
      const stop = (): Promise<void> => thread.stop();
      signal.addEventListener("abort", stop);
      try {
        const result = packValue(await thread.call(method, ...values));
        calls++;
        return result;
      } finally {
        signal.removeEventListener("abort", stop);
        idle.push(thread);
      }
    },
    tally: () => `${calls} jobs`,
    async close() {
      await Promise.all(idle.map((thread) => thread.stop()));
    },
  };
}
