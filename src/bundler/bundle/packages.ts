/** Finds installed packages, wherever npm, pnpm or Yarn put them, and plans a plain node_modules for some of them. */
import { existsSync, realpathSync } from "node:fs";
import Module from "node:module";
import { dirname, join, resolve, sep } from "node:path";
import { InputError } from "../../game.ts";
import { readText } from "../../runtime/edited-files.ts";

export interface Package {
  /** The name that it is imported by. */
  readonly name: string;
  readonly folder: string;
}

type Names = Readonly<Record<string, unknown>>;
export interface PackageJson {
  readonly version?: string;
  readonly dependencies?: Names;
  readonly devDependencies?: Names;
  readonly optionalDependencies?: Names;
  readonly peerDependencies?: Names;
  readonly peerDependenciesMeta?: Readonly<Record<string, { optional?: boolean }>>;
}

interface PlugAndPlay {
  readonly topLevel: unknown;
  getPackageInformation(locator: unknown): { packageLocation: string };
  resolveToUnqualified(request: string, issuer: string): string | null;
}

/** Yarn's Plug'n'Play has no node_modules. It adds this function to Node, and lets `fs` read inside its zips. */
export const plugAndPlay = (folder: string): PlugAndPlay | null | undefined =>
  (Module as { findPnpApi?(path: string): PlugAndPlay | null }).findPnpApi?.(folder + sep);

/** The package that an import asks for, unless it asks for a path. */
export const packageNameIn = (specifier: string): string | undefined =>
  /^(?:@[^/]+\/)?[\w-][^/:]*(?=\/|$)/.exec(specifier)?.[0];

function findFolder(name: string, from: string): string | undefined {
  const yarn = plugAndPlay(from);
  if (yarn) {
    try {
      return yarn.resolveToUnqualified(`${name}/`, from + sep) ?? undefined;
    } catch {
      return undefined; // not among the dependencies of `from`
    }
  }
  const folder = join(from, "node_modules", name);
  if (existsSync(folder)) return realpathSync.native(folder);
  return dirname(from) === from ? undefined : findFolder(name, dirname(from));
}

/** The package that code in the folder `from` gets by this name. */
export function findPackage(name: string, from: string): Package | undefined {
  const folder = findFolder(name, from);
  return folder && existsSync(folder) ? { name, folder: resolve(folder) } : undefined;
}

export function readPackageJson(folder: string): PackageJson {
  const file = join(folder, "package.json");
  return existsSync(file) ? JSON.parse(readText(file)) : {};
}

export const isOptional = (name: string, json: PackageJson): boolean =>
  name in (json.optionalDependencies ?? {}) || json.peerDependenciesMeta?.[name]?.optional === true;

/** The names of what is installed along with a package. An optional peer is there only by chance. */
export function dependencyNames(json: PackageJson): string[] {
  const peers = Object.keys(json.peerDependencies ?? {}).filter((name) => !isOptional(name, json));
  return [...Object.keys({ ...json.dependencies, ...json.optionalDependencies }), ...peers];
}

const MOST_LEVELS = 8;

const placeIn = (parent: string, name: string): string => `${parent && `${parent}/`}node_modules/${name}`;
const parentOf = (place: string): string => place.slice(0, Math.max(0, place.lastIndexOf("/node_modules/")));

/**
 * Gives `roots` and all that they need a place, such as `node_modules/a/node_modules/b`, so that Node finds the
 * right version of each with no links. The result is by place.
 */
export function layOut(roots: readonly Package[], needs: (user: Package) => Package[]): Map<string, Package> {
  const places = new Map<string, Package>();
  const seenFrom = (place: string, name: string): Package | undefined =>
    places.get(placeIn(place, name)) ?? (place ? seenFrom(parentOf(place), name) : undefined);

  for (const root of roots) {
    // A second version of a root is loaded by its path, so any free name will do.
    const place = placeIn("", root.name);
    places.set(places.has(place) ? `${place}~${places.size}` : place, root);
  }
  // This loop also reaches the places that it adds.
  for (const [place, user] of places) {
    if (place.split("/node_modules/").length > MOST_LEVELS)
      throw new InputError(
        `Versions of the package "${user.name}" need each other in a circle. Install just one.`,
      );
    for (const needed of needs(user)) {
      const seen = seenFrom(place, needed.name);
      if (seen?.folder !== needed.folder) places.set(placeIn(seen ? place : "", needed.name), needed);
    }
  }
  return places;
}
