/** A revision plays with the packages that are installed today. This gives them to it, and tells if they are its own. */
import { existsSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import {
  dependencyNames,
  findPackage,
  type Package,
  readPackageJson,
} from "../../bundler/bundle/packages.ts";
import { readText } from "../../runtime/edited-files.ts";
import { isFile, isOutside, posixRelative } from "../../system/files.ts";
import type { Commit } from "../../system/git.ts";
import { KIT_NAME } from "../../system/kit.ts";

const MODULES = "node_modules";
const LOCK_FILES = ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"];

/** Links the packages that are installed in `from`. A workspace's own package is taken from the commit. */
function linkPackages(from: string, to: string, root: string, copy: string): void {
  const cwd = join(from, MODULES);
  for (const manifest of globSync(["*/package.json", "@*/*/package.json"], { cwd })) {
    const name = dirname(manifest);
    const installed = realpathSync.native(join(cwd, name));
    const inRepository = posixRelative(root, installed);
    const committed = join(copy, inRepository);
    const isCommitted = name !== KIT_NAME && !isOutside(inRepository) && existsSync(committed);
    const link = join(to, MODULES, name);
    if (existsSync(link)) continue;
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(isCommitted ? committed : installed, link, "junction");
  }
}

const withParents = (folder: string): string[] =>
  folder === dirname(folder) ? [] : [folder, ...withParents(dirname(folder))];

/** Gives the copy of a repository all the packages that its project finds today, in its own folder or above. */
export function linkAllPackages({ root, prefix }: Commit, copy: string): void {
  for (const folder of withParents(resolve(root, prefix))) {
    const path = posixRelative(root, folder);
    linkPackages(folder, isOutside(path) ? dirname(copy) : join(copy, path), root, copy);
  }
}

/** The packages that a bot's files are from, as the project in `folder` finds them. */
function usedPackages(files: readonly string[], folder: string): Package[] {
  const names = new Set(
    files.flatMap((file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)\//.exec(file)?.[1] ?? []),
  );
  const found = new Map<string, Package>();
  const visit = (wanted: Iterable<string>, from: string): void => {
    for (const name of wanted) {
      const one = names.has(name) ? findPackage(name, from) : undefined;
      if (!one || found.has(one.folder)) continue;
      found.set(one.folder, one);
      visit(dependencyNames(readPackageJson(one.folder)), one.folder);
    }
  };
  visit(names, folder);
  return [...found.values()];
}

/** Whether a lock file of npm, pnpm, Yarn or Bun has this version of a package. */
function isLocked(lock: string, name: string, version: string): boolean {
  const [quotedName, quotedVersion] = [name, version].map((text) => text.replace(/[^\w-]/g, "\\$&"));
  const inOneWord = `(@|@npm:|/)${quotedVersion}`;
  const inNextLines = `(": \\{[^{}]*?"version": |@.*\\s+version:? )"?${quotedVersion}`;
  return new RegExp(
    `(?<![\\w.-])${quotedName}(${inOneWord}(?![^\\n]*\\s+version )|${inNextLines})(?![\\w.-])`,
  ).test(lock.replaceAll('":{', '": {').replaceAll('"version":"', '"version": "'));
}

/** What the package.json files at and above `folder` ask for, up to `top`. */
function declared(name: string, folder: string, top: string): string {
  const manifests = withParents(folder)
    .filter((each) => !isOutside(posixRelative(top, each)))
    .map(readPackageJson);
  return manifests.map((json) => ({ ...json.devDependencies, ...json.dependencies })[name] ?? "").join("");
}

export interface PackageCheck {
  /** Those that the commit had in another version, each as "name version". */
  readonly changed: readonly string[];
  /** Those whose version the commit does not tell. The kit is one if it has changed. */
  readonly unrecorded: readonly string[];
}

/** `files` are those of the bot that was made in `copy`. */
export function checkPackages(
  { root, prefix }: Commit,
  copy: string,
  files: readonly string[],
): PackageCheck {
  const folder = resolve(copy, prefix);
  const isInCopy = (path: string): boolean => !isOutside(posixRelative(copy, path));
  const locks = withParents(folder)
    .filter(isInCopy)
    .flatMap((each) => LOCK_FILES.map((name) => join(each, name)))
    .filter(isFile)
    .map((file) => readText(file));
  const isAskedAlike = (name: string): boolean =>
    declared(name, folder, copy) === declared(name, resolve(root, prefix), root);

  const [changed, unrecorded] = [[] as string[], isAskedAlike(KIT_NAME) ? [] : [KIT_NAME]];
  for (const { name, folder: place } of usedPackages(files, folder).filter((one) => !isInCopy(one.folder))) {
    const { version = "" } = readPackageJson(place);
    // A linked folder's files change with no new version.
    const lock = place.includes(MODULES) ? locks.filter((text) => text.includes(name)) : [];
    const isSame = lock.length > 0 ? lock.some((text) => isLocked(text, name, version)) : isAskedAlike(name);
    if (!isSame) changed.push(`${name} ${version}`.trim());
    else if (lock.length === 0) unrecorded.push(name);
  }
  return { changed, unrecorded };
}
