/** The two ends of a queue. They load bullmq and ioredis late, since only those who use a queue install them. */
import { InputError } from "../../game.ts";
import type { Script } from "../../system/script-thread.ts";
import type { Runner } from "../play/jobs.ts";
import { type Address, checkGuarded, forgetPassword, isLoopback, parseAddress } from "./address.ts";
import type { JobQueue } from "./job-queue.ts";
import type { QueueOptions } from "./queue-runner.ts";
import type { WorkerOptions } from "./worker.ts";

/** Reads a queue's address, and keeps its password from the bots and from the list of processes. */
function takeAddress(url: string): Address {
  const address = parseAddress(url, process.env);
  forgetPassword(address, process.env);
  process.title = "arena";
  return address;
}

function explainMissing(error: NodeJS.ErrnoException): never {
  if (error.code !== "MODULE_NOT_FOUND") throw error;
  throw new InputError("The queue needs two more packages. Run: npm install --save-dev bullmq ioredis");
}

export async function openQueueRunner(url: string, options: Omit<QueueOptions, "address">): Promise<Runner> {
  const address = takeAddress(url);
  const { openPairQueue } = await import("./queue-runner.ts").catch(explainMissing);
  return openPairQueue({ ...options, address });
}

/** For calls to a script, as script-jobs.ts packs them. */
export async function openScriptQueue(
  url: string,
  script: Script,
  tell: (line: string) => void,
): Promise<JobQueue<string>> {
  const address = takeAddress(url);
  const { JobQueue } = await import("./job-queue.ts").catch(explainMissing);
  return JobQueue.open({ address, tell, posting: { manifest: script } });
}

/** Plays for the queue at `url` until the signal fires. */
export async function runWorker(
  url: string,
  { trustNetwork, ...options }: Omit<WorkerOptions, "redis"> & { readonly trustNetwork?: boolean },
): Promise<void> {
  const address = takeAddress(url);
  if (!trustNetwork) checkGuarded(address);
  const { ArenaWorker } = await import("./worker.ts").catch(explainMissing);
  const { checkLocked, connect } = await import("./connection.ts");
  if (!trustNetwork && !isLoopback(address)) await checkLocked(address);

  const redis = await connect(address, options.tell);
  options.tell(`Ready to play ${options.concurrency} at a time for ${address.label}. Ctrl-C leaves.`);
  try {
    await new ArenaWorker({ ...options, redis }).work();
  } finally {
    redis.disconnect();
  }
}
