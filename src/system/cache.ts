import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { crc32 } from "node:zlib";
import envPaths from "env-paths";
import { writeWhole } from "./atomic.ts";

const CHECKSUM_BYTES = 4;
const FORMAT = "v1";

export const cacheFolder = (): string =>
  resolve(process.env.MIRACLE_CACHE || envPaths("create-miracle-bot", { suffix: "" }).cache);

export const entriesFolder = (): string => join(cacheFolder(), FORMAT);

async function readChecked(file: string): Promise<Buffer | undefined> {
  try {
    const stored = await readFile(file);
    const bytes = stored.subarray(CHECKSUM_BYTES);
    return bytes.length > 0 && crc32(bytes) === stored.readUInt32BE() ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** Bytes that are slow to make, kept for all of a user's projects. A damaged entry is made again. */
export async function cached(name: string, make: () => Promise<Buffer>): Promise<Buffer> {
  const file = join(entriesFolder(), name);
  const kept = await readChecked(file);
  if (kept) return kept;

  const bytes = await make();
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(crc32(bytes));
  await writeWhole(file, [checksum, bytes]).catch((error: Error) =>
    console.error(
      `warning: ${error.message} Builds stay slow until then; MIRACLE_CACHE names another cache folder.`,
    ),
  );
  return bytes;
}
