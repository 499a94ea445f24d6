/** A learning bot's model.json. */
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Game, InputError } from "../../game.ts";
import type { Project } from "../../project/project.ts";
import { readText } from "../../runtime/edited-files.ts";
import { learns, withThreads } from "./threads.ts";

/** Twice the largest model, as an editor may save it as UTF-16. */
const MAX_BYTES = 4 * 2 ** 20;

export const modelFileOf = ({ entry }: Project): string => join(dirname(entry), "model.json");

/** The JSON of a file that holds a model, or undefined if there is no such file. */
export function readModelFile(file: string): unknown {
  if (!existsSync(file)) return undefined;
  const fix = "Restore it, or delete it and run: npm run train";
  if (statSync(file).size > MAX_BYTES) throw new InputError(`${file} is too large to be a model. ${fix}`);
  try {
    return JSON.parse(readText(file));
  } catch {
    throw new InputError(`${file} is damaged: it is not whole JSON. ${fix}`);
  }
}

/** A learning bot's model, and undefined for any other bot. Throws an InputError if it is missing or damaged. */
export function requireModel(project: Project, game: Game): unknown {
  if (!learns(project, game)) return undefined;
  const model = readModelFile(modelFileOf(project));
  if (model === undefined) throw new InputError(`There is no ${modelFileOf(project)}. Run: npm run train`);
  return model;
}

/** Also throws if the model was made for other features, which only the bot's code can tell. */
export async function checkModel(project: Project, game: Game): Promise<void> {
  const model = requireModel(project, game);
  if (model === undefined) return;
  await withThreads(project, game, { concurrency: 1, seed: 0 }, ([thread]) =>
    thread.call("checkModel", model),
  );
}
