import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { InputError } from "../game.ts";
import { isOutside, megabytes, posixRelative } from "./files.ts";
import { isSourceFile } from "./project.ts";
import { isTable } from "./source-map.ts";
import type { Source } from "./sources.ts";

const MOST_BYTES = 256_000_000;
const MOST_FILES = 2_000;
/** Hidden files may hold secrets, and the rest is output or other people's. */
const STAYS_BEHIND = /(^|\/)\.(?!pnpm\/)|^(build|submissions|vendor)(\/|$)|(^|\/)node_modules$/;
const NO_READ = /write|append|mkdir|^(from|import|require)$/i;
const SYSTEM_FILE = /^\/(dev|proc|sys)\//;
/** Every quoted text that could be a path, between any `${}`, with the call or keyword before it. */
const QUOTED = /(?:\b(\w{1,30})[( ]\s*)?["'`}]((?:[^"'`}\\$\n]|\\\\){1,255})(?=["'`]|\$\{)/g;

/** The files that a bot reads at run time. */
export interface Neighbours {
  readonly files: Record<string, Uint8Array>;
  /** Why some of what it names cannot come along. */
  readonly problems: readonly string[];
}

const usesFiles = ({ builtIns }: Source): boolean => builtIns.some((name) => /^fs\b/.test(name));

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined; // much quoted text is not even a valid path
  }
}

function quotedPaths({ text }: Source): Set<string> {
  const paths = [...(isTable(text) ? "" : text).matchAll(QUOTED)]
    .filter(([, call = ""]) => !NO_READ.test(call))
    .map(([, , path]) => path.replaceAll("\\\\", "\\"))
    // Two leading slashes would make Windows look for another machine.
    .filter((path) => !/^[\\/]{2}/.test(path));
  // "/table.bin" may be the end of `__dirname + "/table.bin"`.
  return new Set(paths.flatMap((path) => [path, path.replace(/^\//, "")]));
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
    const travels =
      !isAbsolute(quoted) && !quoted.includes("\\") && !isOutside(name) && !STAYS_BEHIND.test(name);
    if (stats.isDirectory()) {
      if (travels && usesFiles(source) && !/^[./\\]*$/.test(quoted) && name !== "") addFolder(path);
    } else if (stats.isFile()) {
      if (travels) add(path, stats.size);
      else if (!source.isDependency) {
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
    for (const quoted of quotedPaths(source)) addNamed(source, quoted, dirname(source.path));
  }

  const files = [...found].map((path) => [posixRelative(folder, path), readFileSync(path)] as const);
  return {
    files: Object.fromEntries(files.sort(([a], [b]) => (a < b ? -1 : 1))),
    problems: [...new Set(problems)],
  };
}
