/** A learning bot's model.json. */
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../game.ts";
import { readText } from "../runtime/edited-files.ts";
import type { Project } from "./project.ts";

/** Several times the largest weights: a model also keeps those of earlier features, and an editor may save it as UTF-16. */
const MAX_BYTES = 64 * 2 ** 20;

export const MODEL_FILE = "model.json";

export const modelFileOf = ({ entry }: Project): string => join(dirname(entry), MODEL_FILE);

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
