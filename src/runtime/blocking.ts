import { readSync, writeSync } from "node:fs";

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** Repeats a call that a non-blocking pipe turns down. Returns 0 once the other end has gone. */
function transfer(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      // Windows reports a closed pipe as the error EOF.
      if (["EOF", "EPIPE", "ECONNRESET"].includes(codeOf(error) ?? "")) return 0;
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Waits for input, and puts what has come into `bytes`. Returns how many came: 0 at the end of input. */
export function readSome(descriptor: number, bytes: Uint8Array): number {
  return transfer(() => readSync(descriptor, bytes));
}

/** Waits for exactly `length` bytes. Returns undefined if the input ends first. */
export function readExactly(descriptor: number, length: number): Buffer | undefined {
  const bytes = Buffer.allocUnsafe(length);
  for (let done = 0; done < length; ) {
    const count = transfer(() => readSync(descriptor, bytes, done, length - done, null));
    if (count === 0) return undefined;
    done += count;
  }
  return bytes;
}

/** Returns false if nobody reads any more. */
export function writeAll(descriptor: number, bytes: Uint8Array): boolean {
  for (let done = 0; done < bytes.length; ) {
    const count = transfer(() => writeSync(descriptor, bytes, done));
    if (count === 0) return false;
    done += count;
  }
  return true;
}
