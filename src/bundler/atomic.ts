import { randomUUID } from "node:crypto";
import { createWriteStream, openSync, rmSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { onExit } from "signal-exit";
import { explainWriteFault } from "./files.ts";

export const partName = (path: string): string => `${path}.${randomUUID()}.part`;

/** Runs `work`, then removes `path`; also on Ctrl-C. `work` must create it synchronously, or it may appear too late. */
export async function withTemporary<T>(path: string, work: () => Promise<T>): Promise<T> {
  const remove = (): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  const forget = onExit(remove);
  try {
    return await work();
  } finally {
    forget();
    remove();
  }
}

/** Writes a file so that it appears whole or not at all. write-file-atomic would rename one that a full disk cut short. */
export async function writeWhole(path: string, parts: readonly Uint8Array[], mode = 0o644): Promise<void> {
  const temporary = partName(path);
  try {
    await mkdir(dirname(path), { recursive: true });
    await withTemporary(temporary, async () => {
      await pipeline(parts, createWriteStream(temporary, { fd: openSync(temporary, "w", mode) }));
      await rename(temporary, path);
    });
  } catch (error) {
    throw explainWriteFault(error, path);
  }
}
