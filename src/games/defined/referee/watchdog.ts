/**
 * A loop without end in the user's rules would freeze a command for good, Ctrl-C included. So a second thread notices
 * when the event loop stands still, and breaks in through the inspector, as a debugger does.
 */
import { closeSync, writeSync } from "node:fs";
import { isMainThread, Worker } from "node:worker_threads";

const TICK_MS = 500;
const STALL_SECONDS = 8;
const PROBE = "miracle-kit.probe";
const STDERR = 2;
const WRONG_CALL = 2;

/** It counts ticks and not time, so that Ctrl-Z or a laptop's sleep is no stall. */
const THREAD = `
const { workerData: beats } = require("node:worker_threads");
let [last, ticks] = [0, 0];
setInterval(() => {
  const beat = Atomics.load(beats, 0);
  [last, ticks] = [beat, beat === last ? ticks + 1 : 0];
  if (ticks < 2) return;
  const session = new (require("node:inspector").Session)();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: 'globalThis[Symbol.for("${PROBE}")]()' });
  session.disconnect();
}, ${TICK_MS});`;

export interface Watched {
  /** A number that changes with each call of the user's code. */
  callCount(): number;
  /** The line of the user's that a stack stands in. */
  locate(error: Error): string | undefined;
}

const watched = new Set<Watched>();
let stall = { progress: "", ticks: 0 };

/** Runs on top of whatever the main thread is doing. */
function probe(beat: number): void {
  const all = [...watched];
  const progress = [beat, ...all.map((each) => each.callCount())].join();
  stall = { progress, ticks: progress === stall.progress ? stall.ticks + 1 : 0 };
  if (stall.ticks * TICK_MS < STALL_SECONDS * 1000) return;
  const place = all.at(-1)?.locate(new Error());
  if (!place) return;
  const cause = `The rules have not returned for ${STALL_SECONDS} s, and are at ${place}.`;
  writeSync(STDERR, `\nerror: ${cause} Look for a loop without end there.\n`);
  // Or Node would add that it waits for a debugger.
  process.once("exit", () => closeSync(STDERR));
  process.exit(WRONG_CALL);
}

/** From now on, a call that never returns ends the command with an error that names its line. */
export function watchRules(rules: Watched): void {
  watched.add(rules);
  if (watched.size > 1 || !isMainThread) return;
  const beats = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  Object.assign(globalThis, { [Symbol.for(PROBE)]: () => probe(beats[0]) });
  setInterval(() => Atomics.add(beats, 0, 1), TICK_MS / 2).unref();
  new Worker(THREAD, { eval: true, workerData: beats, execArgv: [] }).on("error", () => {}).unref();
}
