import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Game, type GameData, InputError } from "../../game.ts";
import { findDataFile, readData } from "../../project/data-file.ts";
import { findProject, isSourceFile, type Project, readProject } from "../../project/project.ts";
import { isFile } from "../../system/files.ts";
import { freezeCommand, splitCommandLine } from "../command-line.ts";
import { botKindIn } from "../folder.ts";
import { type FrozenBot, freeze, type ResolvedBots } from "../frozen.ts";
import { chooseGame, type LogicFlags } from "./choose-game.ts";

interface OnDisk {
  readonly bot: FrozenBot;
  readonly game?: string;
  readonly project?: Project;
}

/** A BOT argument. */
interface NamedText {
  readonly name?: string;
  readonly text: string;
}

/** `NAME=BOT` gives a bot a name, unless all of it is a path. */
function splitName(argument: string): NamedText {
  const [, name, text] = /^([\p{L}\p{N}_][\p{L}\p{N}_.-]*)=(.*)$/su.exec(argument) ?? [];
  return name === undefined || existsSync(argument) ? { text: argument } : { name, text };
}

const withName = (bot: FrozenBot, name = bot.name): FrozenBot => ({ ...bot, name });

/** A project, a source file or a zip. */
async function freezePath(text: string): Promise<OnDisk | undefined> {
  const isZip = /\.zip$/i.test(text);
  // A stray folder called "random" must not hide the built-in.
  const mayBeBuiltIn = /^[\w-]+$/.test(text) && !existsSync(join(text, "src"));
  const isProgram = isFile(text) && !isZip && !isSourceFile(text);
  if (!existsSync(text) || mayBeBuiltIn || isProgram || botKindIn(text)) return undefined;

  const { freezeProject, freezeZip } = await import("../sources.ts");
  if (isZip && isFile(text)) return freezeZip(text);
  const project = readProject(text);
  return { bot: await freezeProject(project), game: project.game, project };
}

async function freezeProgram(text: string, game: Game, isForOneGame?: boolean): Promise<OnDisk> {
  const { checkProgram } = await import("./program-check.ts");
  const bot = freezeCommand(text, isForOneGame);
  checkProgram(text, bot, game);
  return { bot };
}

async function freezeOther(text: string, game: Game, isForOneGame?: boolean): Promise<OnDisk> {
  if (Object.hasOwn(game.builtIns, text)) return { bot: freeze(text, "built-in", text) };
  const kind = botKindIn(text);
  if (kind) return { bot: (await import("../pack-folder.ts")).freezeFolder(text, kind) };
  if (isFile(text)) return freezeProgram(text, game, isForOneGame);

  const revision = await (await import("./revision.ts")).freezeRevision(text);
  if (revision) return revision;
  if (existsSync(text)) {
    throw new InputError(
      `${text} is a folder, but not a bot project, and has no makefile, CMakeLists.txt or main.py.`,
    );
  }
  const isMissingFile = (/\.zip$/i.test(text) || isSourceFile(text)) && splitCommandLine(text).length === 1;
  if (isMissingFile) throw new InputError(`${text} does not exist.`);
  return freezeProgram(text, game, isForOneGame);
}

function namedGame(asked: string | undefined, found: readonly (OnDisk | undefined)[]): string | undefined {
  const game = asked ?? found.find((entry) => entry?.game)?.game;
  const stranger = found.find((entry) => entry?.game && entry.game !== game);
  if (stranger)
    throw new InputError(`${stranger.bot.name} plays ${stranger.game}, but this match is of ${game}.`);
  return game;
}

/** Outside a project only the exact name counts, since any folder may hold some data.json. */
function currentDataFile(data: GameData, project: Project | undefined): string | undefined {
  if (project) return findDataFile(project.folder, data);
  return readdirSync(".").includes(data.fileName) ? realpathSync.native(data.fileName) : undefined;
}

/** The bots' own copy if they agree on one; the current one if they have none, or if it is one of theirs. */
function chooseDataFile(data: GameData, folders: readonly string[], current?: string): string | undefined {
  const copies = folders.flatMap((folder) => findDataFile(folder, data) ?? []);
  if (copies.length === 0 || copies.some((file) => file === current)) return current;

  const first = readData(copies[0], data);
  const other = copies.find((file) => data.changes(readData(file, data), first).length > 0);
  if (other) throw new InputError(`${copies[0]} and ${other} differ. Choose one with --data.`);
  return copies[0];
}

function checkVariant({ name, variants }: Game, variant: string | undefined): void {
  if (variant === undefined || variants.includes(variant)) return;
  const fix = variants.length > 0 ? `Use ${variants.join(" or ")}.` : "Leave out --variant.";
  throw new InputError(`${name} has no variant "${variant}". ${fix}`);
}

/** One more bot for a game that is already chosen. */
export async function resolveBotWithProject(argument: string, game: Game): Promise<OnDisk> {
  const { name, text } = splitName(argument);
  const found = (await freezePath(text)) ?? (await freezeOther(text, game, true));
  namedGame(game.name, [found]);
  return { ...found, bot: withName(found.bot, name) };
}

export const resolveBot = async (argument: string, game: Game): Promise<FrozenBot> =>
  (await resolveBotWithProject(argument, game)).bot;

/** Turns BOT arguments into frozen bots, with `--game` and `--data` or what stands in for them. */
export async function resolveBots(
  botArguments: readonly string[],
  flags: LogicFlags & { readonly game?: string; readonly variant?: string },
): Promise<ResolvedBots> {
  const asked = botArguments.map(splitName);
  const found = await Promise.all(asked.map(({ text }) => freezePath(text)));
  const current = findProject(".");
  const projects = found.flatMap((entry) => entry?.project ?? []);
  const named = namedGame(flags.game, found);
  const chosen = await chooseGame(named, projects, current, flags);
  const { game } = chosen;
  checkVariant(game, flags.variant);
  const all = await Promise.all(
    asked.map(({ text }, at) => found[at] ?? freezeOther(text, game, flags.isForOneGame)),
  );
  namedGame(named ?? current?.game, all);
  const resolved = {
    ...chosen,
    bots: all.map(({ bot }, at) => withName(bot, asked[at].name)),
    projects: all.map(({ project }) => project),
  };

  if (!game.data) {
    if (flags.data) throw new InputError(`${game.name} has no data file. Leave out --data.`);
    return resolved;
  }
  if (chosen.data) return resolved;
  const folders = projects.map(({ folder }) => folder);
  const file = flags.data ?? chooseDataFile(game.data, folders, currentDataFile(game.data, current));
  if (file === undefined) return { ...resolved, data: game.data.stockText, dataSource: "stock" };
  return { ...resolved, data: readData(file, game.data), dataSource: resolve(file) };
}
