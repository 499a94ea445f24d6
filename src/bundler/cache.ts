import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { crc32 } from "node:zlib";
import envPaths from "env-paths";
import { writeWhole } from "./atomic.ts";

const CHECKSUM_BYTES = 4;
const FORMAT = "v1";

export const cacheFolder = (): string =>
  resolve(process.env.MIRACLE_CACHE || envPaths("create-miracle-bot", { suffix: "" }).cache);

export interface Checked {
  readonly bytes: Buffer;
  readonly crc: number;
}

async function readChecked(file: string): Promise<Checked | undefined> {
  const stored = await readFile(file).catch(() => undefined);
  if (!stored || stored.length <= CHECKSUM_BYTES) return undefined;
  const bytes = stored.subarray(CHECKSUM_BYTES);
  const crc = stored.readUInt32BE();
  return crc32(bytes) === crc ? { bytes, crc } : undefined;
}

/** Bytes that are slow to make, kept for all of a user's projects. A damaged entry is made again. */
export async function cached(name: string, make: () => Promise<Buffer>): Promise<Checked> {
  const file = join(cacheFolder(), FORMAT, name);
  const kept = await readChecked(file);
  if (kept) return kept;

  const bytes = await make();
  const crc = crc32(bytes);
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(crc);
  await writeWhole(file, [checksum, bytes]).catch((error: Error) =>
    console.error(
      `warning: ${error.message} Builds stay slow until then; MIRACLE_CACHE names another cache folder.`,
    ),
  );
  return { bytes, crc };
}
