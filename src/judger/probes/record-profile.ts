/**
 * Runs in a bot's process, and writes its profile when it exits. A bot that waits for input exits when that is
 * closed. One that is still thinking, or hangs, has to be interrupted from another thread.
 */
import { existsSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector";
import { join } from "node:path";
import { isMainThread, Worker } from "node:worker_threads";

const SAMPLE_MICROSECONDS = 500;
const LOOK_EVERY_MS = 100;

const session = new Session();
if (isMainThread) {
  new Worker(__filename, { execArgv: [] }).unref();
  session.connect();
  session.post("Profiler.enable");
  session.post("Profiler.setSamplingInterval", { interval: SAMPLE_MICROSECONDS });
  session.post("Profiler.start");
  process.on("exit", () =>
    session.post("Profiler.stop", (_, { profile }) =>
      writeFileSync(join(__dirname, "profile.json"), JSON.stringify(profile)),
    ),
  );
} else {
  const watch = setInterval(() => {
    if (!existsSync(join(__dirname, "stop"))) return;
    clearInterval(watch);
    session.connectToMainThread();
    // While it exits already, the process must be left to finish.
    session.post("Runtime.evaluate", { expression: "process._exiting || process.exit()" });
  }, LOOK_EVERY_MS);
}
