import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../game.ts";
import { readText } from "../runtime/edited-files.ts";

/** A bot's source: a project folder, or a lone file with the project or the folder that it lies in. */
export interface Project {
  readonly name: string;
  readonly folder: string;
  readonly entry: string;
  /** The game that package.json names. */
  readonly game?: string;
}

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
