import { Writable } from "node:stream";
import { inspect } from "node:util";
import { writeAll } from "./blocking.ts";

const STDERR = 2;
/** The platform blocks a bot after 64 KB. Prints stop earlier than errors, so that a late throw is still seen. */
const PRINT_LIMIT = 52_000;
const ERROR_LIMIT = 62_000;
const ERROR_LENGTH = 2_000;
const CUT_NOTICE = "\n[The log is full: the platform allows 64 KB a game. Only errors follow.]\n";

interface Log {
  size(): number;
  print(bytes: Uint8Array): void;
  error(bytes: Uint8Array): void;
  close(): void;
  reopen(): void;
}

/** A bundle can hold two copies of this file, the bundler's and the project's, which must share one count. */
const LOG = Symbol.for("miracle-kit.log");
const shared = globalThis as { [LOG]?: Log };

function createLog(): Log {
  const log = { written: 0, isFull: false, isClosed: false };
  const append = (bytes: Uint8Array, limit: number): boolean => {
    if (log.isClosed) return true;
    const part = bytes.subarray(0, Math.max(0, limit - log.written));
    log.written += part.length;
    writeAll(STDERR, part);
    return part.length === bytes.length;
  };
  return {
    size: () => log.written,
    print(bytes) {
      if (log.isFull || append(bytes, PRINT_LIMIT)) return;
      log.isFull = true;
      append(Buffer.from(CUT_NOTICE), ERROR_LIMIT);
    },
    error: (bytes) => void append(bytes, ERROR_LIMIT),
    close() {
      log.isClosed = true;
    },
    reopen: () => void Object.assign(log, { written: 0, isFull: false, isClosed: false }),
  };
}

/** Sends all that is printed, on either stream, to a capped standard error. */
export function guardOutput(): void {
  if (shared[LOG]) return;
  const log = createLog();
  shared[LOG] = log;
  const stream = new Writable();
  // Writable's own write() queues a callback for each call, and a blocking bot never gets to run them.
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    log.print(typeof chunk === "string" ? Buffer.from(chunk) : chunk);
    const done = rest.at(-1);
    if (typeof done === "function") done();
    return true;
  };
  Object.assign(stream, { fd: STDERR });
  for (const name of ["stdout", "stderr"]) {
    Object.defineProperty(process, name, { value: stream, configurable: true });
  }
  // The console keeps the streams that it first printed to.
  Object.assign(console, { _stdout: stream, _stderr: stream });
}

/** What was thrown, with its stack, short enough for the log. */
export function describeError(error: unknown): string {
  return inspect(error).slice(0, ERROR_LENGTH);
}

/** How many bytes the log has taken so far. */
export const logSize = (): number => shared[LOG]?.size() ?? 0;

/** Drops all that is logged from now on. */
export const closeLog = (): void => shared[LOG]?.close();

/** Starts an empty log, for another game. */
export const reopenLog = (): void => shared[LOG]?.reopen();

export function logError(text: string): void {
  const log = shared[LOG];
  if (log) log.error(Buffer.from(`${text}\n`));
  else console.error(text);
}
