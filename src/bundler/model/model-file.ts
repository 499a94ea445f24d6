/** Keeps a bot from being built or rated with a model that it cannot play with. */

import { existsSync } from "node:fs";
import { type Game, InputError } from "../../game.ts";
import type { Shape } from "../../network/layout.ts";
import { fittingWeights } from "../../network/model.ts";
import { modelFileOf, readModelFile } from "../../project/model-file.ts";
import type { Project } from "../../project/project.ts";
import { ScriptThread } from "../../system/script-thread.ts";
import { bundleDefinition } from "../bundle/definition.ts";
import { bundleScript, type Training } from "./source-script.ts";

/** Throws an InputError if the bot needs a model, and that is missing or is no JSON. */
export function requireModel(project: Project, { training }: Game): void {
  const file = modelFileOf(project);
  if (project.learns && training?.needsModel && readModelFile(file) === undefined)
    throw new InputError(`There is no ${file}. Run: npm run train`);
}

/** Another project's model.json is its own affair, and its code must not be run: that may start a game. */
async function learns(project: Project, { needsModel }: Training): Promise<boolean> {
  if (needsModel) return project.learns === true;
  return existsSync(modelFileOf(project)) && (await bundleDefinition(project.folder)) !== undefined;
}

/** Also throws if the model was made for other features, which only the project's code can tell. */
export async function checkModel(project: Project, game: Game): Promise<void> {
  const { training } = game;
  requireModel(project, game);
  if (!training || !(await learns(project, training))) return;
  const code = await bundleScript(project, training, "{ shape: () => module.shapeOfSource(source) }");
  const thread = new ScriptThread<{ shape(): Shape | undefined }>({ code });
  const shape = await thread.call("shape").finally(() => thread.stop());
  if (shape) fittingWeights(shape, readModelFile(modelFileOf(project)));
}
