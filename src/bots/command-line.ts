import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { parseArgsStringToArgv } from "string-argv";
import { InputError } from "../game.ts";
import { isFile } from "../system/files.ts";
import { type CommandFiles, findCommandFiles, stampOf } from "./command-files.ts";
import { type FrozenBot, freeze } from "./frozen.ts";
import type { ProcessLaunch } from "./launch.ts";

/** On Windows `python3` is often only a link to the store. */
export const PYTHON = process.platform === "win32" ? "python" : "python3";
const THIS_PROCESS = randomUUID();
const NO_FILES: CommandFiles = { stamps: {}, code: [], sources: [], folders: [], isComplete: false };

/** The content of a frozen bot of the kind `command`. */
export interface CommandLine extends CommandFiles {
  readonly words: readonly string[];
  readonly cwd: string;
  /** Keeps a bot whose files are not all known from being taken for an earlier one. */
  readonly nonce?: string;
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

/** `./zlw/main` is "zlw", and `python bots/rush.py 3` is "rush 3". */
function nameOf(words: readonly string[]): string {
  const program = words.findLastIndex(isFile);
  if (program < 0) return words.join(" ").slice(0, 40);
  const path = resolve(words[program]);
  const stem = basename(path).replace(/\.\w+$/, "");
  return [stem === "main" ? basename(dirname(path)) : stem, ...words.slice(program + 1)].join(" ");
}

function absolute(word: string, cwd: string): string {
  return word && existsSync(resolve(cwd, word)) ? resolve(cwd, word) : word;
}

/** A Python file or a lone program runs in its own folder, as on the server. Any other command runs where it was typed. */
function place(words: readonly string[]): { words: readonly string[]; cwd: string } {
  const [first] = words;
  const isPython = /\.py$/i.test(first);
  const isOwnFile = isFile(first) && (isPython || words.length === 1);
  const placed = isOwnFile ? words.map((word) => absolute(word, ".")) : words;
  return {
    words: isPython ? [PYTHON, ...placed] : placed,
    cwd: isOwnFile ? dirname(placed[0]) : process.cwd(),
  };
}

/** A bot for one game needs no hash of its files, which takes time. */
export function freezeCommand(text: string, isForOneGame = false): FrozenBot {
  const typed = splitCommandLine(text);
  if (typed.length === 0) throw new InputError("A BOT is empty. Name a project, a file or a command.");
  const { words, cwd } = place(typed);
  return freezeLine(nameOf(typed), words, cwd, isForOneGame ? undefined : findCommandFiles(words, cwd));
}

export function freezeLine(name: string, words: readonly string[], cwd: string, files = NO_FILES): FrozenBot {
  const line: CommandLine = { words, cwd, ...files, nonce: files.isComplete ? undefined : THIS_PROCESS };
  return { ...freeze(name, "command", JSON.stringify(line)), hasUnknownFiles: !files.isComplete };
}

export const commandLineOf = ({ content }: FrozenBot): CommandLine =>
  JSON.parse(Buffer.from(content).toString());

function changedAmong(bot: FrozenBot, pick: (line: CommandLine) => readonly string[]): string[] {
  if (bot.kind !== "command") return [];
  const line = commandLineOf(bot);
  return pick(line).filter((file) => stampOf(file) !== line.stamps[file]);
}

/** The programs and scripts of a command line that are no longer as they were frozen. Other bots have none. */
export const changedFiles = (bot: FrozenBot): string[] => changedAmong(bot, ({ code }) => code);

/** The same for all of its files, which tells whether another machine has the same bot. */
export const differingFiles = (bot: FrozenBot): string[] =>
  changedAmong(bot, ({ stamps }) => Object.keys(stamps));

/** `copy` is the form that would have been safe from changes. */
export function checkUnchanged([changed]: readonly string[], copy = "the bot as a zip"): void {
  if (!changed) return;
  throw new InputError(
    `${changed} is missing, or is not what it was when the run began. A command line runs in place, ` +
      `so leave its files alone during a run, or give ${copy}.`,
  );
}

export type PlacedCommand = ProcessLaunch & { readonly cwd: string };

export function launchCommand(bot: FrozenBot): PlacedCommand {
  const { words, cwd } = commandLineOf(bot);
  const [program, ...args] = words;
  // On Windows `./main` means main.exe, so a path need not exist as it is written.
  const isPath = basename(program) !== program || isFile(resolve(cwd, program));
  return { command: isPath ? resolve(cwd, program) : program, args, cwd };
}

/** The same command in another working directory, with the paths among its arguments made absolute. */
export function moveCommand({ command, args, cwd }: PlacedCommand, folder: string): PlacedCommand {
  return { command, args: args.map((word) => absolute(word, cwd)), cwd: folder };
}
