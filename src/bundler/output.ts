import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../game.ts";
import { EXECUTABLE_FILE, MANIFEST_FILE, parseManifest } from "../project/manifest.ts";
import { removeLeftovers, writeWhole } from "../system/atomic.ts";
import { removeFile } from "../system/trees.ts";
import type { Deflated } from "../system/zip.ts";
import { writeExecutable } from "./node/executable.ts";

const BUILD_FOLDER = "build";
export const SUBMISSIONS_FOLDER = "submissions";

/** The files that an earlier build brought along. */
function earlierFiles(folder: string): readonly string[] {
  try {
    return parseManifest(readFileSync(join(folder, MANIFEST_FILE)), folder).files;
  } catch {
    return [];
  }
}

function holds(path: string, bytes: Uint8Array): boolean {
  try {
    return readFileSync(path).equals(bytes);
  } catch {
    return false;
  }
}

/** A submission, unzipped. */
export interface Contents {
  /** All but the executable. */
  readonly plain: Readonly<Record<string, Uint8Array>>;
  readonly launcher: Deflated;
  readonly tail: Uint8Array;
}

/** Makes build/ the unzipped submission. Files that no build put there are left alone. */
export async function fillBuildFolder(
  projectFolder: string,
  { plain, launcher, tail }: Contents,
): Promise<void> {
  const folder = join(projectFolder, BUILD_FOLDER);
  const inTheWay = [...Object.keys(plain), EXECUTABLE_FILE].find((name) => existsSync(join(folder, name)));
  if (inTheWay && !existsSync(join(folder, MANIFEST_FILE))) {
    throw new InputError(
      `${folder} holds a ${inTheWay} that no build wrote. Move that folder away, or delete it.`,
    );
  }
  const earlier = earlierFiles(folder);
  await removeLeftovers([folder, ...earlier.map((name) => dirname(join(folder, name)))]);
  const stale = earlier.filter((name) => !Object.hasOwn(plain, name));
  // The manifest goes first, so that an interrupted build's folder is known as ours.
  const { [MANIFEST_FILE]: manifest, ...others } = plain;
  await writeWhole(join(folder, MANIFEST_FILE), [manifest]);
  for (const name of stale) removeFile(join(folder, name));
  for (const [name, bytes] of Object.entries(others)) {
    if (!holds(join(folder, name), bytes)) await writeWhole(join(folder, name), [bytes]);
  }
  await writeExecutable(join(folder, EXECUTABLE_FILE), launcher, tail);
}

/** A name made from a submission's content, so that its zip can only ever replace its equal. */
export function submissionName(
  game: string,
  label: string | undefined,
  { plain, launcher, tail }: Contents,
): string {
  const hash = createHash("sha256").update(`${launcher.size} ${launcher.crc} ${tail.length} `).update(tail);
  for (const [name, bytes] of Object.entries(plain)) hash.update(`${name} ${bytes.length} `).update(bytes);
  const words = label?.match(/[\p{L}\p{M}\p{N}_.]+/gu) ?? [];
  return `${[game, ...words, hash.digest("hex").slice(0, 12)].join("-")}.zip`;
}
