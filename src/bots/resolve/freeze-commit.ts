/** Makes a bot of a commit, with what git does not keep taken from today. */
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../game.ts";
import { entryIn, type Project, readProject } from "../../project/project.ts";
import { isFile, isOutside, posixRelative } from "../../system/files.ts";
import { type Commit, git, ignoredFiles } from "../../system/git.ts";
import { copyFile } from "../../system/trees.ts";
import { botKindIn } from "../folder.ts";
import type { FrozenBot } from "../frozen.ts";
import { fileNames } from "../identity/bundle-parts.ts";
import { freezeFolder } from "../pack-folder.ts";
import { checkOut, type Gap } from "./checkout.ts";
import { checkPackages, linkAllPackages } from "./revision-packages.ts";

export interface Frozen {
  readonly bot: FrozenBot;
  readonly project?: Project;
}

/** Undefined if the folder holds no bot. */
async function freezeAt(folder: string): Promise<Frozen | undefined> {
  const kind = botKindIn(folder);
  if (kind) return { bot: freezeFolder(folder, kind) };
  if (!entryIn(folder)) return undefined;
  const project = readProject(folder);
  return { bot: await (await import("../sources.ts")).freezeProject(project), project };
}

/** Has the copy ignore what the repository does. */
function copyIgnoreRules({ root }: Commit, copy: string): void {
  mkdirSync(join(copy, ".git"), { recursive: true });
  const rules = resolve(root, `${git(root, ["rev-parse", "--git-path", "info/exclude"])}`.trim());
  if (isFile(rules)) copyFile(rules, join(copy, ".git/info/exclude"));
}

/** Gives the copy those files of today's bot that git ignores, for it never had them. Returns their names. */
async function lendIgnoredFiles(commit: Commit, copy: string): Promise<string[]> {
  const { root, prefix } = commit;
  const ignored = ignoredFiles(commit);
  const today = await freezeAt(resolve(root, prefix)).catch((error) => {
    // A revision must play also while today's bot is broken.
    if (!(error instanceof InputError)) throw error;
  });
  const lent = (today ? fileNames(today.bot) : []).filter((name) => {
    const path = prefix + name;
    const isIgnored = ignored.some((each) => path === each || (each.endsWith("/") && path.startsWith(each)));
    return (
      isIgnored &&
      !name.startsWith("node_modules/") &&
      isFile(join(root, path)) &&
      !existsSync(join(copy, path))
    );
  });
  for (const name of lent) copyFile(join(root, prefix, name), join(copy, prefix, name));
  return lent;
}

const describeGap = ({ path, cause }: Gap): string => `${path} ${cause}`;

/** A bot has all of its folder, or of a project's src/ and what it lists or imports. */
function isNeeded({ path }: Gap, folder: string, { bot, project }: Frozen): boolean {
  const name = posixRelative(folder, path);
  if (isOutside(name)) return false;
  return !project || name.startsWith("src/") || fileNames(bot).includes(name);
}

/** `copy` is the folder to write the commit to. */
export async function freezeCommit(commit: Commit, copy: string): Promise<Frozen> {
  const gaps = checkOut(commit, copy);
  const folder = join(copy, commit.prefix);
  copyIgnoreRules(commit, copy);
  const lent = await lendIgnoredFiles(commit, copy);
  if (entryIn(folder)) linkAllPackages(commit, copy);
  const frozen = await freezeAt(folder).catch((error) => {
    if (error instanceof InputError)
      error.message = [error.message, ...gaps.slice(0, 3).map(describeGap)].join("\n");
    throw error;
  });
  if (!frozen) {
    throw new InputError(
      `it has no bot in ${resolve(commit.root, commit.prefix)}. Go to your bot's folder, or name a commit that has it.`,
    );
  }
  const gap = gaps.find((each) => isNeeded(each, folder, frozen));
  if (gap) throw new InputError(describeGap(gap));

  const files = fileNames(frozen.bot);
  const { changed, unrecorded } = checkPackages(commit, copy, files);
  const borrowed = [
    ...lent.filter((name) => files.includes(name)),
    ...unrecorded.map((name) => `the package ${name}`),
  ];
  return {
    ...frozen,
    bot: { ...frozen.bot, source: { hash: commit.hash, borrowed, otherPackages: changed } },
  };
}
