import { statSync } from "node:fs";
import { join } from "node:path";
import { type Game, type GameData, InputError } from "../game.ts";
import { readText, spellingsOf } from "../runtime/edited-files.ts";
import type { Project } from "./project.ts";

export const MAX_DATA_BYTES = 2 ** 20;

/** A folder's data file, in any letter case. */
export function findDataFile(folder: string, { fileName }: GameData): string | undefined {
  const names = spellingsOf(fileName, folder);
  if (names.length > 1) throw new InputError(`${folder} holds both ${names.join(" and ")}. Keep one.`);
  return names.length === 0 ? undefined : join(folder, names[0]);
}

/** The checked text of a data file. */
export function readData(file: string, data: GameData): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError(`There is no file ${file}. It should be a ${data.fileName}.`);
  if (stats.size > MAX_DATA_BYTES) throw new InputError(`${file} is over 1 MB: it is no ${data.fileName}.`);
  const text = readText(file);
  data.check(text, file);
  return text;
}

/** The checked text of the project's data file, or the stock one if it has none. */
export function readProjectData({ folder }: Project, { data }: Game): string | undefined {
  if (!data) return undefined;
  const file = findDataFile(folder, data);
  return file ? readData(file, data) : data.stockText;
}
