import { copyFileSync, linkSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../game.ts";
import { explainWriteFault, isDiskFull } from "../system/files.ts";

const MAX_COPIED_BYTES = 64 * 2 ** 20;
const MAX_COPIED_ENTRIES = 500;
const SMALL_BYTES = 2 ** 20;
const TOOL_FOLDER = /^(\..*|venv|node_modules|__pycache__)$/;

/** Windows lets any user make a junction or, on the same drive, a hard link, but not a symbolic one. */
function link(source: string, target: string): void {
  const stats = statSync(source);
  if (process.platform !== "win32" || stats.isDirectory()) symlinkSync(source, target, "junction");
  else if (stats.dev === statSync(join(target, "..")).dev) linkSync(source, target);
  else if (stats.size <= MAX_COPIED_BYTES) copyFileSync(source, target);
}

/** Leaves out a broken link or a locked system file, which the program could not have read in its own place either. */
function ifReadable(target: string, place: () => void): void {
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

/** Copies what a program may write to, and links the rest: large files, tools' folders, and all after the first files. */
export function copyFolder(source: string, folder: string, budget = { entries: MAX_COPIED_ENTRIES }): void {
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    const [from, to] = [join(source, entry.name), join(folder, entry.name)];
    const isCopied = budget.entries-- > 0 && !TOOL_FOLDER.test(entry.name);
    ifReadable(to, () => {
      if (isCopied && entry.isDirectory()) {
        mkdirSync(to);
        copyFolder(from, to, budget);
      } else if (isCopied && entry.isFile() && statSync(from).size <= SMALL_BYTES) copyFileSync(from, to);
      else link(from, to);
    });
  }
}
