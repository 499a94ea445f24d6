import type { Command } from "commander";
import { PASSWORD_VARIABLE } from "../arena/play/defaults.ts";
import { concurrencyOption } from "./flags/play-flags.ts";

interface WorkerFlags {
  readonly concurrency: number;
  readonly trustNetwork?: boolean;
}

export function addWorker(program: Command): void {
  program
    .command("worker")
    .description("play the games of an arena, a tuning run or a training that was started with --queue")
    .argument("<URL>", `the Redis, as redis://host:port; a password goes in ${PASSWORD_VARIABLE}`)
    .addOption(concurrencyOption())
    .option("--trust-network", "use a Redis on another machine even though it has no password")
    .action(async (url: string, flags: WorkerFlags) => {
      const { runWorker } = await import("../arena/queue/index.ts");
      const { interruption } = await import("./progress.ts");
      await runWorker(url, { ...flags, tell: console.error, signal: interruption() });
    });
}
