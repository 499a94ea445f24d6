/** Freezes the bot of the current folder as it was at a git revision. */
import { existsSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { globSync } from "tinyglobby";
import { InputError } from "../../game.ts";
import { entryIn, findProject, type Project, readProject } from "../../project/project.ts";
import { isOutside, posixRelative } from "../../system/files.ts";
import { type Commit, checkOut, findCommit, repositoryFault, shortCommit } from "../../system/git.ts";
import { KIT_NAME } from "../../system/kit.ts";
import { scratchFolder } from "../../system/processes.ts";
import { botKindIn, freezeFolder } from "../folder.ts";
import type { FrozenBot } from "../frozen.ts";

const MODULES = "node_modules";
/** No program has a name like these, so they are never taken for a command line. */
const SURELY_REVISION = /^(HEAD|@)$|^[\w./@-]+([~^]\d*|@\{[^}]*\})+$/;

/** Links the packages that are installed in `from`. A workspace's own package is taken from the commit. */
function linkPackages(from: string, to: string, root: string, copy: string): void {
  const cwd = join(from, MODULES);
  for (const manifest of globSync(["*/package.json", "@*/*/package.json"], { cwd })) {
    const name = dirname(manifest);
    const installed = realpathSync.native(join(cwd, name));
    const inRepository = posixRelative(root, installed);
    const committed = join(copy, inRepository);
    const isCommitted = name !== KIT_NAME && !isOutside(inRepository) && existsSync(committed);
    const link = join(to, MODULES, name);
    if (existsSync(link)) continue;
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(isCommitted ? committed : installed, link, "junction");
  }
}

/** Gives the copy of a repository all the packages that its project finds today, in its own folder or above. */
function linkAllPackages({ root, prefix }: Commit, copy: string): void {
  for (let folder = resolve(root, prefix); folder !== dirname(folder); folder = dirname(folder)) {
    const path = posixRelative(root, folder);
    linkPackages(folder, isOutside(path) ? dirname(copy) : join(copy, path), root, copy);
  }
}

async function freezeCopy(commit: Commit, copy: string): Promise<{ bot: FrozenBot; project?: Project }> {
  const folder = join(copy, commit.prefix);
  const kind = botKindIn(folder);
  if (kind) return { bot: await freezeFolder(folder, kind) };
  if (!entryIn(folder)) {
    throw new InputError(
      `it has no bot in ${resolve(commit.root, commit.prefix)}. Go to your bot's folder, or name a commit that has it.`,
    );
  }
  linkAllPackages(commit, copy);
  const project = readProject(folder);
  return { bot: await (await import("../sources.ts")).freezeProject(project), project };
}

/** Undefined if `text` is no revision of the repository that the user is in. */
export async function freezeRevision(text: string): Promise<{ bot: FrozenBot; game?: string } | undefined> {
  const folder = findProject(".")?.folder ?? ".";
  const commit = findCommit(folder, text);
  if (!commit) {
    if (!SURELY_REVISION.test(text)) return undefined;
    throw new InputError(
      repositoryFault(folder) ??
        `git finds no commit ${text} here. See which there are with: git log --oneline`,
    );
  }
  const short = shortCommit(commit.hash);
  const name = commit.hash.startsWith(text.toLowerCase()) ? short : `${text}@${short}`;
  const copy = join(realpathSync.native(scratchFolder()), basename(commit.root));
  checkOut(commit, copy);
  try {
    const { bot, project } = await freezeCopy(commit, copy);
    return { bot: { ...bot, name, source: commit.hash }, game: project?.game };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${name} cannot play: ${error.message.replaceAll(copy + sep, "")}`);
  }
}
