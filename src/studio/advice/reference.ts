/** The search that rates turns. It is the kit's own, so no bug in the user's bot can spoil it. */
import { join } from "node:path";
import type { FrozenBot } from "../../bots/frozen.ts";
import { freezeProject } from "../../bots/sources.ts";
import type { Game } from "../../game.ts";
import { readProject } from "../../project/project.ts";
import { KIT_FOLDER } from "../../system/kit.ts";

export async function freezeReference(game: Game): Promise<FrozenBot> {
  const template = readProject(join(KIT_FOLDER, "template", game.name));
  return { ...(await freezeProject(template)), name: "the default bot" };
}
