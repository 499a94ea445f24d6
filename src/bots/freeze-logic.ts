/** Turns a LOGIC argument into a logic as it is at this moment. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../game.ts";
import { isFile, look, megabytes } from "../system/files.ts";
import { isHidden, walk } from "../system/walk.ts";
import { findCommandFiles } from "./command-files.ts";
import { freezeLine, PYTHON, splitCommandLine } from "./command-line.ts";
import { type FrozenLogic, freeze } from "./frozen.ts";

const MAX_FOLDER_BYTES = 128_000_000;
const MAX_FILES = 10_000;
/** What a folder's logic starts from, in the order of preference. */
export const ENTRIES = {
  python: ["main.py"],
  make: ["GNUmakefile", "makefile", "Makefile"],
  node: ["main.mjs", "main.js"],
};
const KINDS = Object.keys(ENTRIES) as (keyof typeof ENTRIES)[];
/** Installed packages, and what games and builds leave behind. */
const LEFT_OUT = /(^|\/)(venv|node_modules|__pycache__|replays|results|submissions)$|\.(o|d|log)$/;

export interface LogicRequest {
  readonly text: string;
  /** Where its paths start. */
  readonly cwd: string;
  readonly config?: FrozenLogic["config"];
}

/** `folder` is where its files lie on this machine. */
export type FoundLogic = FrozenLogic & { readonly folder: string };

const kindIn = (folder: string): keyof typeof ENTRIES | undefined =>
  KINDS.find((kind) => ENTRIES[kind].some((name) => isFile(join(folder, name))));

function checkedKind(folder: string): keyof typeof ENTRIES {
  const kind = kindIn(folder);
  if (kind) return kind;
  // A game's download has the logic in one of its folders.
  const inner = readdirSync(folder)
    .map((name) => join(folder, name))
    .filter(kindIn);
  const hint =
    inner.length > 0
      ? `Name the logic's own folder: ${inner.join(" or ")}`
      : "Name the logic's folder, its .py file or its command line.";
  throw new InputError(`${folder} is not a logic: it has neither a main.py nor a makefile. ${hint}`);
}

async function freezeFolder(folder: string): Promise<FoundLogic> {
  const kind = checkedKind(folder);
  const files: Record<string, Buffer> = {};
  let [count, size] = [0, 0];
  for (const { name, path, bytes } of walk(folder, "", (each) => isHidden(each) || LEFT_OUT.test(each))) {
    size += bytes;
    if (++count > MAX_FILES || size > MAX_FOLDER_BYTES) {
      throw new InputError(
        `${folder} has over ${MAX_FILES} files or ${megabytes(MAX_FOLDER_BYTES)}, too much to copy. ` +
          "Give the logic as a command line, which runs in place.",
      );
    }
    files[name] = readFileSync(path);
  }
  const { zipFiles } = await import("../system/zip.ts");
  return { ...freeze(basename(folder), kind, zipFiles(files)), folder };
}

/** Its folder is that of the script or the program, whose files it may open by relative paths. */
function freezeCommandLine({ text, cwd }: LogicRequest, isForOneGame: boolean): FoundLogic {
  const typed = isFile(resolve(cwd, text)) ? [text] : splitCommandLine(text);
  if (typed.length === 0)
    throw new InputError("--logic is empty. Name a folder, a .py file or a command line.");
  const words = typed.map((word) => (word && existsSync(resolve(cwd, word)) ? resolve(cwd, word) : word));
  const [first] = words;
  const interpreter = /\.py$/i.test(first)
    ? PYTHON
    : /\.[cm]?js$/i.test(first)
      ? process.execPath
      : undefined;
  if (words.length === 1 && !isFile(first) && (interpreter || /[\\/]/.test(first))) {
    throw new InputError(`The logic ${resolve(cwd, first)} does not exist.`);
  }
  const script = interpreter ? first : (words.slice(1).find(isFile) ?? first);
  const folder = isFile(script) ? dirname(script) : resolve(cwd);
  const line = interpreter ? [interpreter, ...words] : words;
  const files = isForOneGame ? undefined : findCommandFiles(line, folder);
  return { ...freezeLine(text, line, folder, files), folder };
}

/** A logic for one game needs no hash of a command's files, which takes time. */
export async function freezeLogic(request: LogicRequest, isForOneGame = false): Promise<FoundLogic> {
  const path = resolve(request.cwd, request.text);
  const found =
    request.text && look(path)?.isDirectory()
      ? await freezeFolder(path)
      : freezeCommandLine(request, isForOneGame);
  return { ...found, config: request.config };
}
