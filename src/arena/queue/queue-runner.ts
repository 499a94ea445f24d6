import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import * as v from "valibot";
import type { ResolvedBots } from "../../bots/frozen.ts";
import type { OutsideInputs } from "../../bots/identity/outside-inputs.ts";
import { InputError } from "../../game.ts";
import type { InstalledBots } from "../play/installed-bots.ts";
import type { PairJob, PlayedGame, Runner, Work } from "../play/jobs.ts";
import { GameRecordSchema } from "../play/records.ts";
import type { Address } from "./address.ts";
import { connect, refusalOf } from "./connection.ts";
import { type Decline, isAbandoned, newRunId, RunStore } from "./run-store.ts";
import { variableHashes } from "./variables.ts";

/** Polling, unlike BullMQ's event stream, misses nothing when Redis restarts. */
const POLL_MS = 100;
const IDLE_NOTICE_MS = 3000;
const PATIENCE_SECONDS = 60;
const CLEAN_UP_LIMIT_MS = 2000;

const ResultSchema = v.array(
  v.object({
    record: GameRecordSchema,
    kept: v.optional(v.object({ replay: v.string(), mind: v.string(), log: v.optional(v.string()) })),
  }),
);

export interface QueueOptions {
  readonly address: Address;
  readonly resolved: ResolvedBots;
  readonly inputs: readonly OutsideInputs[];
  /** The bots on this machine, to tell a broken bot from an unfit worker. */
  readonly localBots: () => Promise<InstalledBots>;
  readonly tell: (line: string) => void;
}

function checkedResult(job: PairJob, result: unknown): PlayedGame[] {
  const parsed = v.safeParse(ResultSchema, result);
  const asked = job.map(({ pair, leg, seats }) => [pair, leg, ...seats.map(({ name }) => name)]);
  const given =
    parsed.success && parsed.output.map(({ record }) => [record.pair, record.leg, ...record.bots]);
  if (parsed.success && JSON.stringify(given) === JSON.stringify(asked)) return parsed.output;
  throw new InputError("A worker sent a result that is not its job's. Check who else uses this Redis.");
}

/** Hands pairs to the workers. The jobs in `pending` are the truth: Redis may lose or repeat any of them. */
export class QueueRunner implements Runner {
  private readonly options: QueueOptions;
  private readonly redis: Redis;
  private readonly store: RunStore;
  private readonly id = newRunId();
  private readonly queue: Queue<PairJob, unknown>;
  private readonly pending = new Map<string, PairJob>();
  private jobsMade = 0;
  private lastBusy = 0;
  private isWaitingTold = false;
  private unchecked?: Decline;

  private constructor(options: QueueOptions, redis: Redis) {
    this.options = options;
    this.redis = redis;
    this.store = new RunStore(redis);
    this.queue = this.store.openQueue(this.id);
  }

  static async open(options: QueueOptions): Promise<QueueRunner> {
    return new QueueRunner(options, await connect(options.address, options.tell));
  }

  async run(work: Work): Promise<void> {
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
  private async poll(work: Work): Promise<boolean> {
    const { store, queue, pending } = this;
    await store.renew(this.id, this.options.resolved, variableHashes(this.options.inputs));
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
      const id = `pair-${this.jobsMade++}`;
      pending.set(id, job);
      toAdd.push([id, job]);
    }
    // BullMQ ignores a job whose id it still has.
    if (toAdd.length > 0)
      await queue.addBulk(toAdd.map(([jobId, data]) => ({ name: "pair", data, opts: { jobId } })));

    const decline = await store.takeDecline(this.id);
    if (decline) this.options.tell(`Worker ${decline.worker} refused the run: ${decline.reason}`);
    this.unchecked = decline ?? this.unchecked;
    return pending.size > 0;
  }

  private async collect({ onGame, signal }: Work): Promise<void> {
    // A job that vanishes in mid-call comes back undefined.
    const finished = (await this.queue.getJobs(["completed", "failed"], 0, -1, true)).filter(Boolean);
    for (const { id = "", returnvalue, failedReason } of finished) {
      const job = this.pending.get(id);
      // A failed job stays pending, so once removed it is found missing and added again.
      if (!job || failedReason) continue;
      this.pending.delete(id);
      for (const game of checkedResult(job, returnvalue)) if (!signal.aborted) onGame(game);
    }
    await Promise.all(finished.map(({ id = "" }) => this.queue.remove(id)));
  }

  /** When no worker plays, finds out whether the bot itself is at fault, and else says what it waits for. */
  private async watchWorkers(signal: AbortSignal): Promise<void> {
    if (Date.now() - this.lastBusy < IDLE_NOTICE_MS) {
      this.isWaitingTold = false;
      return;
    }
    const { address, localBots, tell } = this.options;
    if (this.unchecked) {
      const games = this.pending.get(this.unchecked.jobId ?? "") ?? [];
      this.unchecked = undefined;
      const installed = await localBots();
      for (const game of games) await installed.play(game, signal);
    }
    if (!this.isWaitingTold) tell(`Waiting for a worker. Start one with: npm run worker -- ${address.label}`);
    this.isWaitingTold = true;
  }
}
