import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { parseArgsStringToArgv } from "string-argv";
import { InputError } from "../game.ts";
import { type FrozenBot, freeze } from "./frozen.ts";
import type { ProcessLaunch } from "./launch.ts";

/** On Windows `python3` is often only a link to the store. */
export const PYTHON = process.platform === "win32" ? "python" : "python3";
const MAX_HASHED_BYTES = 256 * 2 ** 20;

/** The content of a frozen bot of the kind `command`. */
interface CommandLine {
  readonly words: readonly string[];
  readonly cwd: string;
  /** The hash of each file that it names, so that a rebuilt program counts as another bot. */
  readonly files: Readonly<Record<string, string>>;
}

/** Unlike `statSync`, takes any text, however long or odd. */
export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** `+` stands for a space, as under the official judger, except inside a path that exists. */
function splitAtPluses(text: string): string[] {
  const parts = text.split("+");
  const words: string[] = [];
  for (let start = 0, end = parts.length; start < parts.length; start = end, end = parts.length) {
    while (end > start + 1 && !existsSync(parts.slice(start, end).join("+"))) end--;
    words.push(parts.slice(start, end).join("+"));
  }
  return words.filter(Boolean);
}

export function splitCommandLine(text: string): string[] {
  // `python+my bots/main.py` needs no quotes if the path exists.
  const pieces = splitAtPluses(text);
  if (pieces.every((piece) => existsSync(piece) || !/[\s"']/.test(piece))) return pieces;
  // Quotes keep a plus, as they keep a space.
  const isQuoted = (word: string): boolean => text.includes(`"${word}"`) || text.includes(`'${word}'`);
  return parseArgsStringToArgv(text).flatMap((word) => (isQuoted(word) ? [word] : splitAtPluses(word)));
}

function hashFile(path: string): string {
  const { size, mtimeMs } = statSync(path);
  if (size > MAX_HASHED_BYTES) return `${size}@${mtimeMs}`;
  return createHash("sha256").update(readFileSync(path)).digest("hex");
}

/** `./zlw/main` is "zlw", and `python bots/rush.py 3` is "rush 3". */
function nameOf(words: readonly string[]): string {
  const program = words.findLastIndex(isFile);
  if (program < 0) return words.join(" ").slice(0, 40);
  const path = resolve(words[program]);
  const stem = basename(path).replace(/\.\w+$/, "");
  return [stem === "main" ? basename(dirname(path)) : stem, ...words.slice(program + 1)].join(" ");
}

export function freezeCommand(text: string): FrozenBot {
  const words = splitCommandLine(text);
  if (words.length === 0) throw new InputError("A BOT is empty. Name a project, a file or a command.");
  if (/\.py$/i.test(words[0])) words.unshift(PYTHON);
  const files = Object.fromEntries(words.filter(isFile).map((word) => [resolve(word), hashFile(word)]));
  const line: CommandLine = { words, cwd: process.cwd(), files };
  return freeze(nameOf(words), "command", JSON.stringify(line));
}

const lineOf = ({ content }: FrozenBot): CommandLine => JSON.parse(Buffer.from(content).toString());

/** The files that a command line names and that are no longer as they were frozen. Other bots have none. */
export function changedFiles(bot: FrozenBot): string[] {
  if (bot.kind !== "command") return [];
  const { files } = lineOf(bot);
  return Object.keys(files).filter((file) => !isFile(file) || hashFile(file) !== files[file]);
}

export type PlacedCommand = ProcessLaunch & { readonly cwd: string };

/** The command as it was typed, where it was typed. */
export function launchCommand(bot: FrozenBot): PlacedCommand {
  const { words, cwd } = lineOf(bot);
  const [program, ...args] = words;
  // On Windows `./main` means main.exe, so a path need not exist as it is written.
  const isPath = basename(program) !== program || isFile(resolve(cwd, program));
  return { command: isPath ? resolve(cwd, program) : program, args, cwd };
}

/** The same command in another working directory, with the paths among its arguments made absolute. */
export function moveCommand({ command, args, cwd }: PlacedCommand, folder: string): PlacedCommand {
  const absolute = (word: string): string =>
    word && existsSync(resolve(cwd, word)) ? resolve(cwd, word) : word;
  return { command, args: args.map(absolute), cwd: folder };
}
