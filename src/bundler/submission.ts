import { InputError } from "../game.ts";
import { EXECUTABLE_FILE, MANIFEST_FILE, type Manifest, parseManifest } from "../project/manifest.ts";
import type { Archive } from "../system/archive.ts";
import type { Bundle } from "./bundle/bundle.ts";
import { readTail } from "./tail.ts";

/** Undefined for a zip that `miracle build` did not make. */
export function readManifest(archive: Archive): Manifest | undefined {
  return archive.has(MANIFEST_FILE) ? parseManifest(archive.read(MANIFEST_FILE), archive.path) : undefined;
}

/** Takes the bot out of one of our zips, for a system that cannot run the executable. */
export function readBundle(archive: Archive): Bundle {
  const { files } = parseManifest(archive.read(MANIFEST_FILE), archive.path);
  const code = readTail(archive.read(EXECUTABLE_FILE));
  if (code === undefined) {
    throw new InputError(`The executable in ${archive.path} holds no bot. Build the zip again.`);
  }
  return { code, files: Object.fromEntries([...new Set(files)].map((name) => [name, archive.read(name)])) };
}
