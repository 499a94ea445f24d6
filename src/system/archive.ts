import { readFileSync, statSync } from "node:fs";
import { crc32, inflateRawSync } from "node:zlib";
import AdmZip from "adm-zip";
import { InputError } from "../game.ts";
import { isInnerPath, MAX_ZIP_BYTES, megabytes, writeFiles } from "./files.ts";
import { DEFLATE } from "./zip.ts";

export { MAX_ZIP_BYTES };

/** Well over the limit for an upload, so that a bot beyond that can be played and told so. */
const MAX_READ_BYTES = 4 * MAX_ZIP_BYTES;
const MAX_UNZIPPED_BYTES = 512_000_000;
const MAX_FILES = 10_000;
const LARGE_BYTES = 2 ** 20;

/** Any bot's submission zip. No name in it leads out of the folder that it is unzipped to. */
export interface Archive {
  /** What to call it in a message. */
  readonly path: string;
  readonly bytes: Uint8Array;
  /** The files, without the folders. */
  readonly names: readonly string[];
  /** Names written with backslashes. They are read here as folders, which the server would not do. */
  readonly backslashed: readonly string[];
  has(name: string): boolean;
  read(name: string): Buffer;
}

/** Names are checked as they are decoded, before the library builds a tree from them. */
const checkedNames = {
  encode: (name: string): Buffer => Buffer.from(name),
  decode(bytes: Uint8Array): string {
    // Windows PowerShell writes backslashes, and tar writes "./".
    const name = new TextDecoder()
      .decode(bytes)
      .replaceAll("\\", "/")
      .replace(/^\.\/(?=.)/, "");
    if (name === "" || name === "./" || isInnerPath(name.replace(/\/$/, ""))) return name;
    throw new Error(`it holds a name that is unsafe or too long: ${JSON.stringify(name.slice(0, 80))}`);
  },
};

function attempt<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const cause = (error as Error).message.replace("ADM-ZIP: ", "");
    throw new InputError(`${path} cannot be unzipped: ${cause}. Make the zip again.`);
  }
}

function listFiles(bytes: Uint8Array): Map<string, AdmZip.IZipEntry> {
  const zip = new AdmZip(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
    decoder: checkedNames,
    noSort: true,
  });
  if (zip.getEntryCount() > MAX_FILES) throw new Error(`it holds over ${MAX_FILES} files`);
  const files = zip.getEntries().filter((entry) => !entry.isDirectory);
  // The library inflates no more than an entry declares.
  const total = files.reduce((sum, { header }) => sum + Math.max(header.size, header.compressedSize), 0);
  if (total > MAX_UNZIPPED_BYTES) throw new Error(`it unzips to over ${megabytes(MAX_UNZIPPED_BYTES)}`);
  return new Map(files.map((entry) => [entry.entryName, entry]));
}

/** The library's own way takes twice as long on an executable of 100 MB, as its checksum is JavaScript. */
function unzip(entry: AdmZip.IZipEntry): Buffer {
  const { method, size, crc, encrypted } = entry.header;
  if (method !== DEFLATE || encrypted || size < LARGE_BYTES) return entry.getData();
  const data = inflateRawSync(entry.getCompressedData(), { maxOutputLength: size, chunkSize: size + 1 });
  if (crc32(data) !== crc) throw new Error(`the checksum of ${entry.entryName} is wrong`);
  return data;
}

/** `path` is what to call the zip in a message. */
export function openArchive(bytes: Uint8Array, path: string): Archive {
  const files = attempt(path, () => listFiles(bytes));
  // An executable is slow to unzip, and is asked for more than once.
  const unzipped = new Map<string, Buffer>();
  return {
    path,
    bytes,
    names: [...files.keys()],
    backslashed: [...files.values()]
      .map(({ rawEntryName }) => String(rawEntryName))
      .filter((name) => name.includes("\\")),
    has: (name) => files.has(name),
    read: (name) =>
      attempt(path, () => {
        const entry = files.get(name);
        if (!entry) throw new Error(`it has no ${name}`);
        const data = unzipped.get(name) ?? unzip(entry);
        unzipped.set(name, data);
        return data;
      }),
  };
}

export function readArchive(path: string): Archive {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError(`There is no file ${path}.`);
  if (stats.size > MAX_READ_BYTES) {
    throw new InputError(`${path} is over ${megabytes(MAX_READ_BYTES)}, far more than a submission may be.`);
  }
  return openArchive(
    attempt(path, () => readFileSync(path)),
    path,
  );
}

/** Unzips as a careless server would: plain files, with no modes, times or links. */
export function extractArchive(archive: Archive, folder: string): void {
  for (const name of archive.names) writeFiles(folder, { [name]: archive.read(name) });
}
