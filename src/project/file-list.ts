/** Chooses the files that go with a bot: its own but for the private ones, and what "miracle.files" says. */
import { createRequire } from "node:module";
import { isAbsolute, join, posix, resolve } from "node:path";
import type Picomatch from "picomatch";
import { InputError } from "../game.ts";
import { isOutside, look, posixRelative } from "../system/files.ts";
import { type FoundFile, isHidden, walk } from "../system/walk.ts";
import { type IsIgnored, ignoredByGit, ignoredWithin } from "./gitignore.ts";
import { describeWithheld, type Withheld, withhold } from "./private-files.ts";
import type { Project } from "./project.ts";

const MODULES = "node_modules/";

export interface Selection {
  readonly files: readonly FoundFile[];
  readonly withheld: readonly Withheld[];
  /** The files that a "!" entry took out. */
  readonly dropped?: readonly string[];
}

/** Loaded late, since most folders list nothing. */
const picomatch = (): typeof Picomatch => createRequire(import.meta.url)("picomatch");

const clean = (entry: string): string =>
  posix.normalize(entry.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");

/** Tests a name against files, folders and patterns. */
function matcher(entries: readonly string[]): (name: string) => boolean {
  if (entries.length === 0) return () => false;
  const matches = picomatch()(
    entries.flatMap((entry) => [entry, `${entry}/**`]),
    { dot: true },
  );
  return (name) => matches(name) || entries.some((entry) => `${name}/`.startsWith(`${entry}/`));
}

/** On Windows `!src/Private` names the folder `private` too, and what is private must stay out on every system. */
function caselessMatcher(entries: readonly string[]): (name: string) => boolean {
  const matches = matcher(entries.map((entry) => entry.toLowerCase()));
  return (name) => matches(name.toLowerCase());
}

/** The pattern with one letter added, lost or changed, or two swapped. */
const typosOf = (pattern: string): string[] =>
  [...pattern.matchAll(/[\p{L}\d]/gu)].flatMap(({ 0: letter, index }) => {
    const [before, after] = [pattern.slice(0, index), pattern.slice(index + letter.length)];
    const middles = ["", "?", `?${letter}`, `${letter}?`];
    const swapped = after.replace(/^[\p{L}\d]/u, `$&${letter}`);
    return [
      ...middles.map((middle) => before + middle + after),
      before + (swapped === after ? letter + after : swapped),
    ];
  });

export const neverGoesIn = (name: string): boolean =>
  isHidden(name) || /^(build|submissions)(\/|$)|(^|\/)node_modules(\/|$)/.test(name);

/** Adds to `withheld` what it passes over. It enters no private folder, and follows no link to a private file. */
function* walkPublic(
  folder: string,
  start: string,
  skips: (name: string) => boolean,
  whyNot: (name: string) => Withheld | undefined,
  withheld: Withheld[],
): Generator<FoundFile> {
  const verdicts = new Map<string, boolean>();
  const isPrivate = (name: string): boolean => {
    const found = whyNot(name);
    if (found) withheld.push(found);
    return found !== undefined;
  };
  yield* walk(folder, start, (name) => {
    if (!verdicts.has(name)) verdicts.set(name, skips(name) || isPrivate(name));
    return verdicts.get(name) as boolean;
  });
}

/** The "miracle.files" of a project, or of the folder of a bot in another language. */
export class FileList {
  /** The entries that start with node_modules/, without that. */
  readonly packages: readonly string[];
  readonly isIgnored: IsIgnored;
  readonly #folder: string;
  readonly #wanted: readonly string[];
  readonly #unwanted: readonly string[];
  readonly #isUnwanted: (name: string) => boolean;

  constructor({ folder, entry, files = [] }: Pick<Project, "folder" | "entry" | "files">) {
    const wanted = files.filter((each) => !each.startsWith("!")).map(clean);
    this.packages = wanted.flatMap((each) => (each.startsWith(MODULES) ? each.slice(MODULES.length) : []));
    this.isIgnored = ignoredByGit(folder, posixRelative(folder, entry));
    this.#folder = folder;
    this.#wanted = wanted.filter((each) => !each.startsWith(MODULES));
    this.#unwanted = files.filter((each) => each.startsWith("!")).map((each) => clean(each.slice(1)));
    this.#isUnwanted = caselessMatcher(this.#unwanted);
  }

  /** Whether an entry names this file, or a folder that holds it. */
  lists(name: string): boolean {
    return matcher(this.#wanted)(name);
  }

  badEntry(entry: string, fault: string): InputError {
    return new InputError(
      `${join(this.#folder, "package.json")} lists "${entry}" in "miracle.files", but ${fault}.`,
    );
  }

  /**
   * All at or below `start` that is neither private nor among `skips`, then what the list asks for, then `more`; less
   * what the list leaves out. `check` sees each file as it is found, and may throw.
   */
  select(
    start: string,
    skips: (name: string) => boolean,
    { more, check }: { readonly more?: Selection; readonly check?: (file: FoundFile) => void } = {},
  ): Selection {
    const withheld = [...(more?.withheld ?? [])];
    const whyNot = (name: string): Withheld | undefined => withhold(this.#folder, name, this.isIgnored);
    const sources = [
      walkPublic(this.#folder, start, (name) => isHidden(name) || skips(name), whyNot, withheld),
      ...this.#wanted.map((entry) => this.#listed(entry, withheld)),
      more?.files ?? [],
    ];
    const files = new Map<string, FoundFile>();
    const dropped: string[] = [];
    for (const source of sources) {
      for (const file of source) {
        if (this.#isUnwanted(file.name)) dropped.push(file.name);
        else if (!files.has(file.name)) {
          check?.(file);
          files.set(file.name, file);
        }
      }
    }
    const goesIn = (name: string): boolean =>
      name.endsWith("/") ? [...files.keys()].some((each) => each.startsWith(name)) : files.has(name);
    const isOut = ({ name }: Withheld): boolean => !goesIn(name) && !this.#isUnwanted(name);
    return {
      files: [...files.values()],
      dropped,
      withheld: [...new Map(withheld.filter(isOut).map((each) => [each.name, each])).values()],
    };
  }

  /** Throws unless each "!" entry does its work, for a typo would let private files in. */
  checkUnwanted({ files, dropped = [] }: Selection): void {
    for (const entry of this.#unwanted) {
      if (dropped.some(caselessMatcher([entry]))) continue;
      const packed = files.filter(({ name }) => name.startsWith(MODULES) === entry.startsWith(MODULES));
      if (entry.startsWith(MODULES) && packed.length === 0) continue;
      const pattern = entry.trim();
      const isMeant = caselessMatcher([
        posix.join("**", pattern),
        posixRelative(this.#folder, resolve(this.#folder, pattern)) || ".",
      ]);
      // "!*.log" is easily taken to mean every folder, as it would in a .gitignore.
      const missed = packed.find(({ name }) => isMeant(name))?.name;
      if (missed) {
        throw this.badEntry(
          `!${entry}`,
          `that leaves nothing out, and ${missed} would go into the zip. Write the path from the project's folder, such as "!${missed}", ` +
            "or start a pattern with **/",
        );
      }
      const { base, isGlob } = picomatch().scan(entry);
      // What git ignores is missing from a fresh clone, and stays out anyway.
      if (this.#holds(entry) || (!isOutside(entry) && this.isIgnored(`${entry}/`))) continue;
      const isNear = caselessMatcher(typosOf(pattern));
      const near = packed.find(({ name }) => isNear(name))?.name;
      // A pattern may wait for its files, as "!**/*.log" does.
      if (isGlob && !near && (base === "" || this.#holds(base))) continue;
      throw this.badEntry(
        `!${entry}`,
        `that names no file${near ? `, and ${near} would go into the zip` : ""}. Check the spelling, or remove the entry. ` +
          "Name what is only there at times in .gitignore",
      );
    }
  }

  /** Whether there is such a file or folder, in any letter case. */
  #holds(entry: string): boolean {
    if (isOutside(entry)) return false;
    const isNamed = caselessMatcher([entry]);
    const base = picomatch().scan(entry).base.toLowerCase();
    const leadsAway = (name: string): boolean =>
      base
        ? !`${base}/`.startsWith(`${name.toLowerCase()}/`) && !name.toLowerCase().startsWith(`${base}/`)
        : neverGoesIn(name);
    let isFound = false;
    const skips = (name: string): boolean => {
      isFound ||= isNamed(name);
      return isFound || (name !== "" && leadsAway(name));
    };
    Array.from(walk(this.#folder, "", skips));
    return isFound;
  }

  /** As with npm, an entry overrules the .gitignore files above it. Keys and backups go in only by their own name. */
  *#listed(entry: string, withheld: Withheld[]): Generator<FoundFile> {
    if (isOutside(entry) || isAbsolute(entry) || entry === ".")
      throw this.badEntry(entry, "that is not inside the project. List a file or folder that is");
    const stats = look(join(this.#folder, entry));
    const base = stats ? entry : picomatch().scan(entry).base;
    const ignoredInside = ignoredWithin(join(this.#folder, base));
    const isIgnored = (name: string): boolean =>
      stats !== undefined && name.startsWith(`${base}/`) && ignoredInside(name.slice(base.length + 1));
    const matches = matcher([entry]);
    const whyNot = (name: string): Withheld | undefined =>
      name === entry || !(stats || matches(name)) ? undefined : withhold(this.#folder, name, isIgnored);
    const before = withheld.length;
    let isEmpty = true;
    for (const file of walkPublic(this.#folder, base, neverGoesIn, whyNot, withheld)) {
      if (!matches(file.name)) continue;
      isEmpty = false;
      yield file;
    }
    if (!isEmpty) return;
    throw this.badEntry(
      entry,
      withheld.length > before
        ? `all there is private, such as ${describeWithheld(withheld[before])}. List such a file by its own name`
        : "no file there can go into the zip. Check the spelling. Hidden files, build/, submissions/ and links " +
            "to hidden files or out of the project never go in",
    );
  }
}
