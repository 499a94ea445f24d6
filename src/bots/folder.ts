/** Reads a folder that holds a program as the platform takes it: a logic, or a sample bot. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../game.ts";
import { entryIn } from "../project/project.ts";
import { isFile, megabytes } from "../system/files.ts";
import { type FoundFile, walk } from "../system/walk.ts";
import { CMAKE_CACHE, CMAKE_FILE, MAKEFILES } from "./cmake.ts";

const MAX_FOLDER_BYTES = 128_000_000;
const MAX_FILES = 10_000;
/** What a folder's program starts from, in the order of preference. Only a logic can be of the kind `node`. */
export const ENTRIES = {
  python: ["main.py"],
  make: [...MAKEFILES, CMAKE_FILE],
  node: ["main.mjs", "main.js"],
};
/** Where a logic's makefile may leave its program. */
export const PROGRAMS = ["main", "output/main", "bin/main", "build/main", "logic"];

export type FolderKind = keyof typeof ENTRIES;

export const kindIn = (folder: string): FolderKind | undefined =>
  (Object.keys(ENTRIES) as FolderKind[]).find((kind) =>
    ENTRIES[kind].some((name) => isFile(join(folder, name))),
  );

/** Of a folder that the platform would run as it is, such as a game's sample bot. */
export function botKindIn(folder: string): FolderKind | undefined {
  const kind = entryIn(folder) ? undefined : kindIn(folder);
  return kind === "node" ? undefined : kind;
}

/** What an earlier build left may be old, or for another system. */
export function isCompiled(folder: string, name: string): boolean {
  if (!name) return false;
  const isOfCMake = /^(CMakeCache\.txt|CMakeFiles|cmake_install\.cmake|Makefile)$/.test(name);
  if (isFile(join(folder, isOfCMake ? "" : name, CMAKE_CACHE))) return true;
  return (
    (/\.[od]$/.test(name) || PROGRAMS.includes(name.replace(/\.exe$/, ""))) && isFile(join(folder, name))
  );
}

/** Counts the files of `folder` as they are found, and throws once they are too many. */
export function sizeGuard(folder: string): (file: FoundFile) => void {
  let [count, size] = [0, 0];
  return ({ bytes }) => {
    size += bytes;
    if (++count <= MAX_FILES && size <= MAX_FOLDER_BYTES) return;
    throw new InputError(
      `${folder} has over ${MAX_FILES} files or ${megabytes(MAX_FOLDER_BYTES)}, too much to copy. ` +
        "Move out what it does not need, or give its .py file or its command line.",
    );
  };
}

/** The files of a folder by their names, but for those that it `skips` and those of an earlier build. */
export function readFolder(
  folder: string,
  kind: FolderKind,
  skips: (name: string) => boolean,
): Record<string, Buffer> {
  const files: Record<string, Buffer> = {};
  const check = sizeGuard(folder);
  for (const file of walk(
    folder,
    "",
    (name) => skips(name) || (kind === "make" && isCompiled(folder, name)),
  )) {
    check(file);
    files[file.name] = readFileSync(file.path);
  }
  return files;
}
