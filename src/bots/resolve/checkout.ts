/** Writes the files of a commit to a folder, as the working tree would have them. */
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../game.ts";
import { isFile, readHead } from "../../system/files.ts";
import { type Commit, git, shortCommit } from "../../system/git.ts";
import { scratchFolder } from "../../system/processes.ts";
import { copyFile } from "../../system/trees.ts";

/** These would make git write to the repository, or leave files out, when it fills an index. */
const PLAIN_INDEX = ["core.splitIndex", "core.sparseCheckout", "core.fsmonitor"].flatMap((setting) => [
  "-c",
  `${setting}=false`,
]);
const SUBMODULE_MODE = "160000";
const LFS_POINTER = "version https://git-lfs.";

/** A file or a submodule that the commit names, but this machine does not have. */
export interface Gap {
  /** Where it would be in the copy. */
  readonly path: string;
  /** It follows the path. */
  readonly cause: string;
}

interface Entry {
  readonly mode: string;
  readonly id: string;
  readonly name: string;
}

type Run = (args: readonly string[], input?: string) => string | Error;

function listEntries(run: Run, hash: string): Entry[] {
  const read = run(["read-tree", hash]);
  const listing = read instanceof Error ? read : run(["ls-files", "--stage", "-z"]);
  if (listing instanceof Error) {
    throw new InputError(`git cannot give the files of commit ${shortCommit(hash)}: ${listing.message}`);
  }
  return Array.from(listing.matchAll(/(\d+) (\w+) \d\t([^\0]*)/g), ([, mode, id, name]) => ({
    mode,
    id,
    name,
  }));
}

/** Returns why each file could not be written. One whose filter fails makes git give up on those after it. */
function writeEntries(run: Run, files: readonly Entry[], folder: string): Map<Entry, string> {
  const write = (entries: readonly Entry[]): string | Error =>
    run(
      ["checkout-index", "--force", `--prefix=${folder}/`, "--stdin", "-z"],
      entries.map(({ name }) => `${name}\0`).join(""),
    );
  const failure = write(files);
  if (!(failure instanceof Error)) return new Map();
  if (files.length === 1) return new Map([[files[0], failure.message.split("\n").at(-1) ?? ""]]);
  const left = files.filter(({ name }) => !existsSync(join(folder, name)));
  const halves = [left.slice(0, left.length >> 1), left.slice(left.length >> 1)].filter(
    ({ length }) => length > 0,
  );
  return new Map(halves.flatMap((half) => [...writeEntries(run, half, folder)]));
}

/** Git may write a file in other bytes than it read it from, as with core.autocrlf. An unchanged one must not differ. */
function takeUnchanged(run: Run, files: readonly Entry[], root: string, folder: string): Set<Entry> {
  const differing = files.filter(({ name }) => {
    const [own, copy] = [join(root, name), join(folder, name)];
    if (!isFile(own) || lstatSync(own).isSymbolicLink() || /^"|[\r\n]/.test(name)) return false;
    return !isFile(copy) || !readFileSync(own).equals(readFileSync(copy));
  });
  const answer = run(["hash-object", "--stdin-paths"], differing.map(({ name }) => `${name}\n`).join(""));
  const ids = answer instanceof Error ? [] : answer.split("\n");
  const unchanged = differing.filter(({ id }, at) => id === ids[at]);
  for (const { name } of unchanged) copyFile(join(root, name), join(folder, name));
  return new Set(unchanged);
}

function checkOutSubmodule({ id, name }: Entry, root: string, folder: string): Gap[] {
  const [own, path] = [join(root, name), join(folder, name)];
  const hasCommit = existsSync(join(own, ".git")) && !(git(own, ["cat-file", "-e", id]) instanceof Error);
  if (hasCommit) return checkOut({ hash: id, root: own }, path);
  return [
    {
      path,
      cause: `is a submodule whose commit ${shortCommit(id)} is not here. Run: git submodule update --init`,
    },
  ];
}

/** It uses an index of its own, and returns what it could not write. */
export function checkOut({ hash, root }: Pick<Commit, "hash" | "root">, folder: string): Gap[] {
  const variables = { GIT_INDEX_FILE: join(scratchFolder(), "index") };
  const run: Run = (args, input) => git(root, [...PLAIN_INDEX, ...args], { variables, input });
  const entries = listEntries(run, hash);
  const files = entries.filter(({ mode }) => mode !== SUBMODULE_MODE);
  const failures = writeEntries(run, files, folder);
  const unchanged = takeUnchanged(run, files, root, folder);
  const isPointer = (file: string): boolean =>
    isFile(file) && `${readHead(file, LFS_POINTER.length)}` === LFS_POINTER;
  return entries.flatMap((entry) => {
    if (entry.mode === SUBMODULE_MODE) return checkOutSubmodule(entry, root, folder);
    const path = join(folder, entry.name);
    if (unchanged.has(entry)) return [];
    if (failures.has(entry)) return { path, cause: `cannot be got from git (${failures.get(entry)})` };
    const isMissing = isPointer(path) && !isPointer(join(root, entry.name));
    return isMissing
      ? { path, cause: "is in Git LFS, and has not been fetched. Run: git lfs fetch --all" }
      : [];
  });
}
