import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { InputError } from "../game.ts";
import { isOutside, megabytes, posixRelative } from "./files.ts";
import { isSourceFile } from "./project.ts";
import type { Source } from "./sources.ts";

const MOST_BYTES = 256_000_000;
const MOST_FILES = 2_000;
/** Hidden files may hold secrets, and the rest is output or other people's. */
const STAYS_BEHIND = /(^|\/)\.|^(build|submissions|vendor)(\/|$)|(^|\/)node_modules$/;
const SYSTEM_FILE = /^\/(dev|proc|sys)\//;
/** Every quoted text that could be a path, up to its first `${`, with the call that it is the first argument of. */
const QUOTED = /(?:\b(\w{1,30})\(\s*)?["'`]((?:[^"'`\\$\n]|\\\\){1,255})(?=["'`]|\$\{)/g;

/** The files that a bot reads at run time. */
export interface Neighbours {
  readonly files: Record<string, Uint8Array>;
  /** Why some of what it names cannot come along. */
  readonly problems: readonly string[];
}

const usesFiles = ({ builtIns }: Source): boolean => builtIns.some((name) => /^fs\b/.test(name));

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined; // most quoted text is no path at all
  }
}

function quotedPaths({ text }: Source): string[] {
  const read = [...text.matchAll(QUOTED)].filter(([, call = ""]) => !/write|append|mkdir/i.test(call));
  // Two leading slashes would make Windows look for another machine.
  return [...new Set(read.map(([, , path]) => path.replaceAll("\\\\", "\\")))].filter(
    (path) => !/^[\\/]{2}/.test(path),
  );
}

/**
 * Finds what a bot that uses `fs` may read: all under src/ that is not code, and each file or folder of the project
 * that the code names. `bundled` are the paths that are in the bundle already.
 */
export function findNeighbours(
  folder: string,
  sources: readonly Source[],
  bundled: ReadonlySet<string>,
): Neighbours {
  const found = new Set<string>();
  const problems: string[] = [];
  let bytes = 0;

  const add = (path: string, size: number): void => {
    if (found.has(path)) return;
    found.add(path);
    bytes += size;
    if (bytes <= MOST_BYTES && found.size <= MOST_FILES) return;
    throw new InputError(
      `The files that the bot may read pass ${megabytes(MOST_BYTES)} or ${MOST_FILES} files, at ${path}. ` +
        "Move those that it does not need out of src/ and out of the folders that its code names.",
    );
  };
  const addFolder = (path: string): void => {
    for (const entry of readdirSync(path, { withFileTypes: true })) {
      const inner = join(path, entry.name);
      if (STAYS_BEHIND.test(posixRelative(folder, inner)) || isSourceFile(inner) || bundled.has(inner))
        continue;
      const stats = statOf(inner);
      if (entry.isDirectory()) addFolder(inner);
      else if (stats?.isFile()) add(inner, stats.size);
    }
  };
  const addNamed = (source: Source, quoted: string, base: string): void => {
    const path = resolve(base, quoted);
    const stats = statOf(path);
    if (!stats || isSourceFile(path) || SYSTEM_FILE.test(path)) return;
    const name = posixRelative(folder, path);
    const travels = !isAbsolute(quoted) && !isOutside(name) && !STAYS_BEHIND.test(name);
    if (stats.isDirectory()) {
      if (travels && usesFiles(source) && !/^[./\\]*$/.test(quoted) && name !== "") addFolder(path);
    } else if (stats.isFile() && !(bundled.has(path) && !usesFiles(source))) {
      if (travels) add(path, stats.size);
      else if (!source.isDependency && !bundled.has(path)) {
        problems.push(
          `${source.name} names "${quoted}", which will not be on the server. Put the file under src/, ` +
            'with no leading dot, and find it with new URL("./its-name", import.meta.url).',
        );
      }
    }
  };

  const own = sources.filter((source) => !source.isDependency);
  if (own.some(usesFiles)) {
    if (statOf(join(folder, "src"))?.isDirectory()) addFolder(join(folder, "src"));
    for (const source of own) {
      for (const quoted of quotedPaths(source)) {
        for (const base of new Set([dirname(source.path), folder])) addNamed(source, quoted, base);
      }
    }
  }
  for (const source of sources.filter((source) => source.isDependency && usesFiles(source))) {
    // A dependency's "/table.bin" is the end of `__dirname + "/table.bin"`.
    for (const quoted of quotedPaths(source))
      addNamed(source, quoted.replace(/^\//, ""), dirname(source.path));
  }

  const files = [...found].map((path) => [posixRelative(folder, path), readFileSync(path)] as const);
  return {
    files: Object.fromEntries(files.sort(([a], [b]) => (a < b ? -1 : 1))),
    problems: [...new Set(problems)],
  };
}
