import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { hasRedis, startRedis, type TestRedis } from "../test/support/redis.ts";
import { arena, cpuOf, MIRACLE, TEMPLATE } from "./arena-runs.ts";
import { type Benchmark, compare, report } from "./benchmark.ts";

const RATE_GAMES = 60;
const COST_GAMES = 2000;

async function startWorker({ url }: TestRedis): Promise<ChildProcess> {
  const worker = spawn(process.execPath, [MIRACLE, "worker", url, "--concurrency", "1"]);
  await once(worker.stderr, "data");
  return worker;
}

const cpuSoFar = (pid?: number): number => cpuOf(readFileSync(`/proc/${pid}/stat`, "utf8")).ownCpu;

async function measure(redis: TestRedis): Promise<void> {
  const match = [TEMPLATE, TEMPLATE, "--think-ms", "10", "--games", `${RATE_GAMES}`];
  const local = await arena(...match, "--concurrency", "2");
  const idle = cpuSoFar(redis.pid);
  const queued = await arena(...match, "--queue", redis.url);
  compare({
    what: "two one-core workers at 10 ms a turn",
    unit: "games a minute",
    ours: (60 * RATE_GAMES) / queued.seconds,
    peer: "a local run on two cores",
    theirs: (60 * RATE_GAMES) / local.seconds,
    better: "higher",
    goal: 0.9,
  });
  const before = cpuSoFar(redis.pid);
  report(
    "Redis in that run, polling included",
    (1000 * (before - idle)) / queued.seconds,
    "ms of CPU a second",
  );

  // These games cost next to nothing, so the queue's own work is what is left.
  const { ownCpu } = await arena("pass", "pass", "--games", `${COST_GAMES}`, "--queue", redis.url);
  report("a game costs Redis", (1000 * (cpuSoFar(redis.pid) - before)) / COST_GAMES, "ms of CPU");
  report("a game costs the arena's process", (1000 * ownCpu) / COST_GAMES, "ms of CPU");
}

const benchmark: Benchmark = async () => {
  if (!hasRedis) return console.log("  skipped, needs redis-server");
  const redis = await startRedis();
  const workers = await Promise.all([startWorker(redis), startWorker(redis)]);
  try {
    await measure(redis);
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all(workers.map((worker) => once(worker, "close")));
    await redis.stop();
  }
};

export default benchmark;
