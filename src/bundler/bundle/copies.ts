/**
 * Most packages are bundled, which makes them small and quick to load. A package that the bundler cannot see
 * through is copied into the zip instead, with all that it depends on, and Node loads it as it does at home.
 */

import { join } from "node:path";
import { InputError } from "../../game.ts";
import type { Selection } from "../../project/file-list.ts";
import { ignoredByGit } from "../../project/gitignore.ts";
import { type Withheld, withhold } from "../../project/private-files.ts";
import { isSourceFile } from "../../project/project.ts";
import { isOutside, posixRelative } from "../../system/files.ts";
import { KIT_NAME } from "../../system/kit.ts";
import { type FoundFile, isHidden, walk } from "../../system/walk.ts";
import {
  dependencyNames,
  findPackage,
  isOptional,
  layOut,
  type Package,
  packageNameIn,
  readPackageJson,
} from "./packages.ts";

const INSTALLED = /^((?:.*\/)?node_modules\/((?:@[^/]+\/)?[^/]+))\//;
/** Other packages, and what is only for people and their tools. */
const NEVER_LOADED =
  /(^|\/)node_modules$|\.d\.[cm]?ts$|\.[cm]?[jt]s\.map$|^(readme|changelog|history)[^/]*\.md$/i;
const ADD_ON_FILE = /\.node$|^binding\.gyp$/;
const ADD_ON_LOADER = /^(bindings|node-gyp-build(-optional-packages)?|(@mapbox\/)?node-pre-gyp)$|linux-x64/;

const isLinked = ({ folder }: Package): boolean => !INSTALLED.test(`${folder.replaceAll("\\", "/")}/`);

/** What is known of a project's packages, and which of them are copied. It grows with each run of the bundler. */
export class Copies {
  /** The copied packages, by their folder in the zip. */
  places: ReadonlyMap<string, Package> = new Map();
  readonly #project: string;
  /** These are all by a package's folder on this machine. */
  readonly #known = new Map<string, Package>();
  readonly #imports = new Map<string, Set<string>>();
  readonly #files = new Map<string, FoundFile[]>();
  readonly #roots = new Map<string, Package>();

  constructor(projectFolder: string) {
    this.#project = projectFolder;
  }

  /** Notes an import by the file `importer`, and returns the package that it asks for. */
  noteImport(specifier: string, importer: string): Package | undefined {
    const name = packageNameIn(specifier);
    if (!name) return undefined;
    const user = this.packageOf(importer);
    if (user) this.#imports.set(user.folder, this.#importsOf(user).add(name));
    return this.#find(name, join(importer, ".."));
  }

