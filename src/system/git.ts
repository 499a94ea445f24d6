/** Reads a git repository. Nothing here writes to it, to its index or to its working tree. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isOutside, posixRelative } from "./files.ts";

const SHORT_HASH_LENGTH = 7;
/** A hook gets these for its own folder and index. Elsewhere they lead git astray. */
const HOOK_VARIABLE = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|IMPLICIT_WORK_TREE)$/;

export interface Commit {
  readonly hash: string;
  /** The top folder of the repository's working tree. */
  readonly root: string;
  /** The path from there to the folder that was asked about: empty, or with a slash at its end. */
  readonly prefix: string;
}

export const shortCommit = (hash: string): string => hash.slice(0, SHORT_HASH_LENGTH);

const isInRepository = (folder: string): boolean =>
  existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInRepository(dirname(folder)));

/** Git's output, or the error with which it failed or could not start. */
export function git(
  cwd: string,
  args: readonly string[],
  { variables, input }: { readonly variables?: NodeJS.ProcessEnv; readonly input?: string } = {},
): string | Error {
  const isFound = isInRepository(resolve(cwd));
  const inherited = Object.entries(process.env).filter(([name]) => !(isFound && HOOK_VARIABLE.test(name)));
  const { status, stdout, stderr, error, signal } = spawnSync("git", ["--no-optional-locks", ...args], {
    cwd,
    input,
    env: { ...Object.fromEntries(inherited), ...variables },
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
    windowsHide: true,
  });
  if (status === 0) return stdout;
  return status === null && error ? error : new Error(stderr.trim() || `it was ended by ${signal}`);
}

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
  // In two steps, since `:/text` would take a suffix for more of its text.
  const object = git(folder, ["rev-parse", "--verify", revision]);
  if (object instanceof Error) return undefined;
  const asked = ["--show-toplevel", "--show-prefix", "--verify", `${object.trim()}^{commit}`];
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

/** What git ignores and does not track, by its path from the top. A whole folder ends with a slash. */
export function ignoredFiles({ root }: Commit): string[] {
  const listing = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const answer = git(root, listing);
  return answer instanceof Error ? [] : answer.split("\0").filter(Boolean);
}
