/** Everything that needs bullmq and ioredis, which only those who use a queue install. */
export { checkLocked, connect } from "./connection.ts";
export { QueueRunner } from "./queue-runner.ts";
export { ArenaWorker } from "./worker.ts";
