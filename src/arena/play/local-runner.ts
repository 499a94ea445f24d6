import { setMaxListeners } from "node:events";
import type { InstalledBots } from "./installed-bots.ts";
import type { GameJob, Runner, Work } from "./jobs.ts";

/** Plays `concurrency` games at a time on this machine. */
export function localRunner(installed: InstalledBots, concurrency: number): Runner {
  async function run(work: Work): Promise<void> {
    const failure = new AbortController();
    const signal = AbortSignal.any([work.signal, failure.signal]);
    setMaxListeners(concurrency, signal);
    // On one machine a pair's games need not share a core, so none idles while the last pair is played.
    const waiting: GameJob[] = [];
    const nextGame = (): GameJob | undefined => {
      if (waiting.length === 0) waiting.push(...(work.next() ?? []));
      return waiting.shift();
    };
    const playOn = async (): Promise<void> => {
      try {
        for (let job = nextGame(); job; job = nextGame()) {
          const played = await installed.play(job, signal);
          signal.throwIfAborted();
          work.onGame(played);
        }
      } catch (error) {
        if (!signal.aborted) failure.abort(error);
      }
    };
    await Promise.all(Array.from({ length: concurrency }, playOn));
    failure.signal.throwIfAborted();
  }
  return { run, close: async () => {} };
}
