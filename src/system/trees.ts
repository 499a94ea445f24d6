/**
 * Copies and removes files and folders. Node's own `cpSync` and `rmSync` will not do: on Windows, in many releases of
 * Node 22 and 24, they crash or do nothing if a path has Chinese in it, as a user's temporary folder often has.
 */
import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";

/** What Windows says while a program that was just killed, or a virus scanner, still has a file open. */
const BUSY_CODES = ["EBUSY", "EPERM", "ENOTEMPTY"];
const RETRY_MS = 100;

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? "";

function unlessGone(remove: () => void): void {
  try {
    remove();
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
}

/** The file need not be there. */
export const removeFile = (path: string): void => unlessGone(() => unlinkSync(path));

/** The path is bytes, since a bot may give a file a name that is not UTF-8. */
function removeEntry(path: Buffer): void {
  unlessGone(() => {
    if (!lstatSync(path).isDirectory()) return unlinkSync(path);
    for (const name of readdirSync(path, "buffer"))
      removeEntry(Buffer.concat([path, Buffer.from(sep), name]));
    rmdirSync(path);
  });
}

/** Removes a file, or a folder with all in it, if it is there. It follows no link. */
export function removeTree(path: string, retries = 0): void {
  for (let tries = 1; ; tries++) {
    try {
      removeEntry(Buffer.from(path));
      return;
    } catch (error) {
      if (tries > retries || !BUSY_CODES.includes(codeOf(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, tries * RETRY_MS);
    }
  }
}

/** Makes the copy's folder too. It follows a link at `from`, and replaces one at `to`. */
export function copyFile(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  removeFile(to);
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
}

/** Copies a file, or a folder with all in it but the path `except`. A link stays a link. */
export function copyTree(from: string, to: string, except?: string): void {
  if (from === except) return;
  const stats = lstatSync(from);
  if (stats.isDirectory()) {
    mkdirSync(to, { recursive: true });
    for (const name of readdirSync(from)) copyTree(join(from, name), join(to, name), except);
  } else if (stats.isSymbolicLink()) {
    removeFile(to);
    // The only kind of link that Windows lets every user make.
    symlinkSync(readlinkSync(from), to, "junction");
  } else if (stats.isFile()) {
    copyFile(from, to);
  }
}
