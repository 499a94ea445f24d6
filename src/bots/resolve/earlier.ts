/** Finds the version of a project that its newest edits should be compared with. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { SUBMISSIONS_FOLDER } from "../../bundler/output.ts";
import { InputError } from "../../game.ts";
import type { Project } from "../../project/project.ts";
import { posixRelative } from "../../system/files.ts";
import { findCommit, isInCommit } from "../../system/git.ts";
import { freezeZip } from "../sources.ts";

/** The BOT for the last commit. Undefined without git, or if the project is not in that commit. */
export function lastCommit({ folder, entry }: Project): string | undefined {
  const commit = findCommit(folder, "HEAD");
  return commit && isInCommit(commit, posixRelative(folder, entry)) ? "HEAD" : undefined;
}

function holdsOtherBot(zip: string, hash: string): boolean {
  try {
    return freezeZip(zip).bot.hash !== hash;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(`warning: ${error.message}`);
    return false;
  }
}

/** The newest zip in submissions/ whose bot is not the one with this hash. */
export function lastDifferentZip({ folder }: Project, hash: string): string | undefined {
  const cwd = join(folder, SUBMISSIONS_FOLDER);
  return globSync("*.zip", { cwd, absolute: true, caseSensitiveMatch: false })
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)
    .find((zip) => holdsOtherBot(zip, hash));
}
