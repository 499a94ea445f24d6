/** The arena with no bots named: a project as it is now, against what it was before. */
import { relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ResolvedBots } from "../bots/frozen.ts";
import { lastCommit, lastDifferentZip } from "../bots/resolve/earlier.ts";
import { freezeProject } from "../bots/sources.ts";
import { InputError } from "../game.ts";
import { findProject } from "../project/project.ts";
import { repositoryFault } from "../system/git.ts";
import { CHANGE_THINK_MS } from "./play/defaults.ts";
import type { ArenaBot } from "./play/jobs.ts";

/** The two BOT arguments, the new one first. */
export async function changeToTest(): Promise<string[]> {
  const project = findProject(".");
  if (!project) {
    throw new InputError("This folder is not a bot project, so name the bots, as in: arena rush random");
  }
  const pathTo = (path: string): string => relative(".", path) || ".";
  const commit = lastCommit(project);
  if (commit) return [pathTo(project.folder), commit];
  const zip = lastDifferentZip(project, (await freezeProject(project)).hash);
  const fault = repositoryFault(project.folder);
  if (zip) {
    if (fault) console.error(`warning: ${fault}`);
    return [pathTo(project.folder), pathTo(zip)];
  }
  throw new InputError(
    fault ??
      "There is no change to test: the project has no commit, and no zip of a different bot. " +
        "Keep today's bot with git commit or npm run build, then edit it.",
  );
}

/** A rating of a commit with other packages than its own would be that of a bot that never was. */
export function checkRevisions({ bots }: ResolvedBots): void {
  for (const { name, source } of bots) {
    if (!source?.otherPackages.length) continue;
    throw new InputError(
      `${name} cannot be rated: ${source.otherPackages.join(", ")} is installed, and that commit had another version. ` +
        "To test the change, install the commit's packages in a clone, run npm run build there, and name that zip: " +
        "npm run arena -- . THAT.zip --sprt",
    );
  }
}

/** What to say in place of playing, if the two are one and the same. */
export function noChange([now, before]: readonly ArenaBot[], { bots }: ResolvedBots): string | undefined {
  if (now.bot !== before.bot || !isDeepStrictEqual(now.settings, before.settings)) return undefined;
  const { borrowed = [] } = bots[1].source ?? {};
  if (borrowed.length > 0) {
    return (
      `There is no change to test in what git keeps. A change to ${borrowed.join(", ")} cannot be tested against a commit, ` +
      "which does not say how that was. For that, name a zip from before the change: npm run arena -- . THAT.zip --sprt"
    );
  }
  return (
    `There is no change to test: ${now.name} is the same bot as ${before.name}. ` +
    `To test the last commit itself: npm run arena -- . HEAD~1 --sprt --think-ms ${CHANGE_THINK_MS}`
  );
}
