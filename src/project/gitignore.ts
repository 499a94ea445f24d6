/** What git would ignore in a folder. It needs neither git nor a repository. */
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, posix, resolve } from "node:path";
import ignore from "ignore";
import { readText } from "../runtime/edited-files.ts";
import { isFile, posixRelative } from "../system/files.ts";

/** `name` is a path from the folder, with a slash at its end if it is a folder itself. */
export type IsIgnored = (name: string) => boolean;

const literal = (path: string): string => path.replace(/[\\*?[\]]/g, "\\$&");
/** PowerShell's `>>` adds UTF-16 to a file of UTF-8. Without its zeros, that reads as ASCII. */
const linesOf = (file: string): string[] =>
  isFile(file)
    ? readText(file)
        .replaceAll("\0", "")
        .split(/\r?\n|\r/)
    : [];

/** The rules of the .gitignore in the folder `place`, as they would be written in `top`. */
function rulesIn(top: string, place: string): string[] {
  const lines = linesOf(join(top, place, ".gitignore"));
  if (place === ".") return lines;
  return lines
    .filter((line) => /^[^#]/.test(line) && line.trim())
    .map((line) => {
      const pattern = line.replace(/^!/, "");
      const below = /\/./.test(pattern.trimEnd()) ? pattern.replace(/^\//, "") : `**/${pattern}`;
      return `${pattern === line ? "" : "!"}/${literal(place)}/${below}`;
    });
}

/** From the top down to the folder that holds `name`. */
const foldersAbove = (name: string): string[] =>
  name === "." ? [] : [...foldersAbove(posix.dirname(name)), posix.dirname(name)];

/** Reads each .gitignore at or below `top`/`base` once a name needs it. */
function matcher(top: string, base: string, outerRules: readonly string[]): IsIgnored {
  // Letter case never counts, so that the same files stay out on every system.
  const rules = ignore({ allowRelativePaths: true }).add(outerRules);
  const read = new Set(foldersAbove(base));
  return (name) => {
    const path = posix.join(base, name);
    for (const place of foldersAbove(path).filter((each) => !read.has(each))) {
      read.add(place);
      rules.add(rulesIn(top, place));
    }
    return rules.ignores(path);
  };
}

/** The repository's top folder, or else the disk's. */
const topOf = (folder: string): string =>
  existsSync(join(folder, ".git")) || dirname(folder) === folder ? folder : topOf(dirname(folder));

/** The rules that a repository takes from the user's settings and from .git/info/exclude. */
function repositoryRules(top: string): string[] {
  if (!existsSync(join(top, ".git"))) return [];
  const ask = (...args: string[]): string | undefined =>
    spawnSync("git", args, { cwd: top, encoding: "utf8", windowsHide: true }).stdout?.trim();
  const files = [
    ask("config", "--path", "core.excludesFile") ||
      join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git/ignore"),
    isFile(join(top, ".git")) ? ask("rev-parse", "--git-path", "info/exclude") : ".git/info/exclude",
  ];
  return files.flatMap((file) => (file ? linesOf(resolve(top, file)) : []));
}

/** By the .gitignore files in `folder` and below it. */
export const ignoredWithin = (folder: string): IsIgnored => matcher(folder, ".", []);

/**
 * By those above `folder` too. But if these ignore the program's `entry` itself, as a home folder's "*" does, they are
 * not about this program, and do not count.
 */
export function ignoredByGit(folder: string, entry: string): IsIgnored {
  const real = realpathSync.native(folder);
  const top = topOf(real);
  const base = posixRelative(top, real) || ".";
  const above = foldersAbove(base);
  const outerRules = [
    ...repositoryRules(top),
    ...above.flatMap((place) => rulesIn(top, place)),
    // A folder that is ignored as a whole was named by the user all the same.
    ...[...above, base].slice(1).map((place) => `!/${literal(place)}/`),
  ];
  const isForeign = ignore({ allowRelativePaths: true }).add(outerRules).ignores(posix.join(base, entry));
  return matcher(top, base, isForeign ? [] : outerRules);
}
