import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { onExit } from "signal-exit";
import { explainWriteFault } from "./files.ts";

/** Runs `work`, then removes `path`; also on Ctrl-C. */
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

/**
 * Writes a file so that it appears whole or not at all. write-file-atomic is no use here: it wants one buffer,
 * and it renames a file that a full disk has cut short.
 */
export async function writeWhole(path: string, parts: readonly Uint8Array[], mode = 0o644): Promise<void> {
  const temporary = `${path}.${randomUUID()}.part`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await withTemporary(temporary, async () => {
      await writeFile(temporary, parts, { mode });
      await rename(temporary, path);
    });
  } catch (error) {
    throw explainWriteFault(error, path);
  }
}
