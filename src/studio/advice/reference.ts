/** The search that rates turns. It is the kit's own, so no bug in the user's bot can spoil it. */
import { join } from "node:path";
import { installBot } from "../../bots/install.ts";
import type { ProcessLaunch } from "../../bots/launch.ts";
import { freezeProject } from "../../bots/sources.ts";
import type { Game } from "../../game.ts";
import { readProject } from "../../project/project.ts";
import { writeFiles } from "../../system/files.ts";
import { KIT_FOLDER } from "../../system/kit.ts";
import { scratchFolder } from "../../system/processes.ts";

export const REFERENCE_NAME = "the kit's search";
const DEFINITION_FILE = "definition.json";

/** For a game of the kit's it is the template's bot, and for a user's a search over the rules. */
export async function installReference(game: Game, data?: string): Promise<ProcessLaunch> {
  if (!game.definition) {
    const bot = await freezeProject(readProject(join(KIT_FOLDER, "template", game.name)));
    return (await installBot(bot, { game, data })) as ProcessLaunch;
  }
  const cwd = scratchFolder();
  writeFiles(cwd, { [DEFINITION_FILE]: JSON.stringify(game.definition) });
  const script = join(KIT_FOLDER, "dist/games/defined/review/reference-main.js");
  return { command: process.execPath, args: [script, DEFINITION_FILE], cwd };
}
