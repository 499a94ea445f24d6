/**
 * What Redis holds beside BullMQ's queues: the list of runs, and each run's bots. A run has a queue of its
 * own, so that a worker can decline one and serve another. Its entry expires unless its arena renews it.
 */

import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import * as v from "valibot";
import type { ResolvedBots } from "../../bots/frozen.ts";
import { type FrozenBot, freeze } from "../../bots/frozen.ts";
import { InputError } from "../../game.ts";
import { readKitPackage } from "../../system/kit.ts";
import { kitHash, shortHash } from "../storage/hashes.ts";

export const PREFIX = "miracle-queue";
const RUNS = `${PREFIX}:runs`;
const LIFE_MS = 30_000;

/** Two kits with one version number can still have different rules. */
const kitName = (): string => `${readKitPackage().version}+${kitHash()}`;

const botsKey = (run: string): string => `${PREFIX}:cast:${run}`;
const declinesKey = (run: string): string => `${PREFIX}:declines:${run}`;

const program = {
  name: v.string(),
  kind: v.picklist(["built-in", "node", "python", "make", "command"]),
  hash: v.string(),
};
const BotsSchema = v.object({
  game: v.string(),
  definition: v.optional(v.object({ code: v.string(), sourceMap: v.string() })),
  data: v.optional(v.string()),
  logic: v.optional(v.looseObject({ ...program, config: v.optional(v.record(v.string(), v.unknown())) })),
  bots: v.array(v.looseObject(program)),
  variables: v.array(v.string()),
});
const ScriptSchema = v.object({ code: v.string(), data: v.optional(v.string()) });
/** What a run plays: bots against each other, or calls to a script. */
const ManifestSchema = v.union([BotsSchema, ScriptSchema]);
export type BotsManifest = v.InferOutput<typeof BotsSchema>;
type Manifest = v.InferOutput<typeof ManifestSchema>;

/** A manifest, and the contents of its programs by their hash. */
export interface Posting {
  readonly manifest: Manifest;
  readonly contents?: Readonly<Record<string, Buffer>>;
}

export function postingOfBots({ game, data, logic, bots }: ResolvedBots, variables: string[]): Posting {
  const entryOf = ({ content: _, ...entry }: FrozenBot): BotsManifest["bots"][number] => entry;
  const manifest = {
    game: game.name,
    definition: game.definition && { code: game.definition.code, sourceMap: game.definition.sourceMap },
    data,
    logic: logic && entryOf(logic),
    bots: bots.map(entryOf),
    variables,
  };
  const programs = logic ? [...bots, logic] : bots;
  return {
    manifest,
    contents: Object.fromEntries(programs.map(({ hash, content }) => [hash, Buffer.from(content)])),
  };
}

/** A worker's word that it will not play a run. */
export interface Decline {
  readonly worker: string;
  readonly reason: string;
  /** The job that it failed at, if it got that far. */
  readonly jobId?: string;
}

export const newRunId = (): string => `${shortHash(hostname())}-${process.pid}-${randomUUID()}`;

/** Whether a run's arena was on this machine and has died, so that nobody need wait for the run to expire. */
export function isAbandoned(run: string): boolean {
  const [host, pid] = run.split("-");
  if (host !== shortHash(hostname())) return false;
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

export class RunStore {
  private readonly redis: Redis;

  constructor(redis: Redis) {
    this.redis = redis;
  }

  openQueue<Data>(run: string): Queue<Data, unknown> {
    // Nobody reads the events, and each holds a copy of a result.
    const options = { connection: this.redis, prefix: PREFIX, streams: { events: { maxLen: 1 } } };
    // A lost connection is reported once, by the client.
    return new Queue<Data, unknown>(run, options).on("error", () => {});
  }

  /** Keeps a run in Redis, and puts it there if it is new or Redis has lost it. */
  async renew(run: string, { manifest, contents }: Posting): Promise<void> {
    if (await this.redis.pexpire(botsKey(run), LIFE_MS)) return;
    await this.redis
      .multi()
      .hset(botsKey(run), { ...contents, kit: kitName(), manifest: JSON.stringify(manifest) })
      .pexpire(botsKey(run), LIFE_MS)
      .zadd(RUNS, "NX", Date.now(), run)
      .exec();
  }

  /** Throws unless Redis takes scripts and writes, as BullMQ needs. */
  async checkWritable(): Promise<void> {
    await this.redis.eval("redis.call('set', KEYS[1], ''); redis.call('del', KEYS[1])", 1, `${PREFIX}:check`);
  }

  async isLive(run: string): Promise<boolean> {
    return (await this.redis.exists(botsKey(run))) > 0;
  }

  /** The live runs, oldest first. Clears away those whose arena has died. */
  async liveRuns(): Promise<string[]> {
    const live: string[] = [];
    for (const run of await this.redis.zrange(RUNS, "0", "-1")) {
      if (await this.isLive(run)) live.push(run);
      else await this.remove(run);
    }
    return live;
  }

  async remove(run: string): Promise<void> {
    await this.redis.del(botsKey(run), declinesKey(run));
    const queue = this.openQueue(run);
    try {
      await queue.obliterate({ force: true });
    } catch (error) {
      // An arena and its workers all clear up, and BullMQ objects when another has got there first.
      if (!/non-paused/.test((error as Error).message)) throw error;
    }
    await queue.close();
    await this.redis.zrem(RUNS, run);
  }

  /** Undefined if the run has gone. */
  async manifest(run: string): Promise<Manifest | undefined> {
    const [kit, text] = await this.redis.hmget(botsKey(run), "kit", "manifest");
    if (kit === null) return undefined;
    if (kit !== kitName()) {
      throw new InputError(
        `The run is from kit ${kit}, and this worker is ${kitName()}, whose rules may differ. Use one kit on all machines.`,
      );
    }
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), ManifestSchema), text);
    if (!parsed.success) throw new InputError("The run's description in Redis is damaged. Start it again.");
    return parsed.output;
  }

  /** Undefined if the run has gone. */
  async download(run: string, entry: BotsManifest["bots"][number]): Promise<FrozenBot | undefined> {
    const { name, kind, hash } = entry;
    const content = await this.redis.hgetBuffer(botsKey(run), hash);
    if (!content) return undefined;
    if (freeze(name, kind, content).hash !== hash)
      throw new InputError(`${name} is damaged in Redis. Start the run again.`);
    return { ...entry, content };
  }

  async decline(run: string, decline: Decline): Promise<void> {
    const key = declinesKey(run);
    await this.redis.multi().rpush(key, JSON.stringify(decline)).pexpire(key, LIFE_MS).exec();
  }

  async takeDecline(run: string): Promise<Decline | undefined> {
    const text = await this.redis.lpop(declinesKey(run));
    return text ? JSON.parse(text) : undefined;
  }
}
