import { setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, WaitingError, Worker } from "bullmq";
import type { Redis } from "ioredis";
import type { FrozenBot } from "../../bots/frozen.ts";
import { findOutsideInputs } from "../../bots/identity/outside-inputs.ts";
import { installLogic } from "../../bots/logic/install-logic.ts";
import { loadDefinedGame, loadGame } from "../../games/index.ts";
import { removeFolder, scratchFolder } from "../../system/processes.ts";
import { InstalledBots } from "../play/installed-bots.ts";
import type { PairJob, PlayedGame } from "../play/jobs.ts";
import { refusalOf } from "./connection.ts";
import { type BotsManifest, PREFIX, RunStore } from "./run-store.ts";
import { type Service, scriptService } from "./script-jobs.ts";
import { checkVariables } from "./variables.ts";

const POLL_MS = 250;
/** A killed worker's pairs go to another within the sum of these two. */
const LOCK_MS = 6000;
const STALL_CHECK_MS = 2000;
const BOTS_KEPT = 32;

export interface WorkerOptions {
  readonly redis: Redis;
  /** How many pairs to play at a time. */
  readonly concurrency: number;
  readonly tell: (line: string) => void;
  /** Hands the pairs in progress back, and leaves. */
  readonly signal: AbortSignal;
}

/** Plays the games of one run after another, oldest first. */
export class ArenaWorker {
  private readonly options: WorkerOptions;
  private readonly store: RunStore;
  private readonly bots = new Map<string, FrozenBot>();
  private readonly declined = new Set<string>();
  /** Where the latest run's logic is installed. */
  private logicFolder?: string;

  constructor(options: WorkerOptions) {
    this.options = options;
    this.store = new RunStore(options.redis);
  }

  async work(): Promise<void> {
    try {
      while (!this.options.signal.aborted) {
        await this.store.checkWritable();
        const run = await this.nextRun();
        if (!run) return;
        const service = await this.prepare(run).catch((error) => this.decline(run, error));
        if (service) await this.serve(run, service);
        if (this.logicFolder) removeFolder(this.logicFolder);
      }
    } catch (error) {
      throw refusalOf(error) ?? error;
    }
  }

  /** Waits for one. Undefined if the signal fires first. */
  private async nextRun(): Promise<string | undefined> {
    while (!this.options.signal.aborted) {
      const run = (await this.store.liveRuns()).find((each) => !this.declined.has(each));
      if (run) return run;
      await sleep(POLL_MS);
    }
    return undefined;
  }

  private async prepare(run: string): Promise<Service | undefined> {
    const manifest = await this.store.manifest(run);
    if (!manifest || "bots" in manifest) return manifest && this.install(run, manifest);
    this.options.tell("Playing for a training.");
    return scriptService(manifest);
  }

  private async install(run: string, manifest: BotsManifest): Promise<Service | undefined> {
    const programs: FrozenBot[] = [];
    for (const entry of manifest.logic ? [...manifest.bots, manifest.logic] : manifest.bots) {
      const content = this.bots.get(entry.hash)?.content;
      const bot = content ? { ...entry, content } : await this.store.download(run, entry);
      if (!bot) return undefined;
      if (!this.bots.delete(bot.hash)) this.options.tell(`Fetched ${bot.name} (${bot.hash.slice(0, 12)}).`);
      this.bots.set(bot.hash, bot);
      programs.push(bot);
    }
    for (const leastRecent of [...this.bots.keys()].slice(0, -BOTS_KEPT)) this.bots.delete(leastRecent);
    const bots = programs.slice(0, manifest.bots.length);
    const logic = programs.at(bots.length);
    checkVariables(findOutsideInputs({ bots, logic }), manifest.variables);
    let game = await (manifest.definition ? loadDefinedGame(manifest.definition) : loadGame(manifest.game));
    if (logic) {
      this.logicFolder = scratchFolder();
      game = await installLogic(game, logic, this.logicFolder);
    }
    const installed = await InstalledBots.install(
      { game, data: manifest.data, logic, bots },
      this.options.tell,
    );
    this.options.tell(`Playing ${game.name}: ${bots.map(({ name }) => name).join(", ")}.`);
    let played = 0;
    return {
      async perform(job, signal) {
        const games: PlayedGame[] = [];
        for (const game of job as PairJob) games.push(await installed.play(game, signal));
        played += games.length;
        return games;
      },
      tally: () => `${played} games`,
      close: async () => installed.uninstall(),
    };
  }

  private async decline(run: string, error: unknown, jobId?: string): Promise<undefined> {
    if (this.declined.has(run)) return;
    this.declined.add(run);
    const reason = (error as Error).message;
    this.options.tell(`Refused a run: ${reason}`);
    await this.store.decline(run, { worker: `${hostname()}/${process.pid}`, reason, jobId });
  }

  private async serve(run: string, service: Service): Promise<void> {
    const { redis, concurrency, signal, tell } = this.options;
    const leaving = new AbortController();
    setMaxListeners(concurrency, leaving.signal);
    const leave = (): Promise<void> => {
      // Closed first, or it would take again the jobs that it hands back.
      const closed = worker.close();
      leaving.abort();
      return closed;
    };
    const perform = async (job: Job<unknown>, token?: string): Promise<unknown> => {
      try {
        return await service.perform(job.data, leaving.signal);
      } catch (error) {
        if (!leaving.signal.aborted) {
          void leave();
          await this.decline(run, error, job.id);
        }
        await job.moveToWait(token);
        throw new WaitingError();
      }
    };
    const worker = new Worker(run, perform, {
      connection: redis,
      prefix: PREFIX,
      concurrency,
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      runRetryDelay: POLL_MS,
    });
    // Other errors are a lost job or connection, and the arena adds again whatever goes missing.
    let refusal: Error | undefined;
    worker.on("error", (error) => {
      refusal ??= refusalOf(error);
    });

    const isLeaving = (): boolean => signal.aborted || leaving.signal.aborted || refusal !== undefined;
    try {
      while (!isLeaving() && (await this.store.isLive(run))) await sleep(POLL_MS);
    } finally {
      await leave();
      await service.close();
    }
    if (refusal) throw refusal;
    // Its last commands may have made keys that the arena had already cleared.
    if (!(await this.store.isLive(run))) await this.store.remove(run);
    tell(`Left the run after ${service.tally()}.`);
  }
}
