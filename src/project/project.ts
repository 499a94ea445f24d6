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
  /** The logic that package.json names, from the project's folder, and the `config` for it. */
  readonly logic?: string;
  readonly config?: Readonly<Record<string, unknown>>;
  /** Whether package.json says that the bot has a model to train. */
  readonly learns?: boolean;
  /** What package.json lists to go into the zip, or after a "!" to stay out. */
  readonly files?: readonly string[];
}

const ENTRIES = ["src/main.ts", "src/main.js"];
/** `"books\new"` in JSON holds a line break. */
const PATH = /^\P{Cc}{0,1000}$/u;

export const isSourceFile = (path: string): boolean => /\.[cm]?[jt]s$/i.test(path);

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const entryIn = (folder: string): string | undefined =>
  ENTRIES.map((name) => join(folder, name)).find(existsSync);

/** JSON keeps only the last of two equal keys, so a second list would undo a first one's "!src/private". */
function checkKeysOnce(file: string, text: string): void {
  const top = JSON.parse(text.replace(/"(miracle|files)"(?=\s*:)/g, (_, key, at) => `"${key}#${at}"`));
  const valuesOf = (key: string, parent: unknown): unknown[] =>
    Object.entries(parent ?? {}).flatMap(([name, value]) => (name.startsWith(`${key}#`) ? [value] : []));
  const [settings, ...more] = valuesOf("miracle", top);
  const twice = more.length > 0 ? "miracle" : valuesOf("files", settings).length > 1 && "files";
  if (twice) throw new InputError(`${file} has "${twice}" twice, and one would be lost. Join the two.`);
}

export function settingsOf(folder: string): Pick<Project, "game" | "logic" | "config" | "files" | "learns"> {
  const file = join(folder, "package.json");
  if (!existsSync(file)) return {};
  let settings: unknown;
  try {
    settings = JSON.parse(readText(file))?.miracle ?? {};
  } catch (error) {
    throw new InputError(`${file} cannot be read as JSON: ${(error as Error).message}`);
  }
  checkKeysOnce(file, readText(file));
  if (!isObject(settings))
    throw new InputError(`${file}: "miracle" must be an object, such as {"game": "miracle"}.`);
  const { game, logic, config, learns, files = [], ...others } = settings;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined)
    throw new InputError(
      `${file}: "miracle" has no setting ${JSON.stringify(unknown)}. Use game, files, logic, config or learns.`,
    );
  if (game !== undefined && typeof game !== "string")
    throw new InputError(`${file}: "miracle.game" must be a game's name, in quotes.`);
  if (!Array.isArray(files) || !files.every((entry) => typeof entry === "string" && PATH.test(entry)))
    throw new InputError(
      `${file}: "miracle.files" must be a list of paths with /, such as ["books", "nets/big.bin"].`,
    );
  if (logic !== undefined && typeof logic !== "string")
    throw new InputError(
      `${file}: "miracle.logic" must be a folder, a .py file or a command line, in quotes.`,
    );
  if (config !== undefined && !isObject(config))
    throw new InputError(`${file}: "miracle.config" must be an object, such as {"map": 2}.`);
  if (learns !== undefined && typeof learns !== "boolean")
    throw new InputError(`${file}: "miracle.learns" must be true or false, with no quotes.`);
  return { game, logic, config, files, learns };
}

function enclosingProject(folder: string): string | undefined {
  if (existsSync(join(folder, "package.json"))) return settingsOf(folder).game ? folder : undefined;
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
    return { name: basename(real).replace(/\.\w+$/, ""), folder, entry: real, ...settingsOf(folder) };
  }
  const entry = entryIn(real);
  if (!entry) {
    throw new InputError(
      `${real} is not a bot project: it has no ${ENTRIES[0]}. Go to your project's folder.`,
    );
  }
  return { name: basename(real), folder: real, entry, ...settingsOf(real) };
}

/** The project that `folder` is in, if any. */
export function findProject(folder: string): Project | undefined {
  const root = entryIn(folder) ? folder : enclosingProject(resolve(folder));
  return root && entryIn(root) ? readProject(root) : undefined;
}
