/** Makes a whole copy of a logic's or a bot's folder, since programs write files there, and even rewrite their own. */
import {
  constants,
  copyFileSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { InputError } from "../game.ts";
import { isFile, isOutside, look, megabytes, posixRelative } from "../system/files.ts";
import type { PlacedCommand } from "./command-line.ts";
import { ifReadable } from "./work-folder.ts";

const MAX_BYTES = 512_000_000;
const MAX_ENTRIES = 20_000;
const LEFT_OUT = [".git", "__pycache__"];
/** What the kit writes. These folders come empty. */
export const KIT_OUTPUT = ["replays", "results", "submissions"];

/** Installed packages are large, and no game writes to them. */
export const holdsPackages = (folder: string): boolean =>
  basename(folder) === "node_modules" ||
  isFile(join(folder, "pyvenv.cfg")) ||
  isFile(join(folder, "conda-meta/history"));

function copyFolder(source: string, target: string, only?: ReadonlySet<string>): void {
  let [entries, bytes] = [0, 0];
  const copy = (from: string, to: string, above: readonly string[]): void => {
    const stats = look(from);
    if (only && stats?.isFile() && !only.has(from)) return;
    bytes += stats?.isFile() ? stats.size : 0;
    if (++entries > MAX_ENTRIES || bytes > MAX_BYTES) {
      throw new InputError(
        `Each game gets a copy of ${source}, but that has over ${MAX_ENTRIES} files or ` +
          `${megabytes(MAX_BYTES)}. Give the program a folder of its own.`,
      );
    }
    // A link is followed, since a copy of it would lead to the user's file.
    if (stats?.isFile()) copyFileSync(from, to, constants.COPYFILE_FICLONE);
    if (!stats?.isDirectory()) return;
    const real = realpathSync(from);
    // The copy itself lies below a program that is in the temporary folder.
    if (above.includes(real) || real === scratch) return;
    if (above.length > 0 && holdsPackages(from)) {
      symlinkSync(from, to, "junction");
      return;
    }
    mkdirSync(to);
    if (!only && above.length === 1 && KIT_OUTPUT.includes(basename(from))) return;
    for (const name of readdirSync(from).filter((each) => !LEFT_OUT.includes(each))) {
      ifReadable(join(to, name), () => copy(join(from, name), join(to, name), [...above, real]));
    }
  };
  const scratch = realpathSync(dirname(target));
  copy(source, target, []);
}

/** Node looks for these in the folders above a script. */
function bringNodeFiles(source: string, scratch: string): void {
  const above = (folder: string): string[] =>
    dirname(folder) === folder ? [] : [dirname(folder), ...above(dirname(folder))];
  const nearest = (name: string): string | undefined =>
    above(source)
      .map((folder) => join(folder, name))
      .find(look);
  const [manifest, packages] = [nearest("package.json"), nearest("node_modules")];
  if (manifest) ifReadable(scratch, () => copyFileSync(manifest, join(scratch, "package.json")));
  if (packages) symlinkSync(packages, join(scratch, "node_modules"), "junction");
}

/**
 * Copies the program into the empty folder `scratch`, and gives the command that runs that copy.
 * `only` lists its files, where they are known. They may then lie in the kit's folders too.
 */
export function copyProgram(
  { command, args, cwd: source }: PlacedCommand,
  scratch: string,
  only?: ReadonlySet<string>,
): PlacedCommand {
  const cwd = join(scratch, "work");
  copyFolder(source, cwd, only);
  bringNodeFiles(source, scratch);
  const moved = (word: string): string => {
    const path = posixRelative(source, word);
    const isCopied = isAbsolute(word) && !isOutside(path) && !holdsPackages(join(source, path.split("/")[0]));
    return isCopied && look(join(cwd, path)) ? join(cwd, path) : word;
  };
  return { command: moved(command), args: args.map(moved), cwd };
}

/** The same for a command that also names files in other `folders`. Their copies lie inside that of its working folder. */
export function copyFolders(
  program: PlacedCommand,
  folders: readonly string[],
  scratch: string,
  only: ReadonlySet<string>,
): PlacedCommand {
  const copies = new Map<string, string>();
  const copyOf = (path: string): string | undefined => {
    const [source, copy] = [...copies].find(([each]) => !isOutside(posixRelative(each, path))) ?? [];
    if (source === undefined || copy === undefined) return undefined;
    const name = posixRelative(source, path);
    return holdsPackages(join(source, name.split("/")[0])) ? undefined : join(copy, name);
  };
  const cwd = join(scratch, "work");
  for (const source of new Set([program.cwd, ...folders])) {
    if (copyOf(source)) continue;
    const parent = copies.size === 0 ? scratch : join(cwd, `.folder-${copies.size}`);
    mkdirSync(parent, { recursive: true });
    // Node must not take the working folder's package.json for this folder's.
    writeFileSync(join(parent, "package.json"), "{}");
    copies.set(source, copyProgram({ ...program, cwd: source }, parent, only).cwd);
  }
  const moved = (word: string): string => {
    const [flag] = /^(-[\w-]+=)?/.exec(word) as RegExpExecArray;
    const path = resolve(program.cwd, word.slice(flag.length));
    const staysTrue = !isAbsolute(word.slice(flag.length)) && !isOutside(posixRelative(program.cwd, path));
    return staysTrue || !look(path) ? word : flag + (copyOf(path) ?? path);
  };
  return { command: moved(program.command), args: program.args.map(moved), cwd };
}
