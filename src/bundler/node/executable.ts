import { appendFileSync, lstatSync, renameSync, truncateSync } from "node:fs";
import { utimes } from "node:fs/promises";
import { partName, withTemporary, writeWhole } from "../../system/atomic.ts";
import { type Deflated, inflate } from "../../system/zip.ts";

export const EXECUTABLE_MODE = 0o755;

/**
 * An executable's time of change is set from its launcher's checksum. Any other write resets it, so it tells an
 * intact launcher without reading 100 MB. It is in the past, and in even seconds, which every disk can keep.
 */
const stampOf = ({ crc }: Deflated): Date => new Date(Date.UTC(2000, 0) + (crc % 2 ** 28) * 2000);

/** The file is moved aside meanwhile, so that nobody runs it half done and no other build touches it. */
function replaceTail(path: string, launcher: Deflated, tail: Uint8Array): Promise<boolean> {
  const aside = partName(path);
  return withTemporary(aside, async () => {
    renameSync(path, aside);
    const stats = lstatSync(aside);
    const isIntact = stats.isFile() && stats.mtimeMs === stampOf(launcher).getTime();
    if (!isIntact || stats.nlink > 1) return false;
    truncateSync(aside, launcher.size);
    appendFileSync(aside, tail);
    renameSync(aside, path);
    return true;
  });
}

/** Writes the executable. Where the last build's is still there, its 100 MB of launcher are kept. */
export async function writeExecutable(path: string, launcher: Deflated, tail: Uint8Array): Promise<void> {
  // It may be missing or running. Any other fault comes up again below, and is reported there.
  const isReplaced = await replaceTail(path, launcher, tail).catch(() => false);
  if (!isReplaced) await writeWhole(path, [inflate(launcher), tail], EXECUTABLE_MODE);
  // Without the stamp, the next build only takes longer.
  await utimes(path, new Date(), stampOf(launcher)).catch(() => {});
}
