import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Game, type GameData, InputError } from "../game.ts";
import { readText, spellingsOf } from "../runtime/edited-files.ts";

/** A bot's source: a project folder, or a lone file with the project or the folder that it lies in. */
export interface Project {
  readonly name: string;
  readonly folder: string;
  readonly entry: string;
  /** The game that package.json names. */
  readonly game?: string;
}

export const MAX_DATA_BYTES = 2 ** 20;
const ENTRIES = ["src/main.ts", "src/main.js"];

export const isSourceFile = (path: string): boolean => /\.[cm]?[jt]s$/i.test(path);

const entryIn = (folder: string): string | undefined =>
  ENTRIES.map((name) => join(folder, name)).find(existsSync);

function gameOf(folder: string): string | undefined {
  const file = join(folder, "package.json");
  if (!existsSync(file)) return undefined;
  let game: unknown;
  try {
    game = JSON.parse(readText(file))?.miracle?.game;
  } catch (error) {
    throw new InputError(`${file} cannot be read as JSON: ${(error as Error).message}`);
  }
  if (game === undefined || typeof game === "string") return game;
  throw new InputError(`${file}: "miracle.game" must be a game's name, in quotes.`);
}

function enclosingProject(folder: string): string | undefined {
  if (existsSync(join(folder, "package.json"))) return gameOf(folder) ? folder : undefined;
  return dirname(folder) === folder ? undefined : enclosingProject(dirname(folder));
}

/** `path` is a project folder, or a `.ts` or `.js` file. */
export function readProject(path: string): Project {
  if (!existsSync(path))
    throw new InputError(`${path} does not exist. Name a project folder or a source file.`);
  const real = realpathSync.native(path);
  if (!statSync(real).isDirectory()) {
    if (!isSourceFile(real))
      throw new InputError(`${path} is neither a project folder nor a .ts or .js file.`);
    const folder = enclosingProject(dirname(real)) ?? dirname(real);
    return { name: basename(real).replace(/\.\w+$/, ""), folder, entry: real, game: gameOf(folder) };
  }
  const entry = entryIn(real);
  if (!entry) {
    throw new InputError(
      `${real} is not a bot project: it has no ${ENTRIES[0]}. Go to your project's folder.`,
    );
  }
  return { name: basename(real), folder: real, entry, game: gameOf(real) };
}

/** The project that `folder` is in, if any. */
export function findProject(folder: string): Project | undefined {
  const root = entryIn(folder) ? folder : enclosingProject(resolve(folder));
  return root && entryIn(root) ? readProject(root) : undefined;
}

/** A folder's data file, in any letter case. */
export function findDataFile(folder: string, { fileName }: GameData): string | undefined {
  const names = spellingsOf(fileName, folder);
  if (names.length > 1) throw new InputError(`${folder} holds both ${names.join(" and ")}. Keep one.`);
  return names.length === 0 ? undefined : join(folder, names[0]);
}

/** The checked text of a data file. */
export function readData(file: string, data: GameData): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError(`There is no file ${file}. It should be a ${data.fileName}.`);
  if (stats.size > MAX_DATA_BYTES) throw new InputError(`${file} is over 1 MB: it is no ${data.fileName}.`);
  const text = readText(file);
  data.check(text, file);
  return text;
}

/** The checked text of the project's data file, or the stock one if it has none. */
export function readProjectData({ folder }: Project, { data }: Game): string | undefined {
  if (!data) return undefined;
  const file = findDataFile(folder, data);
  return file ? readData(file, data) : data.stockText;
}
