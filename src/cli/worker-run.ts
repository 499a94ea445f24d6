import { checkGuarded, isLoopback } from "../arena/queue/address.ts";
import { loadGame } from "./games.ts";
import { interruption } from "./interruption.ts";
import { loadQueue, takeAddress } from "./queue.ts";
import type { WorkerFlags } from "./worker.ts";

export async function runWorker(url: string, { concurrency, trustNetwork }: WorkerFlags): Promise<void> {
  const address = takeAddress(url);
  if (!trustNetwork) checkGuarded(address);
  const { ArenaWorker, checkLocked, connect } = await loadQueue();
  if (!trustNetwork && !isLoopback(address)) await checkLocked(address);

  const tell = console.error;
  const redis = await connect(address, tell);
  tell(`Ready to play ${concurrency} at a time for ${address.label}. Ctrl-C leaves.`);
  try {
    await new ArenaWorker({ redis, concurrency, loadGame, tell, signal: interruption() }).work();
  } finally {
    redis.disconnect();
  }
}
