/** Works out which files make up a bot that runs where it lies. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve, sep } from "node:path";
import { isFile, look, readHead } from "../system/files.ts";
import { wayUpIn } from "./code-scan.ts";

const MAX_ENTRIES = 5000;
const MAX_READ_BYTES = 128 * 2 ** 20;
/** A larger file is known by its size and time. */
const MAX_HASHED_BYTES = 16 * 2 ** 20;

/** Tools' folders, and installed packages. */
const SKIPPED_NAME = /^(\.(git|idea|vs|vscode|DS_Store|\w+_cache)|\.?venv|node_modules|__pycache__)$/i;
/** How the kit's results files, wire logs, mind files and pages begin, under whatever name. */
const KIT_OUTPUT =
  /^\{"format":"[^"]+","version":\d|^<!doctype html>\n<html (data-generator="create-miracle-bot"|lang="en">.*<title>Arena: )/;
const BUILT_ZIP = /[\\/]submissions[\\/].*-[\da-f]{12}\.zip$/;
const SCRIPT = /\.(py|[cm]?[jt]s)$/i;
/** The only interpreters whose packages the kit can follow. */
export const PYTHON_NAME = /^(py|pypy|python)[\d.]*(\.exe)?$/i;
export const NODE_NAME = /^node(js)?(\.exe)?$/i;
const SHELL_SCRIPT = /\.(sh|cmd|bat|ps1)$/i;

export interface CommandFiles {
  /** A stamp of each file that the bot may read, by its full path. */
  readonly stamps: Readonly<Record<string, string>>;
  /** Those that must not change during a run: what the command names, and the scripts beside those. */
  readonly code: readonly string[];
  /** The same, less an interpreter. */
  readonly sources: readonly string[];
  /** The folders that `stamps` covers. */
  readonly folders: readonly string[];
  /** False if the command itself may start anything, or its folders cannot be listed. */
  readonly isComplete: boolean;
  /** A script may reach above its folder, and so would miss something in a copy. */
  readonly leadsUp?: boolean;
}

const hashOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

/** Changes when the file does. Undefined if there is none. */
export function stampOf(file: string): string | undefined {
  const stats = look(file);
  if (!stats?.isFile()) return undefined;
  return stats.size > MAX_HASHED_BYTES ? `${stats.size}@${stats.mtimeMs}` : hashOf(readFileSync(file));
}

/** Also what belongs to such a file: a run's lock and its games with trouble, a replay and its logic's log. And builds. */
function isKitOutput(path: string): boolean {
  if (BUILT_ZIP.test(path) || (basename(path) === "build" && isFile(join(path, "one-thread.c")))) return true;
  const stem = path.replace(/\.(lock|games|parts|logic\.log)$/, "");
  const isOutput = (file: string): boolean => isFile(file) && KIT_OUTPUT.test(readHead(file).toString());
  return isOutput(stem) || isOutput(`${stem}.mind.json`);
}

/** The files in and below these folders. Undefined if they are too many, or cannot all be listed. */
function filesBelow(roots: readonly string[]): string[] | undefined {
  const files: string[] = [];
  const visited = new Set<string>();
  let [entries, bytes] = [0, 0];
  // A set also goes through what is added to it on the way.
  const folders = new Set(roots);
  for (const folder of folders) {
    const real = realpathSync.native(folder);
    if (visited.has(real)) continue;
    visited.add(real);
    for (const name of readdirSync(folder).filter((each) => !SKIPPED_NAME.test(each))) {
      const path = join(folder, name);
      const stats = isKitOutput(path) ? undefined : look(path);
      if (stats?.isDirectory()) folders.add(path);
      if (stats?.isFile()) {
        files.push(path);
        if (stats.size <= MAX_HASHED_BYTES) bytes += stats.size;
      }
      if (++entries > MAX_ENTRIES || bytes > MAX_READ_BYTES) return undefined;
    }
  }
  return files.sort();
}

/** Where an interpreter lies, among programs that are no part of the bot. */
function isProgramFolder(folder: string): boolean {
  const onPath = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return [dirname(process.execPath), ...onPath].some((each) => resolve(each) === folder);
}

const isPython = (file: string): boolean => /\.py$/i.test(file);

/** A shell script may start anything. */
const isShellScript = (file: string): boolean =>
  SHELL_SCRIPT.test(file) || (!SCRIPT.test(file) && readHead(file, 2).toString() === "#!");

const stampAll = (files: readonly string[]): Record<string, string> =>
  Object.fromEntries(files.map((file) => [file, stampOf(file) ?? ""]));

/** A command's files are all those in its working folder, in the folders that it names, and beside the files that it names. */
export function findCommandFiles(words: readonly string[], cwd: string): CommandFiles {
  // A path may follow a flag's "=".
  const paths = words.map((word) => resolve(cwd, word.replace(/^-[\w-]+=/, "")));
  const named = paths.filter(isFile);
  const isInterpreted = [PYTHON_NAME, NODE_NAME].some((name) => name.test(basename(words[0])));
  const own = named.filter((file) => file !== paths[0] || !(isInterpreted || isProgramFolder(dirname(file))));
  const folders = [cwd, ...own.map(dirname), ...paths.filter((path) => look(path)?.isDirectory())];
  try {
    const files = filesBelow(folders);
    if (files) {
      const isScriptBeside = (file: string): boolean =>
        SCRIPT.test(file) &&
        own.some(
          (each) =>
            SCRIPT.test(each) &&
            isPython(each) === isPython(file) &&
            file.startsWith(join(dirname(each), sep)),
        );
      const scripts = files.filter(isScriptBeside);
      const code = [...new Set([...named, ...scripts])];
      const hasInlineScript = words.some((word, at) => /\s/.test(word) && !look(paths[at]));
      const isKnownProgram = isInterpreted || own.includes(paths[0]);
      const isComplete = isKnownProgram && own.length > 0 && !own.some(isShellScript) && !hasInlineScript;
      const stamps = stampAll([...new Set([...code, ...files])]);
      const leadsUp = scripts.some((file) => wayUpIn(readFileSync(file, "utf8")));
      return { stamps, code, sources: [...new Set([...own, ...scripts])], folders, isComplete, leadsUp };
    }
  } catch (error) {
    // A file or a folder that may not be read leaves the list incomplete.
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
  }
  return { stamps: stampAll(named), code: named, sources: [], folders: [], isComplete: false };
}
