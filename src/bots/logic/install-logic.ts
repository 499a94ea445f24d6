import { join } from "node:path";
import type { Game } from "../../game.ts";
import { loadLogicGame } from "../../games/index.ts";
import { scratchFolder } from "../../system/processes.ts";
import {
  checkUnchanged,
  commandLineOf,
  differingFiles,
  launchCommand,
  type PlacedCommand,
  PYTHON,
} from "../command-line.ts";
import { ENTRIES, PROGRAMS } from "../folder.ts";
import type { FrozenLogic } from "../frozen.ts";
import { copyProgram } from "../program-folder.ts";
import { makeListedFolders } from "./logic-zip.ts";
import { RunningLogic } from "./running-logic.ts";

async function unpackLogic(logic: FrozenLogic, cwd: string): Promise<PlacedCommand> {
  const { extractArchive, openArchive } = await import("../../system/archive.ts");
  const archive = openArchive(logic.content, logic.name);
  const unpack = (folder: string): void => {
    extractArchive(archive, folder);
    makeListedFolders(folder);
  };
  if (logic.kind === "make") {
    const { makeBot } = await import("../make.ts");
    const job = { name: `the logic (${logic.name})`, key: logic.hash, programs: PROGRAMS, unpack };
    const command = await makeBot(job, cwd);
    return { command, args: [], cwd };
  }
  unpack(cwd);
  const [command, entries] =
    logic.kind === "node" ? [process.execPath, ENTRIES.node] : [PYTHON, ENTRIES.python];
  return {
    command,
    args: entries
      .filter(archive.has)
      .slice(0, 1)
      .map((name) => join(cwd, name)),
    cwd,
  };
}

/** A logic for one game has no stamps. Any other is copied now, so that an edit cannot change a run half-way. */
async function placeLogic(logic: FrozenLogic, parent?: string): Promise<PlacedCommand> {
  if (logic.kind !== "command") return unpackLogic(logic, scratchFolder(parent));
  const program = launchCommand(logic);
  return Object.keys(commandLineOf(logic).stamps).length === 0
    ? program
    : copyProgram(program, scratchFolder(parent));
}

/** Makes a logic ready for any number of matches, and gives the game as that logic referees it. */
export async function installLogic(game: Game, logic: FrozenLogic, parent?: string): Promise<Game> {
  checkUnchanged(differingFiles(logic), "the logic as a folder");
  const program = await placeLogic(logic, parent);
  const fixed = logic.config?.random_seed;
  return loadLogicGame(game, {
    name: logic.name,
    config: logic.config,
    start(events, seed) {
      return new RunningLogic(program, events, Number.isSafeInteger(fixed) ? Math.abs(Number(fixed)) : seed);
    },
  });
}
