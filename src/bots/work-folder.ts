import { copyFileSync, linkSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../game.ts";
import { explainWriteFault, isDiskFull } from "../system/files.ts";

const MAX_COPIED_BYTES = 64 * 2 ** 20;

/** Windows lets any user make a junction or, on the same drive, a hard link, but not a symbolic one. */
function link(source: string, target: string): void {
  const stats = statSync(source);
  if (process.platform !== "win32" || stats.isDirectory()) symlinkSync(source, target, "junction");
  else if (stats.dev === statSync(join(target, "..")).dev) linkSync(source, target);
  else if (stats.size <= MAX_COPIED_BYTES) copyFileSync(source, target);
}

/** Leaves out a broken link or a locked system file, which the program could not have read in its own place either. */
export function ifReadable(target: string, place: () => void): void {
  try {
    place();
  } catch (error) {
    if (error instanceof InputError || isDiskFull(error)) throw explainWriteFault(error, target);
  }
}

/** Makes all that `source` holds, but for one name, appear in `folder` too. */
export function mirrorFolder(source: string, folder: string, except: string): void {
  for (const name of readdirSync(source).filter((each) => each !== except)) {
    const to = join(folder, name);
    ifReadable(to, () => link(join(source, name), to));
  }
}
