/** Chooses the files that lie beside the bundle, for the bot and its packages to read. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { isAbsolute, join, posix, resolve } from "node:path";
import type Picomatch from "picomatch";
import { InputError } from "../../game.ts";
import { isSourceFile, type Project } from "../../project/project.ts";
import { IMPORTER_FILE } from "../../runtime/prelude.ts";
import { isOutside, megabytes, posixRelative } from "../../system/files.ts";
import { type FoundFile, isHidden, walk } from "../../system/walk.ts";
import { findPackage, type Package, packageNameIn } from "./packages.ts";

const MOST_BYTES = 256_000_000;
/** The kit opens no zip of over 10,000 files. */
const MOST_FILES = 9_900;
const MODULES = "node_modules/";
const IMPORTER = "module.exports = (url) => import(url);\n";

const staysBehind = (name: string): boolean =>
  isHidden(name) || /^(build|submissions)(\/|$)|(^|\/)node_modules(\/|$)/.test(name);

/** The entries of "miracle.files", by what they do. */
function readList({ files = [] }: Project): Record<"own" | "packages" | "leftOut", string[]> {
  const clean = (entry: string): string =>
    posix.normalize(entry.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
  const wanted = files.filter((entry) => !entry.startsWith("!")).map(clean);
  return {
    own: wanted.filter((entry) => !entry.startsWith(MODULES)),
    packages: wanted.filter((entry) => entry.startsWith(MODULES)),
    leftOut: files.filter((entry) => entry.startsWith("!")).map((entry) => clean(entry.slice(1))),
  };
}

/** Loaded late, since most projects list nothing. */
const picomatch = (): typeof Picomatch => createRequire(import.meta.url)("picomatch");

/** Tests a file's name against files, folders and patterns. */
function matcher(entries: readonly string[]): (name: string) => boolean {
  if (entries.length === 0) return () => false;
  const matches = picomatch()(entries.flatMap((entry) => [entry, `${entry}/**`]));
  return (name) => matches(name) || entries.some((entry) => `${name}/`.startsWith(`${entry}/`));
}

/** On Windows `!src/Private` names the folder `private` too, and what is private must stay out on every system. */
function caselessMatcher(entries: readonly string[]): (name: string) => boolean {
  const matches = matcher(entries.map((entry) => entry.toLowerCase()));
  return (name) => matches(name.toLowerCase());
}

const badEntry = ({ folder }: Project, entry: string, fault: string): InputError =>
  new InputError(`${join(folder, "package.json")} lists "${entry}" in "miracle.files", but ${fault}.`);

/** The packages that "miracle.files" asks for. */
export function listedPackages(project: Project): Package[] {
  return readList(project).packages.map((entry) => {
    const found = findPackage(packageNameIn(entry.slice(MODULES.length)) ?? entry, project.folder);
    if (!found)
      throw badEntry(project, entry, "that package is not installed. Install it, or remove the entry");
    return found;
  });
}

function listedFiles(project: Project, entry: string): FoundFile[] {
  if (isOutside(entry) || isAbsolute(entry) || entry === ".")
    throw badEntry(project, entry, "that is not inside the project. List a file or folder that is");
  const matches = matcher([entry]);
  const found = [...walk(project.folder, picomatch().scan(entry).base, staysBehind)].filter(({ name }) =>
    matches(name),
  );
  if (found.length > 0) return found;
  throw badEntry(
    project,
    entry,
    "no file there can go into the zip. Check the spelling. Hidden files, build/, submissions/ and links " +
      "to hidden files or out of the project never go in",
  );
}

/**
 * A "!" entry may find nothing, since a private folder is seldom in git. But one that is written as in .gitignore, or
 * as a full path, must not let its files in.
 */
function checkLeftOut(project: Project, entry: string, files: readonly FoundFile[]): void {
  const isNamed = caselessMatcher([entry]);
  if (files.some(({ name }) => isNamed(name))) return;
  const pattern = entry.trim();
  const isMeant = caselessMatcher([
    posix.join("**", pattern),
    posixRelative(project.folder, resolve(project.folder, pattern)) || ".",
  ]);
  const missed = files.find(({ name }) => !name.startsWith(MODULES) && isMeant(name));
  if (!missed) return;
  throw badEntry(
    project,
    `!${entry}`,
    `that leaves nothing out, and ${missed.name} would go into the zip. Write the path from the project's folder, ` +
      `such as "!${missed.name}", or start a pattern with **/`,
  );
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

/**
 * Reads all under src/ that is not code, what package.json lists, and the files of the `copied` packages.
 * `bundled` are the paths that are in the bundle already.
 */
export function readNeighbours(
  project: Project,
  bundled: ReadonlySet<string>,
  copied: readonly FoundFile[],
): Record<string, Uint8Array> {
  const { own, leftOut } = readList(project);
  const isLeftOut = caselessMatcher(leftOut);
  const all = [
    ...[...walk(project.folder, "src", staysBehind)].filter(
      ({ path }) => !isSourceFile(path) && !bundled.has(path),
    ),
    ...own.flatMap((entry) => listedFiles(project, entry)),
    ...copied,
  ];
  for (const entry of leftOut) checkLeftOut(project, entry, all);
  const files = [...new Map(all.map((file) => [file.name, file])).values()].filter(
    ({ name }) => !isLeftOut(name),
  );
  checkSize(files);
  return {
    ...Object.fromEntries(files.map(({ name, path }) => [name, readFileSync(path)])),
    ...(copied.length > 0 && { [IMPORTER_FILE]: Buffer.from(IMPORTER) }),
  };
}
