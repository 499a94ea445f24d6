import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { InputError } from "../../game.ts";
import type { Address } from "./address.ts";
import { connect, refusalOf } from "./connection.ts";
import { type Decline, isAbandoned, newRunId, type Posting, RunStore } from "./run-store.ts";

/** Polling, unlike BullMQ's event stream, misses nothing when Redis restarts. */
const POLL_MS = 100;
const IDLE_NOTICE_MS = 3000;
const PATIENCE_SECONDS = 60;
const CLEAN_UP_LIMIT_MS = 2000;

export interface JobQueueOptions<Job> {
  readonly address: Address;
  readonly posting: Posting;
  readonly tell: (line: string) => void;
  /** Called when a worker has refused the run and no other plays. It throws if the run fails here too. */
  tryHere?(job: Job | undefined, signal: AbortSignal): Promise<void>;
}

export interface Jobs<Job> {
  /** Asked as late as possible. Undefined after the last. */
  next(): Job | undefined;
  /** Called once for each job. If it throws, the run ends. */
  onResult(job: Job, result: unknown): void;
  readonly signal: AbortSignal;
}

/** Hands jobs to the workers. Those in `pending` are the truth: Redis may lose or repeat any of them. */
export class JobQueue<Job> {
  private readonly options: JobQueueOptions<Job>;
  private readonly redis: Redis;
  private readonly store: RunStore;
  private readonly id = newRunId();
  private readonly queue: Queue<unknown, unknown>;
  private readonly pending = new Map<string, Job>();
  private jobsMade = 0;
  private lastBusy = 0;
  private isWaitingTold = false;
  private isClosed = false;
  private unchecked?: Decline;

  private constructor(options: JobQueueOptions<Job>, redis: Redis) {
    this.options = options;
    this.redis = redis;
    this.store = new RunStore(redis);
    this.queue = this.store.openQueue(this.id);
  }

  static async open<Job>(options: JobQueueOptions<Job>): Promise<JobQueue<Job>> {
    return new JobQueue(options, await connect(options.address, options.tell));
  }

  async run(work: Jobs<Job>): Promise<void> {
    const { signal } = work;
    this.lastBusy = Date.now();
    try {
      await this.unlessStuck(this.clearAbandoned(), signal);
      while (await this.unlessStuck(this.poll(work), signal)) {
        await this.watchWorkers(signal);
        await sleep(POLL_MS);
      }
    } catch (error) {
      if (signal.aborted) return;
      throw refusalOf(error) ?? error;
    } finally {
      this.pending.clear();
    }
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    // If Redis is away the run expires, and the next worker clears it up.
    const limit = sleep(CLEAN_UP_LIMIT_MS, undefined, { ref: false });
    await Promise.race([Promise.allSettled([this.store.remove(this.id)]), limit]);
    this.redis.disconnect();
  }

  private async clearAbandoned(): Promise<void> {
    for (const run of (await this.store.liveRuns()).filter(isAbandoned)) await this.store.remove(run);
  }

  /** Commands wait while Redis is away, so this is where Ctrl-C and a long outage get through. */
  private async unlessStuck<Value>(commands: Promise<Value>, signal: AbortSignal): Promise<Value> {
    const done = new AbortController();
    const lost = async (): Promise<never> => {
      await sleep(PATIENCE_SECONDS * 1000, undefined, done);
      throw new InputError(
        `Redis at ${this.options.address.label} has not answered for ${PATIENCE_SECONDS} s.`,
      );
    };
    const interrupted = async (): Promise<never> => {
      if (!signal.aborted) await once(signal, "abort", done);
      throw signal.reason;
    };
    try {
      return await Promise.race([commands, lost(), interrupted()]);
    } finally {
      done.abort();
    }
  }

  /** Collects results and tops up the queue. Returns whether any job is left. */
  private async poll(work: Jobs<Job>): Promise<boolean> {
    const { store, queue, pending } = this;
    await store.renew(this.id, this.options.posting);
    const { waiting, active, completed, failed } = await queue.getJobCounts(
      "waiting",
      "active",
      "completed",
      "failed",
    );
    if (active + completed > 0) this.lastBusy = Date.now();
    const hasLostJobs = waiting + active + completed + failed < pending.size;
    if (completed + failed > 0) await this.collect(work);

    // Enough to keep every worker busy until the next poll, and no more: a tuner's jobs go stale.
    const wanted = 2 + Math.ceil(1.25 * active) + 2 * completed;
    const toAdd = hasLostJobs ? [...pending] : [];
    while (pending.size < wanted && !work.signal.aborted) {
      const job = work.next();
      if (!job) break;
      const id = `job-${this.jobsMade++}`;
      pending.set(id, job);
      toAdd.push([id, job]);
    }
    // BullMQ ignores a job whose id it still has.
    if (toAdd.length > 0)
      await queue.addBulk(toAdd.map(([jobId, data]) => ({ name: "job", data, opts: { jobId } })));

    const decline = await store.takeDecline(this.id);
    if (decline) this.options.tell(`Worker ${decline.worker} refused the run: ${decline.reason}`);
    this.unchecked = decline ?? this.unchecked;
    return pending.size > 0;
  }

  private async collect(work: Jobs<Job>): Promise<void> {
    // A job that vanishes in mid-call comes back undefined.
    const finished = (await this.queue.getJobs(["completed", "failed"], 0, -1, true)).filter(Boolean);
    for (const { id = "", returnvalue, failedReason } of finished) {
      const job = this.pending.get(id);
      // A failed job stays pending, so once removed it is found missing and added again.
      if (!job || failedReason) continue;
      this.pending.delete(id);
      work.onResult(job, returnvalue);
    }
    await Promise.all(finished.map(({ id = "" }) => this.queue.remove(id)));
  }

  /** When no worker plays, finds out whether the bot itself is at fault, and else says what it waits for. */
  private async watchWorkers(signal: AbortSignal): Promise<void> {
    if (Date.now() - this.lastBusy < IDLE_NOTICE_MS) {
      this.isWaitingTold = false;
      return;
    }
    const { address, tryHere, tell } = this.options;
    if (this.unchecked) {
      const job = this.pending.get(this.unchecked.jobId ?? "");
      this.unchecked = undefined;
      await tryHere?.(job, signal);
    }
    if (!this.isWaitingTold) tell(`Waiting for a worker. Start one with: npm run worker -- ${address.label}`);
    this.isWaitingTold = true;
  }
}
