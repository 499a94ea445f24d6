import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../bundler/files.ts";
import type { Game } from "../game.ts";
import { scratchFolder } from "./cleanup.ts";
import { isFile, launchCommand, moveCommand, type PlacedCommand, PYTHON } from "./command-line.ts";
import { type FrozenBot, freeze, NODE_ENTRY } from "./frozen.ts";
import type { Launch } from "./launch.ts";

export interface InstallOptions {
  readonly game: Game;
  /** The match's data file, as in `MatchSetup`. */
  readonly data?: string;
  /** Replaces this process's environment, for the bot and its compiler. */
  readonly env?: NodeJS.ProcessEnv;
  /** A scratch folder to install below, for a caller that will remove it sooner. */
  readonly parent?: string;
}

/**
 * Makes a bot ready for any number of matches, in a scratch folder that goes when this process ends.
 * Its working directory holds the match's data file, in place of its own.
 */
export async function installBot(bot: FrozenBot, options: InstallOptions): Promise<Launch> {
  const { game, data, env, parent } = options;
  if (bot.kind === "built-in") return { builtIn: Buffer.from(bot.content).toString() };

  const folder = scratchFolder(parent);
  const program = bot.kind === "command" ? launchCommand(bot) : await unpack(bot, folder, env);
  if (!game.data) return { ...program, env };

  const text = data ?? game.data.stockText;
  const dataFile = join(folder, game.data.fileName);
  // A makefile may have left a link or a read-only file here.
  rmSync(dataFile, { force: true });
  writeFiles(folder, { [game.data.fileName]: text });
  const found = join(program.cwd, game.data.fileName);
  const findsIt = isFile(found) && readFileSync(found, "utf8") === text;
  return { ...(findsIt ? program : moveCommand(program, folder)), dataFile, env };
}

async function unpack(bot: FrozenBot, cwd: string, env: InstallOptions["env"]): Promise<PlacedCommand> {
  if (bot.kind === "make") {
    const { makeBot } = await import("./make.ts");
    // The hash names a cache entry, so it is not taken on trust from a bot that has travelled.
    return { command: await makeBot(freeze(bot.name, bot.kind, bot.content), cwd, env), args: [], cwd };
  }
  const { extractArchive, openArchive } = await import("../bundler/archive.ts");
  extractArchive(openArchive(bot.content, bot.name), cwd);
  const [command, entry] = bot.kind === "node" ? [process.execPath, NODE_ENTRY] : [PYTHON, "main.py"];
  return { command, args: [join(cwd, entry)], cwd };
}
