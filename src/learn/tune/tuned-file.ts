import { sep } from "node:path";
import { bundledFiles } from "../../bundler/bundle/bundle.ts";
import { InputError } from "../../game.ts";
import type { Project } from "../../project/project.ts";
import { readText } from "../../runtime/edited-files.ts";
import { checkTuned, type TunedValues } from "../../runtime/parameters.ts";
import { writeWhole } from "../../system/atomic.ts";
import type { Values } from "./spsa.ts";

export function readTuned(file: string): TunedValues {
  try {
    return checkTuned(JSON.parse(readText(file)), file);
  } catch (error) {
    const { message } = error as Error;
    throw new InputError(error instanceof RangeError ? message : `${file} cannot be read: ${message}`);
  }
}

function isTunedFile(file: string): boolean {
  if (!/\.json$/i.test(file) || file.split(sep).includes("node_modules")) return false;
  try {
    return Boolean(readTuned(file));
  } catch {
    return false;
  }
}

/** The file of tuned values that the bot imports, whatever its name. */
export async function findTunedFile(project: Project): Promise<string> {
  const files = (await bundledFiles(project)).filter(isTunedFile);
  if (files.length === 1) return files[0];
  throw new InputError(
    files.length === 0
      ? `${project.name} imports no file for tune to write. Create a tuned.json with {"version":1,"values":{}}, ` +
          "import it, and pass it to defineParameters."
      : `${project.name} imports ${files.join(" and ")}, so tune cannot tell which to write. ` +
          "Pass one file to every defineParameters of this bot.",
  );
}

/** Keeps the values of other parameters, which may have been added during the run. */
export async function writeTuned(file: string, values: Values): Promise<void> {
  const tuned = readTuned(file);
  const text = JSON.stringify({ ...tuned, values: { ...tuned.values, ...values } }, null, 2);
  await writeWhole(file, [Buffer.from(`${text}\n`)]);
}
