/** Freezes the bot of the current folder as it was at a git revision. */
import { realpathSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { InputError } from "../../game.ts";
import { findProject } from "../../project/project.ts";
import { findCommit, repositoryFault, shortCommit } from "../../system/git.ts";
import { scratchFolder } from "../../system/processes.ts";
import { printable } from "../../system/terminal.ts";
import type { FrozenBot } from "../frozen.ts";

/** No program has a name like these, so they are never taken for a command line. */
const SURELY_REVISION = /^(HEAD|@)$|^:\/|^[\w./@-]+([~^]\d*|[@^]\{[^}]*\})+$/;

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
  try {
    const { bot, project } = await (await import("./freeze-commit.ts")).freezeCommit(commit, copy);
    const { borrowed = [], otherPackages = [] } = bot.source ?? {};
    const todays = [...otherPackages.map((each) => `the package ${each}`), ...borrowed];
    if (todays.length > 0)
      console.error(printable(`note: ${name} gets these as they are today: ${todays.join(", ")}`));
    return { bot: { ...bot, name }, game: project?.game };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${name} cannot play: ${error.message.replaceAll(copy + sep, "")}`);
  }
}
