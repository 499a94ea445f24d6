import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Game, type GameData, InputError } from "../game.ts";
import { findDataFile, readData } from "../project/data-file.ts";
import { entryIn, findProject, isSourceFile, type Project, readProject } from "../project/project.ts";
import { isFile } from "../system/files.ts";
import { chooseGame, type LogicFlags } from "./choose-game.ts";
import { freezeCommand, splitCommandLine } from "./command-line.ts";
import { type FolderKind, freezeFolder, kindIn } from "./folder.ts";
import { type FrozenBot, freeze, type ResolvedBots } from "./frozen.ts";

interface OnDisk {
  readonly bot: FrozenBot;
  readonly game?: string;
  readonly project?: Project;
}

/** Of a folder that the platform would run as it is, such as a game's sample bot. */
function sampleKind(text: string): FolderKind | undefined {
  const kind = entryIn(text) ? undefined : kindIn(text);
  return kind === "node" ? undefined : kind;
}

/** Undefined for a built-in, a sample's folder or a command line. */
async function freezePath(text: string): Promise<OnDisk | undefined> {
  const isZip = /\.zip$/i.test(text);
  if (!existsSync(text)) {
    const isMissingFile = (isZip || isSourceFile(text)) && splitCommandLine(text).length === 1;
    if (isMissingFile) throw new InputError(`${text} does not exist.`);
    return undefined;
  }
  // A stray folder called "random" must not hide the built-in.
  const mayBeBuiltIn = /^[\w-]+$/.test(text) && !existsSync(join(text, "src"));
  const isProgram = isFile(text) && !isZip && !isSourceFile(text);
  if (mayBeBuiltIn || isProgram || sampleKind(text)) return undefined;

  const { freezeProject, freezeZip } = await import("./sources.ts");
  if (isZip && isFile(text)) return freezeZip(text);
  const project = readProject(text);
  return { bot: await freezeProject(project), game: project.game, project };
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

async function freezeOther(text: string, game: Game, isForOneGame?: boolean): Promise<FrozenBot> {
  if (Object.hasOwn(game.builtIns, text)) return freeze(text, "built-in", text);
  const kind = sampleKind(text);
  if (kind) return freezeFolder(text, kind);
  if (existsSync(text) && !isFile(text)) throw new InputError(`${text} is a folder, but not a bot project.`);
  return freezeCommand(text, isForOneGame);
}

/** One more bot for a game that is already chosen. */
export async function resolveBot(text: string, game: Game): Promise<FrozenBot> {
  const found = await freezePath(text);
  namedGame(game.name, [found]);
  return found?.bot ?? freezeOther(text, game, true);
}

/** Turns BOT arguments into frozen bots, with `--game` and `--data` or what stands in for them. */
export async function resolveBots(
  texts: readonly string[],
  flags: LogicFlags & { readonly game?: string; readonly variant?: string },
): Promise<ResolvedBots> {
  const found = await Promise.all(texts.map(freezePath));
  const current = findProject(".");
  const projects = found.flatMap((entry) => entry?.project ?? []);
  const chosen = await chooseGame(namedGame(flags.game, found), projects, current, flags);
  const { game } = chosen;
  checkVariant(game, flags.variant);
  const bots = await Promise.all(
    texts.map((text, index) => found[index]?.bot ?? freezeOther(text, game, flags.isForOneGame)),
  );

  if (!game.data) {
    if (flags.data) throw new InputError(`${game.name} has no data file. Leave out --data.`);
    return { ...chosen, bots };
  }
  if (chosen.data) return { ...chosen, bots };
  const folders = projects.map(({ folder }) => folder);
  const file = flags.data ?? chooseDataFile(game.data, folders, currentDataFile(game.data, current));
  if (file === undefined) return { ...chosen, bots, data: game.data.stockText, dataSource: "stock" };
  return { ...chosen, bots, data: readData(file, game.data), dataSource: resolve(file) };
}