  /** The package that a file is part of. */
  packageOf(path: string): Package | undefined {
    const installed = INSTALLED.exec(posixRelative(this.#project, path));
    if (installed)
      return { name: installed[2], folder: path.slice(0, installed[1].length - installed.input.length) };
    // A workspace's package, or one from a folder, is known only by the link that led to it.
    return [...this.#known.values()]
      .filter(({ folder }) => !isOutside(posixRelative(folder, path)))
      .sort((a, b) => b.folder.length - a.folder.length)[0];
  }

  /** Where a file of a copied package lies in the zip. */
  placeOf(path: string): string | undefined {
    const folder = this.places.size > 0 && this.packageOf(path)?.folder;
    const found = [...this.places].find(([, copied]) => copied.folder === folder);
    return found && `${found[0]}/${posixRelative(found[1].folder, path)}`;
  }

  /** Whether a package imports the kit, of which a bot must have just one. */
  usesKit(user: Package): boolean {
    return this.#importsOf(user).has(KIT_NAME);
  }

  /** Has these packages copied. Returns whether that changes anything. */
  add(packages: readonly Package[]): boolean {
    const before = this.#roots.size;
    const roots = packages.filter(({ name }) => name !== KIT_NAME).flatMap((one) => this.#rootsFor(one));
    for (const root of roots) this.#roots.set(root.folder, root);
    if (this.#roots.size === before) return false;
    const label = ({ name, folder }: Package): string => `${name} ${readPackageJson(folder).version}`;
    const sorted = [...this.#roots.values()].sort((a, b) => (label(a) < label(b) ? -1 : 1));
    this.places = layOut(sorted, (user) => this.#needs(user));
    return true;
  }

  /**
   * The files of all copied packages, named as in the zip. An installed package was published, but a linked folder may
   * hold secrets. What git ignores there goes in if it is code, which is often compiled, or among the `listed`.
   */
  files(listed: readonly string[]): Selection {
    const withheld: Withheld[] = [];
    const files = [...this.places].flatMap(([place, copied]) => {
      const isIgnored = isLinked(copied) && ignoredByGit(copied.folder, "package.json");
      return this.#filesOf(copied).flatMap((file) => {
        const name = `${place}/${file.name}`;
        const isWanted =
          isSourceFile(name) ||
          listed.some((entry) => `${copied.name}/${file.name}/`.startsWith(`${entry}/`));
        const found = isIgnored && withhold(copied.folder, file.name, (each) => !isWanted && isIgnored(each));
        if (found) withheld.push({ ...found, name });
        return found ? [] : { ...file, name };
      });
    });
    return { files, withheld };
  }

  /** A package's name for a message, with the packages that brought it in. */
  describe(one: Package): string {
    const users = [one];
    for (const last of users) {
      const user = this.#usersOf(last).find(({ folder }) => users.every((seen) => seen.folder !== folder));
      if (user) users.push(user);
    }
    const [name, ...rest] = users.map((user) => `"${user.name}"`);
    return `The package ${name}${rest.length > 0 ? ` (needed by ${rest.join(", for ")})` : ""}`;
  }

  #find(name: string, from: string): Package | undefined {
    const found = name === KIT_NAME ? undefined : findPackage(name, from);
    // A workspace links the project itself, too.
    if (!found || !isOutside(posixRelative(found.folder, this.#project))) return undefined;
    if (!this.#known.has(found.folder)) this.#known.set(found.folder, found);
    return found;
  }

  #importsOf({ folder }: Package): Set<string> {
    return this.#imports.get(folder) ?? new Set();
  }

  /** Some packages import what they do not declare, and find it by luck. */
  #namesNeededBy(user: Package): string[] {
    return [...new Set([...dependencyNames(readPackageJson(user.folder)), ...this.#importsOf(user)])].sort();
  }

  #usersOf({ name }: Package): Package[] {
    return [...this.#known.values()].filter((user) => this.#namesNeededBy(user).includes(name));
  }

  #filesOf(one: Package): FoundFile[] {
    const { folder } = one;
    const skips = (name: string): boolean => NEVER_LOADED.test(name) || (isLinked(one) && isHidden(name));
    const files = this.#files.get(folder) ?? [...walk(folder, "", skips)];
    this.#files.set(folder, files);
    return files;
  }

  #isNative(one: Package): boolean {
    return (
      this.#namesNeededBy(one).some((name) => ADD_ON_LOADER.test(name)) ||
      this.#filesOf(one).some(({ name }) => ADD_ON_FILE.test(name))
    );
  }

  #refusal(native: Package): InputError {
    return new InputError(
      `${this.describe(native)} is a native add-on, which a bot cannot use. ` +
        "Use a package that is written in JavaScript or WebAssembly.",
    );
  }

  /** A package that can do without a native one is copied in its place. It then finds that one missing. */
  #rootsFor(one: Package): Package[] {
    if (!this.#isNative(one)) return [one];
    const users = this.#usersOf(one).filter(
      ({ folder }) => !this.#roots.has(folder) && isOptional(one.name, readPackageJson(folder)),
    );
    if (users.length === 0) throw this.#refusal(one);
    return users;
  }

  #needs(user: Package): Package[] {
    const json = readPackageJson(user.folder);
    return this.#namesNeededBy(user).flatMap((name) => {
      const needed = this.#find(name, user.folder);
      if (!needed || !this.#isNative(needed)) return needed ?? [];
      if (isOptional(name, json)) return [];
      throw this.#refusal(needed);
    });
  }
}
