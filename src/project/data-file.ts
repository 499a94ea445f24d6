import { type Game, type GameData, InputError } from "../game.ts";
import { findFile, MAX_EDITED_BYTES, readEditedFile } from "../runtime/edited-files.ts";
import type { Project } from "./project.ts";

export const MAX_DATA_BYTES = MAX_EDITED_BYTES;

/** A folder's data file, in any letter case. */
export function findDataFile(folder: string, { fileName }: GameData): string | undefined {
  return findFile(folder, fileName, InputError);
}

/** The checked text of a data file. */
export function readData(file: string, data: GameData): string {
  const text = readEditedFile(file, data.fileName, InputError);
  data.check(text, file);
  return text;
}

/** The checked text of the project's data file, or the stock one if it has none. */
export function readProjectData({ folder }: Project, { data }: Game): string | undefined {
  if (!data) return undefined;
  const file = findDataFile(folder, data);
  return file ? readData(file, data) : data.stockText;
}
