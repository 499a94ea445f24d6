import { existsSync, readFileSync } from "node:fs";
import { readSettings } from "./settings.ts";

/**
 * The game's data file: the match's copy under the local tools, else the one in the working folder, which for a
 * submission is the executable's. Undefined if there is none, and the stock figures apply.
 */
export function readDataFile(fileName: string): string | undefined {
  const { dataFile } = readSettings();
  if (!dataFile && !existsSync(fileName)) return undefined;
  return new TextDecoder().decode(readFileSync(dataFile ?? fileName));
}
