import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { InputError } from "../game.ts";

const MAX_UNPACKED_BYTES = 512 * 2 ** 20;
const MAX_ENTRIES = 10_000;
const FIXED_TIME = new Date(2000, 0, 1);

/** File contents by their path, with `/` between folders. */
export type Files = Record<string, Uint8Array>;

/** Equal files give equal bytes. */
export function packFiles(files: Files): Uint8Array {
  return zipSync(files, { level: 0, mtime: FIXED_TIME });
}

function checkedName(name: string, source: string): string {
  // Older Windows tools write backslashes.
  const parts = name.split(/[/\\]/);
  if (parts[0] === "" || parts.some((part) => part === ".." || /[:\0]/.test(part))) {
    throw new InputError(`${source} holds ${JSON.stringify(name)}, which would land outside its folder.`);
  }
  return parts.filter((part) => part !== ".").join("/");
}

/** The wanted files of a zip. A damaged, oversized or unsafe one gets an InputError that names `source`. */
export function readZip(
  zip: Uint8Array,
  source: string,
  wanted: (name: string) => boolean = () => true,
): Files {
  let entries = 0;
  let bytes = 0;
  const filter = ({ name, originalSize, size }: UnzipFileInfo): boolean => {
    bytes += Math.max(originalSize, size);
    if (++entries > MAX_ENTRIES || bytes > MAX_UNPACKED_BYTES) {
      throw new InputError(`${source} is too large: the limits are 10,000 files and 512 MB unpacked.`);
    }
    const path = checkedName(name, source);
    return !path.endsWith("/") && wanted(path);
  };
  try {
    const files = Object.entries(unzipSync(zip, { filter }));
    return Object.fromEntries(files.map(([name, content]) => [checkedName(name, source), content]));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${source} is not a zip, or is damaged (${(error as Error).message}).`);
  }
}

/** Writes plain files, with no modes, times or links, as the server's unzip does. */
export function writeFiles(files: Files, folder: string): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}
