import { setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, WaitingError, Worker } from "bullmq";
import type { Redis } from "ioredis";
import type { Game } from "../../game.ts";
import type { FrozenBot } from "../../judger/index.ts";
import type { PairJob, PlayedGame } from "../jobs.ts";
import { Stage } from "../stage.ts";
import { Board, PREFIX } from "./board.ts";

const POLL_MS = 250;
/** A killed worker's pairs go to another within the sum of these two. */
const LOCK_MS = 6000;
const STALL_CHECK_MS = 2000;
const BOTS_KEPT = 32;

export interface WorkerOptions {
  readonly redis: Redis;
  /** How many pairs to play at a time. */
  readonly concurrency: number;
  readonly loadGame: (name: string) => Promise<Game>;
  readonly tell: (line: string) => void;
  /** Hands the pairs in progress back, and leaves. */
  readonly signal: AbortSignal;
}

/** Plays the games of one run after another, oldest first. */
export class ArenaWorker {
  private readonly options: WorkerOptions;
  private readonly board: Board;
  private readonly bots = new Map<string, FrozenBot>();
  private readonly declined = new Set<string>();

  constructor(options: WorkerOptions) {
    this.options = options;
    this.board = new Board(options.redis);
  }

  async work(): Promise<void> {
    while (!this.options.signal.aborted) {
      const run = (await this.board.liveRuns()).find((each) => !this.declined.has(each));
      if (!run) {
        await sleep(POLL_MS);
        continue;
      }
      const stage = await this.prepare(run).catch((error) => this.decline(run, error));
      if (stage) await this.serve(run, stage);
    }
  }

  private async prepare(run: string): Promise<Stage | undefined> {
    const manifest = await this.board.manifest(run);
    if (!manifest) return undefined;
    const game = await this.options.loadGame(manifest.game);
    const bots: FrozenBot[] = [];
    for (const entry of manifest.bots) {
      const bot = this.bots.get(entry.hash) ?? (await this.board.download(run, entry));
      if (!bot) return undefined;
      if (!this.bots.delete(bot.hash)) this.options.tell(`Fetched ${bot.name} (${bot.hash.slice(0, 12)}).`);
      this.bots.set(bot.hash, bot);
      bots.push(bot);
    }
    for (const leastRecent of [...this.bots.keys()].slice(0, -BOTS_KEPT)) this.bots.delete(leastRecent);
    const stage = await Stage.install({ game, data: manifest.data, bots });
    this.options.tell(`Playing ${game.name}: ${bots.map(({ name }) => name).join(", ")}.`);
    return stage;
  }

  private async decline(run: string, error: unknown, jobId?: string): Promise<undefined> {
    if (this.declined.has(run)) return;
    this.declined.add(run);
    const reason = (error as Error).message;
    this.options.tell(`Declined a run: ${reason}`);
    await this.board.decline(run, { worker: `${hostname()}/${process.pid}`, reason, jobId });
  }

  private async serve(run: string, stage: Stage): Promise<void> {
    const { redis, concurrency, signal, tell } = this.options;
    const leaving = new AbortController();
    setMaxListeners(concurrency, leaving.signal);
    let played = 0;
    const leave = (): Promise<void> => {
      // Closed first, or it would take again the jobs that it hands back.
      const closed = worker.close();
      leaving.abort();
      return closed;
    };
    const playPair = async (job: Job<PairJob>, token?: string): Promise<PlayedGame[]> => {
      try {
        const games: PlayedGame[] = [];
        for (const game of job.data) games.push(await stage.play(game, leaving.signal));
        played += games.length;
        return games;
      } catch (error) {
        if (!leaving.signal.aborted) {
          void leave();
          await this.decline(run, error, job.id);
        }
        await job.moveToWait(token);
        throw new WaitingError();
      }
    };
    const worker = new Worker(run, playPair, {
      connection: redis,
      prefix: PREFIX,
      concurrency,
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      runRetryDelay: POLL_MS,
    });
    // A lost job or connection: the arena adds again whatever goes missing.
    worker.on("error", () => {});

    while (!signal.aborted && !leaving.signal.aborted && (await this.board.isLive(run))) await sleep(POLL_MS);
    await leave();
    stage.uninstall();
    // Its last commands may have made keys that the arena had already cleared.
    if (!(await this.board.isLive(run))) await this.board.remove(run);
    tell(`Left the run after ${played} games.`);
  }
}
