/** Freezes a folder that holds a program as the platform takes it: a logic, or a sample bot. */
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "../game.ts";
import { FileList, type Selection } from "../project/file-list.ts";
import { tellWithheld } from "../project/private-files.ts";
import { entryIn, settingsOf } from "../project/project.ts";
import { isFile, megabytes } from "../system/files.ts";
import { type FoundFile, walk } from "../system/walk.ts";
import { CMAKE_CACHE, CMAKE_FILE, MAKEFILES } from "./cmake.ts";
import { type FrozenBot, freeze } from "./frozen.ts";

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
/** Installed packages, and what games leave behind. */
const LEFT_OUT = /(^|\/)(venv|node_modules|__pycache__|replays|results|submissions)$|\.log$/;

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
function isCompiled(folder: string, name: string): boolean {
  if (!name) return false;
  const isOfCMake = /^(CMakeCache\.txt|CMakeFiles|cmake_install\.cmake|Makefile)$/.test(name);
  if (isFile(join(folder, isOfCMake ? "" : name, CMAKE_CACHE))) return true;
  return (
    (/\.[od]$/.test(name) || PROGRAMS.includes(name.replace(/\.exe$/, ""))) && isFile(join(folder, name))
  );
}

/** Counts the files of `folder` as they are found, and throws once they are too many. */
function sizeGuard(folder: string): (file: FoundFile) => void {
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

/** A bot's folder as it goes to the server: without its private files, unless a package.json there lists them. */
export async function packFolder(
  folder: string,
  kind: FolderKind,
): Promise<{ bot: FrozenBot; list: FileList; selection: Selection }> {
  const skips = (name: string): boolean =>
    LEFT_OUT.test(name) || (kind === "make" && isCompiled(folder, name));
  // The entry goes in whatever a .gitignore says: CMake's usual one names Makefile.
  const entries = ENTRIES[kind].filter((name) => readdirSync(folder).includes(name) && !skips(name));
  const files = [...entries, ...(settingsOf(folder).files ?? [])];
  const list = new FileList({ folder, entry: join(folder, entries[0] ?? ENTRIES[kind][0]), files });
  const selection = list.select("", skips, { check: sizeGuard(folder) });
  const { zipFiles } = await import("../system/zip.ts");
  const zip = zipFiles(
    Object.fromEntries(selection.files.map(({ name, path }) => [name, readFileSync(path)])),
  );
  return { bot: freeze(basename(resolve(folder)), kind, zip), list, selection };
}

export async function freezeFolder(folder: string, kind: FolderKind): Promise<FrozenBot> {
  const { bot, selection } = await packFolder(folder, kind);
  tellWithheld(bot.name, selection.withheld);
  return bot;
}
