/** Chooses the files that lie beside the bundle, for the bot and its packages to read. */
import { readFileSync } from "node:fs";
import { InputError } from "../../game.ts";
import { type FileList, neverGoesIn, type Selection } from "../../project/file-list.ts";
import { IMPORTER_FILE } from "../../runtime/prelude.ts";
import { megabytes } from "../../system/files.ts";
import type { FoundFile } from "../../system/walk.ts";
import { findPackage, type Package, packageNameIn } from "./packages.ts";

const MOST_BYTES = 256_000_000;
/** The kit opens no zip of over 10,000 files. */
const MOST_FILES = 9_900;
const IMPORTER = "module.exports = (url) => import(url);\n";

/** The packages that "miracle.files" asks for. */
export function listedPackages(list: FileList, projectFolder: string): Package[] {
  return list.packages.map((entry) => {
    const found = findPackage(packageNameIn(entry) ?? entry, projectFolder);
    if (found) return found;
    throw list.badEntry(
      `node_modules/${entry}`,
      "that package is not installed. Install it, or remove the entry",
    );
  });
}

/** The folders and packages that take the most room, for a message. */
export function largestParts(files: readonly Pick<FoundFile, "name" | "bytes">[]): string {
  const parts = new Map<string, { count: number; bytes: number }>();
  for (const { name, bytes } of files) {
    const part = /^(node_modules\/(@[^/]+\/)?|src\/)?[^/]+/.exec(name)?.[0] ?? name;
    const sum = parts.get(part) ?? { count: 0, bytes: 0 };
    parts.set(part, { count: sum.count + 1, bytes: sum.bytes + bytes });
  }
  const share = ({ count, bytes }: { count: number; bytes: number }): number =>
    Math.max(count / MOST_FILES, bytes / MOST_BYTES);
  return [...parts]
    .sort(([, a], [, b]) => share(b) - share(a))
    .slice(0, 3)
    .map(([part, { count, bytes }]) => `${part} ${megabytes(bytes)}${count > 1 ? ` in ${count} files` : ""}`)
    .join(", ");
}

function checkSize(files: readonly FoundFile[]): void {
  if (files.length <= MOST_FILES && files.reduce((sum, { bytes }) => sum + bytes, 0) <= MOST_BYTES) return;
  throw new InputError(
    `The files that go with the bot pass ${megabytes(MOST_BYTES)} or ${MOST_FILES} files. The largest parts: ` +
      `${largestParts(files)}. Leave out what the bot does not need, with "!PATH" in "miracle.files" of package.json.`,
  );
}

/** All under src/ that is not code, what package.json lists, and the files of the `copied` packages. */
export function chooseNeighbours(
  list: FileList,
  isCode: (name: string) => boolean,
  copied: Selection,
): Selection {
  return list.select("src", (name) => isCode(name) || neverGoesIn(name), { more: copied });
}

export function readNeighbours({ files }: Selection, hasCopies: boolean): Record<string, Uint8Array> {
  checkSize(files);
  return {
    ...Object.fromEntries(files.map(({ name, path }) => [name, readFileSync(path)])),
    ...(hasCopies && { [IMPORTER_FILE]: Buffer.from(IMPORTER) }),
  };
}
