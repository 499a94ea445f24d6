/** A logic's folder as a zip, which can go to a worker. */
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isFile, isInnerPath } from "../../system/files.ts";
import { removeFile } from "../../system/trees.ts";
import { isHidden } from "../../system/walk.ts";
import { CMAKE_CACHE } from "../cmake.ts";
import { type FolderKind, readFolder } from "../folder.ts";
import { type FrozenBot, freeze } from "../frozen.ts";
import { holdsPackages, KIT_OUTPUT } from "../program-folder.ts";

/** Our zips hold only files, so this one names the empty folders, such as the one where the logic keeps its log. */
const FOLDER_LIST = ".folders";

export async function freezeLogicFolder(folder: string, kind: FolderKind): Promise<FrozenBot> {
  const isLeftOut = (name: string): boolean =>
    name !== "" && (isHidden(name) || basename(name) === "__pycache__" || holdsPackages(join(folder, name)));
  const isOutput = (name: string): boolean => KIT_OUTPUT.some((each) => name.startsWith(`${each}/`));
  const files = readFolder(folder, kind, (name) => isLeftOut(name) || isOutput(name));
  const foldersIn = (parent: string): string[] =>
    readdirSync(join(folder, parent), { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => parent + name)
      .filter((name) => !isLeftOut(name) && !isOutput(name) && !isFile(join(folder, name, CMAKE_CACHE)))
      .flatMap((name) => [name, ...foldersIn(`${name}/`)]);
  const names = Object.keys(files);
  const empty = foldersIn("")
    .filter((each) => !names.some((name) => name.startsWith(`${each}/`)))
    .sort();
  const { zipFiles } = await import("../../system/zip.ts");
  const list: Record<string, string> = empty.length > 0 ? { [FOLDER_LIST]: empty.join("\n") } : {};
  return freeze(basename(resolve(folder)), kind, zipFiles({ ...files, ...list }));
}

/** Call it where such a zip was unpacked. */
export function makeListedFolders(folder: string): void {
  const list = join(folder, FOLDER_LIST);
  if (!isFile(list)) return;
  for (const name of readFileSync(list, "utf8").split("\n").filter(isInnerPath))
    mkdirSync(join(folder, name), { recursive: true });
  removeFile(list);
}
