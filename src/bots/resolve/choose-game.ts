/** Settles what is played: a game of the kit's or of the user's, or one that a logic referees. */
import { join } from "node:path";
import { type Game, InputError } from "../../game.ts";
import { LOGIC_GAME, loadDefinedGame, loadGame } from "../../games/index.ts";
import { readData } from "../../project/data-file.ts";
import { isObject, type Project } from "../../project/project.ts";
import { readEditedFile } from "../../runtime/edited-files.ts";
import { isFile } from "../../system/files.ts";
import type { ResolvedBots } from "../frozen.ts";

export interface LogicFlags {
  /** False asks for the project's own rules. */
  readonly logic?: string | false;
  /** JSON, or the path of a file of it. */
  readonly config?: string;
  readonly data?: string;
  readonly openingTurns?: number;
  readonly isForOneGame?: boolean;
}

function parseConfig(text: string): Record<string, unknown> {
  const json = isFile(text) ? readEditedFile(text, "config", InputError) : text;
  let cause = "";
  try {
    const config: unknown = JSON.parse(json);
    if (isObject(config)) return config;
  } catch (error) {
    cause = isFile(text) ? ` (${(error as Error).message})` : ". If your shell drops the quotes, use a file";
  }
  throw new InputError(
    `--config takes a JSON object, such as {"map":2}, or a file with one. ${text} is neither${cause}.`,
  );
}

/** The game that a project defines in src/game.ts, by its own rules. Undefined if it defines none. */
export async function definedGameOf(project: Project | undefined): Promise<Game | undefined> {
  if (project?.game !== LOGIC_GAME) return undefined;
  const definition = await (await import("../../bundler/bundle/definition.ts")).bundleDefinition(
    project.folder,
  );
  return definition && loadDefinedGame(definition);
}

/**
 * `named` is the game that the bots or --game name. `projects` are those of the bots, and `current` the one that the
 * user is in. With a logic's own copy of the data file, `data` is set.
 */
export async function chooseGame(
  named: string | undefined,
  projects: readonly Project[],
  current: Project | undefined,
  flags: LogicFlags,
): Promise<Omit<ResolvedBots, "bots">> {
  const name = named ?? current?.game;
  const owner = [current, ...projects].find((project) => project?.logic && (project.game ?? name) === name);
  const text = flags.logic ?? owner?.logic ?? false;
  const author = name === LOGIC_GAME ? [current, ...projects].find((each) => each?.game === name) : undefined;
  const defined = await definedGameOf(author);
  if (text === false) {
    if (name === LOGIC_GAME && !defined) {
      throw new InputError(
        'Name the game\'s logic with --logic, or as "miracle.logic" in package.json. ' +
          "To play without one, write the rules with defineGame in src/game.ts.",
      );
    }
    if (flags.config !== undefined) throw new InputError("--config is for a logic. Name one with --logic.");
    return { game: defined ?? (await loadGame(name)) };
  }
  if (flags.openingTurns) throw new InputError("A logic plays no random opening. Leave out --opening-turns.");
  if (flags.data) throw new InputError("A logic plays by its own stats. Leave out --data.");

  const [{ freezeLogic }, { installLogic }] = await Promise.all([
    import("../logic/freeze-logic.ts"),
    import("../logic/install-logic.ts"),
  ]);
  const isOwn = flags.logic === undefined && owner !== undefined;
  const config = flags.config === undefined ? owner?.config : parseConfig(flags.config);
  const { folder, ...logic } = await freezeLogic(
    { text, cwd: isOwn ? owner.folder : ".", config },
    flags.isForOneGame,
  );

  if (defined) return { game: await installLogic(defined, logic), logic };
  // The official logic of the kit's own game is known by its data file.
  const known = await loadGame(named);
  const dataSource = known.data && join(folder, known.data.pathInLogic);
  if (known.data && dataSource && isFile(dataSource)) {
    return {
      game: await installLogic(known, logic),
      logic,
      data: readData(dataSource, known.data),
      dataSource,
    };
  }
  return { game: await installLogic(named ? known : await loadGame(LOGIC_GAME), logic), logic };
}
