import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Game } from "../game.ts";
import { scratchFolder } from "./cleanup.ts";
import { isFile, launchCommand } from "./command-line.ts";
import { type FrozenBot, freeze, NODE_ENTRY } from "./frozen.ts";
import type { Launch } from "./launch.ts";

/** On Windows `python3` is often only a link to the store. */
const PYTHON = process.platform === "win32" ? "python" : "python3";

export interface InstallOptions {
  readonly game: Game;
  /** The match's data file, as in `MatchSetup`. */
  readonly data?: string;
  /** Replaces this process's environment, for the bot and its compiler. */
  readonly env?: NodeJS.ProcessEnv;
}

/**
 * Makes a bot ready for any number of matches, in a scratch folder that goes when this process ends.
 * Its working directory holds the match's data file, in place of its own.
 */
export async function installBot(bot: FrozenBot, { game, data, env }: InstallOptions): Promise<Launch> {
  if (bot.kind === "built-in") return { builtIn: Buffer.from(bot.content).toString() };

  const file = game.data && { name: game.data.fileName, text: data ?? game.data.stockText };
  const hasData = (folder: string): boolean =>
    !file || (isFile(join(folder, file.name)) && readFileSync(join(folder, file.name), "utf8") === file.text);
  const withData = (folder: string): string => {
    if (file) {
      // A makefile may have left a link or a read-only file here.
      rmSync(join(folder, file.name), { force: true });
      writeFileSync(join(folder, file.name), file.text);
    }
    return folder;
  };
  if (bot.kind === "command") return { ...launchCommand(bot, hasData, () => withData(scratchFolder())), env };

  const folder = scratchFolder();
  if (bot.kind === "make") {
    const { makeBot } = await import("./make.ts");
    // The hash names a cache entry, so it is not taken on trust from a bot that has travelled.
    const command = await makeBot(freeze(bot.name, bot.kind, bot.content), folder, env);
    return { command, args: [], cwd: withData(folder), env };
  }
  const { readZip, writeFiles } = await import("./archive.ts");
  writeFiles(readZip(bot.content, bot.name), folder);
  const [command, entry] = bot.kind === "node" ? [process.execPath, NODE_ENTRY] : [PYTHON, "main.py"];
  return { command, args: [join(folder, entry)], cwd: withData(folder), env };
}
