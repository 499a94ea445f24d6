import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../game.ts";
import { writeWhole } from "./atomic.ts";
import { MANIFEST_FILE, parseManifest } from "./manifest.ts";
import type { ZipEntry } from "./zip.ts";

export const BUILD_FOLDER = "build";
export const SUBMISSIONS_FOLDER = "submissions";

/** The files that an earlier build brought along. */
function earlierFiles(folder: string): readonly string[] {
  try {
    return parseManifest(readFileSync(join(folder, MANIFEST_FILE)), folder).files;
  } catch {
    return [];
  }
}

/** Makes build/ the unzipped submission. Files that no build put there are left alone. */
export async function fillBuildFolder(projectFolder: string, entries: readonly ZipEntry[]): Promise<void> {
  const folder = join(projectFolder, BUILD_FOLDER);
  const inTheWay = entries.find(({ name }) => existsSync(join(folder, name)));
  if (inTheWay && !existsSync(join(folder, MANIFEST_FILE))) {
    throw new InputError(
      `${folder} holds a ${inTheWay.name} that no build wrote. Move that folder away, or delete it.`,
    );
  }
  const stale = earlierFiles(folder).filter((file) => !entries.some(({ name }) => name === file));
  const write = ({ name, content, mode }: ZipEntry) => writeWhole(join(folder, name), content.parts, mode);
  // The manifest goes first, so that an interrupted build's folder is known as ours.
  for (const entry of entries) if (entry.name === MANIFEST_FILE) await write(entry);
  for (const file of stale) rmSync(join(folder, file), { force: true });
  for (const entry of entries) if (entry.name !== MANIFEST_FILE) await write(entry);
}

/** Saves a zip under a name made from its content, so that it can only ever replace its equal. */
export async function saveSubmission(
  projectFolder: string,
  game: string,
  zip: readonly Uint8Array[],
): Promise<string> {
  const hash = createHash("sha256");
  for (const piece of zip) hash.update(piece);
  const path = join(projectFolder, SUBMISSIONS_FOLDER, `${game}-${hash.digest("hex").slice(0, 12)}.zip`);
  await writeWhole(path, zip);
  return path;
}

/** The zip that the project's last build wrote. */
export function newestSubmission(projectFolder: string): string | undefined {
  const folder = join(projectFolder, SUBMISSIONS_FOLDER);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(".zip"))
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(a).mtimeMs - statSync(b).mtimeMs)
    .at(-1);
}
