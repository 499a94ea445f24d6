/** Reads a git repository. Nothing here writes to it, to its index or to its working tree. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../game.ts";
import { isOutside, posixRelative } from "./files.ts";
import { scratchFolder } from "./processes.ts";

const SHORT_HASH_LENGTH = 7;
/** These would make git write to the repository, or leave files out, when it fills an index. */
const PLAIN_INDEX = ["core.splitIndex", "core.sparseCheckout", "core.fsmonitor"].flatMap((setting) => [
  "-c",
  `${setting}=false`,
]);

export interface Commit {
  readonly hash: string;
  /** The top folder of the repository's working tree. */
  readonly root: string;
  /** The path from there to the folder that was asked about: empty, or with a slash at its end. */
  readonly prefix: string;
}

export const shortCommit = (hash: string): string => hash.slice(0, SHORT_HASH_LENGTH);

/** Git's output, or the error with which it failed or could not start. */
function git(cwd: string, args: readonly string[], variables?: NodeJS.ProcessEnv): string | Error {
  const { status, stdout, stderr, error, signal } = spawnSync("git", ["--no-optional-locks", ...args], {
    cwd,
    env: { ...process.env, ...variables },
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
    windowsHide: true,
  });
  return status === 0 ? stdout : (error ?? new Error(stderr.trim() || `it was ended by ${signal}`));
}

const isInRepository = (folder: string): boolean =>
  existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInRepository(dirname(folder)));

/** Why git cannot read the repository that `folder` is in. It refuses one that another user owns, as on a USB drive. */
export function repositoryFault(folder: string): string | undefined {
  const answer = isInRepository(resolve(folder)) && git(folder, ["rev-parse", "--git-dir"]);
  if (!(answer instanceof Error)) return undefined;
  return (answer as NodeJS.ErrnoException).code === "ENOENT"
    ? "The commits cannot be read, since there is no git command. Install git, and open a new terminal."
    : `git cannot read this repository: ${answer.message}`;
}

/** Undefined if git is missing, `folder` is in no repository, or that has no such commit. */
export function findCommit(folder: string, revision: string): Commit | undefined {
  if (revision.startsWith("-")) return undefined;
  const asked = ["--show-toplevel", "--show-prefix", "--verify", `${revision}^{commit}`];
  const answer = git(folder, ["rev-parse", ...asked]);
  if (answer instanceof Error) return undefined;
  const [root, prefix, hash] = answer.split("\n");
  return /^[0-9a-f]+$/.test(hash) ? { hash, root, prefix } : undefined;
}

/** `path` starts at the folder that the commit was found from. */
export function isInCommit({ hash, root, prefix }: Commit, path: string): boolean {
  return !(git(root, ["cat-file", "-e", `${hash}:${prefix}${path}`]) instanceof Error);
}

/** Whether a file at or below one of these full paths is edited, new or gone since the last commit. */
export function hasChanges({ root }: Commit, paths: readonly string[]): boolean {
  const inside = paths.map((path) => posixRelative(root, path)).filter((path) => !isOutside(path));
  const status = ["--literal-pathspecs", "status", "--porcelain", "--untracked-files=normal", "--"];
  return git(root, [...status, ...inside]) !== "";
}

/** Writes all files of a commit to `folder`, through an index of its own. */
export function checkOut({ hash, root }: Commit, folder: string): void {
  const variables = { GIT_INDEX_FILE: join(scratchFolder(), "index") };
  for (const step of [
    ["read-tree", hash],
    ["checkout-index", "--all", `--prefix=${folder}/`],
  ]) {
    const answer = git(root, [...PLAIN_INDEX, ...step], variables);
    if (answer instanceof Error) {
      throw new InputError(`git cannot give the files of commit ${shortCommit(hash)}: ${answer.message}`);
    }
  }
}
