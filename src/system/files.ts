import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../game.ts";

/** The platform's limit for an upload. */
export const MAX_ZIP_BYTES = 64_000_000;
const MAX_NAME_LENGTH = 255;
const MAX_DEPTH = 20;

export const megabytes = (bytes: number): string => `${Number((bytes / 1e6).toFixed(1))} MB`;

export const posixRelative = (from: string, to: string): string => relative(from, to).replaceAll(sep, "/");

/** Whether a result of `posixRelative` leads out. On another drive it is absolute. */
export const isOutside = (path: string): boolean => /^\.\.(\/|$)/.test(path) || isAbsolute(path);

/** Whether a name from a zip stays inside its folder, on every system. */
export function isInnerPath(name: string): boolean {
  const parts = name.split("/");
  const isPlain = (part: string): boolean => !/^[. ]*$|[\\:\p{Cc}]/u.test(part);
  return name.length <= MAX_NAME_LENGTH && parts.length <= MAX_DEPTH && parts.every(isPlain);
}

const NO_PERMISSION =
  "there is no permission, or another program has it open. Close that, or use a folder of your own";
const DISK_FULL = "the disk is full. Free some space; each zip in submissions/ takes about 40 MB";
const IN_THE_WAY = "a file and a folder need the same name. Rename one of them";
const WRITE_FAULTS: Readonly<Record<string, string>> = {
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  EFBIG: DISK_FULL,
  EROFS: "the folder is read-only. Use one that you can write to",
  // Node's recursive mkdir reports this in place of the real cause.
  ENOENT: "its folder cannot be made. Use a disk that is there, is writable and has room",
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EBUSY: NO_PERMISSION,
  EEXIST: IN_THE_WAY,
  EISDIR: IN_THE_WAY,
  ENOTDIR: IN_THE_WAY,
  ENAMETOOLONG: "its name is too long. Shorten it",
};

export const isDiskFull = (error: unknown): boolean =>
  WRITE_FAULTS[(error as NodeJS.ErrnoException).code ?? ""] === DISK_FULL;

/** A failed write as the user should hear of it, if it is theirs to fix. */
export function explainWriteFault(error: unknown, path: string): unknown {
  const fault = WRITE_FAULTS[(error as NodeJS.ErrnoException).code ?? ""];
  return fault ? new InputError(`Cannot write ${path}: ${fault}.`) : error;
}

/** Any other failure of the system to do something with a file: it is closed to us, say, or its path is no good. */
export function explainFileFault(error: unknown): unknown {
  const { code = "", errno, path } = Object(error) as NodeJS.ErrnoException;
  if (path === undefined || errno === undefined) return error;
  const [, cause = code] = getSystemErrorMap().get(errno) ?? [];
  const fault = isDiskFull(error) ? DISK_FULL : `${cause}. Check its path, and that you can open it`;
  return new InputError(`Cannot use ${path}: ${fault}.`);
}

/** Runs `write`, and reports a full disk or a closed folder as the user's to fix. */
export function writing<Value>(path: string, write: () => Value): Value {
  try {
    return write();
  } catch (error) {
    throw explainWriteFault(error, path);
  }
}

export function writeFiles(folder: string, files: Readonly<Record<string, string | Uint8Array>>): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    writing(path, () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    });
  }
}

/** Takes any text, however long or odd, and a file that may not be looked at. */
export function look(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => look(path)?.isFile() === true;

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
