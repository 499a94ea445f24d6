import { randomUUID } from "node:crypto";
import { createWriteStream, openSync } from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { onExit } from "signal-exit";
import { explainWriteFault } from "./files.ts";
import { removeTree } from "./trees.ts";

/** A temporary name for `path`. It holds this process's id, by which a later run can tell that it was abandoned. */
export const partName = (path: string): string => `${path}.${process.pid}.${randomUUID()}.part`;
const PART_NAME = /\.(\d+)\.[0-9a-f-]{36}\.part$/;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Removes what killed runs left half written in these folders. */
export async function removeLeftovers(folders: readonly string[]): Promise<void> {
  // A folder may be missing, and a leftover may be another user's. Neither should stop a build.
  for (const folder of new Set(folders)) {
    for (const name of await readdir(folder).catch(() => [])) {
      const owner = PART_NAME.exec(name)?.[1];
      if (owner && !isRunning(Number(owner)))
        await rm(join(folder, name), { recursive: true }).catch(() => {});
    }
  }
}

/** Runs `work`, then removes `path`; also on Ctrl-C. `work` must create it synchronously, or it may appear too late. */
export async function withTemporary<T>(path: string, work: () => Promise<T>): Promise<T> {
  const remove = (): void => removeTree(path, 3);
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
