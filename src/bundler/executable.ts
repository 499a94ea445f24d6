import { appendFileSync, closeSync, lstatSync, openSync, readSync, renameSync, truncateSync } from "node:fs";
import { crc32 } from "node:zlib";
import { partName, withTemporary, writeWhole } from "./atomic.ts";
import { type Deflated, inflate } from "./zip.ts";

export const EXECUTABLE_MODE = 0o755;
const BLOCK_BYTES = 2 ** 18;

function startsWith(path: string, { size, crc }: Deflated): boolean {
  const file = openSync(path, "r");
  const block = Buffer.allocUnsafe(BLOCK_BYTES);
  let [done, found] = [0, 0];
  while (done < size) {
    const count = readSync(file, block, 0, Math.min(BLOCK_BYTES, size - done), done);
    if (count === 0) break;
    found = crc32(block.subarray(0, count), found);
    done += count;
  }
  closeSync(file);
  return done === size && found === crc;
}

/** The file is moved aside meanwhile, so that nobody runs it half done and no other build touches it. */
function replaceTail(path: string, launcher: Deflated, tail: Uint8Array): Promise<boolean> {
  const aside = partName(path);
  return withTemporary(aside, async () => {
    renameSync(path, aside);
    const stats = lstatSync(aside);
    if (!stats.isFile() || stats.nlink > 1 || !startsWith(aside, launcher)) return false;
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
}
