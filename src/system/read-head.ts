import { closeSync, fstatSync, openSync, readSync } from "node:fs";

/** The start of a file, however large it is. */
export function readHead(file: string, maxBytes = 4096): Buffer {
  const descriptor = openSync(file, "r");
  try {
    const head = Buffer.alloc(Math.min(fstatSync(descriptor).size, maxBytes));
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}
