import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Game, InputError } from "../game.ts";
import { isFile, writeFiles } from "../system/files.ts";
import { scratchFolder } from "../system/processes.ts";
import { removeTree } from "../system/trees.ts";
import { commandLineOf, launchCommand, moveCommand, type PlacedCommand, PYTHON } from "./command-line.ts";
import { logicEnvironment, minimalEnvironment } from "./environment.ts";
import { type FrozenBot, freeze, NODE_ENTRY } from "./frozen.ts";
import type { Launch } from "./launch.ts";
import { copyFolders } from "./program-folder.ts";
import { mirrorFolder } from "./work-folder.ts";

export interface InstallOptions {
  readonly game: Game;
  /** The match's data file, as in `MatchSetup`. */
  readonly data?: string;
  /** For the bot and its compiler. By default a zip gets a minimal one, and any other bot this process's. */
  readonly env?: NodeJS.ProcessEnv;
  /** A scratch folder to install below, for a caller that will remove it sooner. */
  readonly parent?: string;
  /** Many games will be played, so a bot that `isCopiable` does not run among the user's files. */
  readonly prefersCopy?: boolean;
}

interface DataFile {
  readonly name: string;
  readonly text: string;
}

/** Whether all the bot's files can be put in a folder of its own. Any other command line runs where it was typed. */
export function isCopiable(bot: FrozenBot): boolean {
  if (bot.kind !== "command") return bot.kind !== "built-in";
  const { isComplete, leadsUp } = commandLineOf(bot);
  return isComplete && !leadsUp;
}

/**
 * Makes a bot ready for any number of matches, in a scratch folder that goes when this process ends.
 * Its working directory holds the match's data file, in place of its own.
 */
export async function installBot(bot: FrozenBot, options: InstallOptions): Promise<Launch> {
  if (bot.kind === "built-in") return { builtIn: Buffer.from(bot.content).toString() };

  const { game, parent } = options;
  const isZip = bot.isZip || bot.kind === "make" || bot.kind === "python";
  const ownEnv = game.logic ? logicEnvironment() : undefined;
  const env = options.env ?? (isZip ? minimalEnvironment() : ownEnv);
  const data = game.data && { name: game.data.fileName, text: options.data ?? game.data.stockText };
  const folder = scratchFolder(parent);
  const isCopied = options.prefersCopy && isCopiable(bot);
  let program: PlacedCommand;
  if (bot.kind !== "command") program = await unpack(bot, folder, data, env);
  else program = isCopied ? copyCommand(bot, folder) : placeCommand(bot, folder, data);
  if (!data) return { ...program, env };

  const home = isCopied ? program.cwd : folder;
  const dataFile = join(home, data.name);
  // A makefile may have left a link or a read-only file here.
  removeTree(dataFile);
  writeFiles(home, { [data.name]: data.text });
  chmodSync(dataFile, 0o644);
  return { ...program, dataFile, env };
}

function copyCommand(bot: FrozenBot, folder: string): PlacedCommand {
  const { stamps, folders } = commandLineOf(bot);
  return copyFolders(launchCommand(bot), folders, folder, new Set(Object.keys(stamps)));
}

/** A command stays in its own folder if the match's data file is there. Else `folder` stands in for that one. */
function placeCommand(bot: FrozenBot, folder: string, data: DataFile | undefined): PlacedCommand {
  const program = launchCommand(bot);
  if (!data) return program;
  // The command may switch to another user.
  chmodSync(folder, 0o755);
  const found = join(program.cwd, data.name);
  if (isFile(found) && readFileSync(found, "utf8") === data.text) return program;
  mirrorFolder(program.cwd, folder, data.name);
  return moveCommand(program, folder);
}

async function unpack(
  bot: FrozenBot,
  cwd: string,
  data: DataFile | undefined,
  env: InstallOptions["env"],
): Promise<PlacedCommand> {
  const { extractArchive, openArchive } = await import("../system/archive.ts");
  const extract = (folder: string): void => {
    const archive = openArchive(bot.content, bot.name);
    if (data && archive.names.some((name) => name.startsWith(`${data.name}/`))) {
      throw new InputError(
        `${data.name} in ${bot.name} is a folder, but must be a file. Make the zip again.`,
      );
    }
    extractArchive(archive, folder);
    if (data) writeFiles(folder, { [data.name]: data.text });
  };
  if (bot.kind === "make") {
    const { makeBot } = await import("./make.ts");
    // A makefile may compile the data file in. The bot's own hash is not taken on trust, as it may have travelled.
    const key = freeze(bot.name, bot.kind, Buffer.concat([bot.content, Buffer.from(data?.text ?? "")])).hash;
    return { command: await makeBot({ name: bot.name, key, unpack: extract, env }, cwd), args: [], cwd };
  }
  extract(cwd);
  const [command, entry] = bot.kind === "node" ? [process.execPath, NODE_ENTRY] : [PYTHON, "main.py"];
  return { command, args: [join(cwd, entry)], cwd };
}
