/** Tells a command line from a mistyped name, which must not lose a game as if it were a bot. */
import { existsSync } from "node:fs";
import { basename } from "node:path";
import which from "which";
import { type Game, InputError } from "../../game.ts";
import { isFile, readHead } from "../../system/files.ts";
import { repositoryFault } from "../../system/git.ts";
import { PYTHON_NAME } from "../command-files.ts";
import { commandLineOf, launchCommand } from "../command-line.ts";
import type { FrozenBot } from "../frozen.ts";

const INTERPRETER = /^(node|nodejs|py|pypy|python|java|sh|bash)[\d.]*(\.exe)?$/i;
const SYSTEM_PROGRAM = /^(\/usr)?\/s?bin\/|^[a-z]:\\windows\\/i;
const SCRIPT = /^[^-].*\.(py|[cm]?[jt]s|sh|jar)$/i;

/** Throws an InputError unless the program is there, and the script that an interpreter is given. */
export function checkProgram(text: string, bot: FrozenBot, { builtIns }: Game): void {
  const { command, args, cwd } = launchCommand(bot);
  const { words } = commandLineOf(bot);
  const program = which.sync(command, { nothrow: true });
  // A lone `head`, `test` or `python` is meant as a revision or a folder.
  const isLoneName = words.length === 1 && /^[\w.-]+$/.test(text);
  const isNamesake = isLoneName && (SYSTEM_PROGRAM.test(program ?? "") || INTERPRETER.test(text));
  if (program && !isNamesake) {
    const script = args.find((word) => !word.startsWith("-")) ?? "";
    // Python takes its first word for a path, whatever that ends in.
    const isPath = SCRIPT.test(script) || (PYTHON_NAME.test(basename(command)) && script === args[0]);
    const isMissing =
      INTERPRETER.test(basename(command)) && isPath && !/\s/.test(script) && !existsSync(script);
    if (isMissing) throw new InputError(`${script} does not exist, so "${text}" is no bot.`);
    if (process.platform !== "win32" && /^#!.*\r\n/.test(readHead(program).toString("latin1")))
      throw new InputError(
        `${text} cannot start: its first line ends as on Windows. Save it with LF line ends.`,
      );
    return;
  }
  if (isFile(command)) {
    throw new InputError(
      `${text} is no bot: that file is not a program. Name what runs it, as in python3+FILE, or make it executable.`,
    );
  }
  if (words.length > 1)
    throw new InputError(
      `"${text}" cannot start: there is no program ${words[0]}. Install it, or check the name.`,
    );
  const names = Object.keys(builtIns).join(", ");
  throw new InputError(
    `There is no bot "${text}": no file, folder, bot program or git revision has that name. ` +
      (repositoryFault(cwd) ?? (names ? `The built-in bots are: ${names}.` : "Check the name.")),
  );
}
