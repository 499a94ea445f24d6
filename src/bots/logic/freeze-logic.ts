/** Turns a LOGIC argument into a logic as it is at this moment. */
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../game.ts";
import { isFile, look } from "../../system/files.ts";
import { findCommandFiles } from "../command-files.ts";
import { freezeLine, PYTHON, splitCommandLine } from "../command-line.ts";
import { type FolderKind, kindIn } from "../folder.ts";
import type { FrozenLogic } from "../frozen.ts";
import { freezeLogicFolder } from "./logic-zip.ts";

/** Such a program's folder is no part of the logic. */
const INTERPRETER = /^(pythonw?|pypy|py|node|java|(ba)?sh|env)[\d.]*(\.exe)?$/i;

export interface LogicRequest {
  readonly text: string;
  /** Where its paths start. */
  readonly cwd: string;
  readonly config?: FrozenLogic["config"];
}

/** `folder` is where its files lie on this machine. */
export type FoundLogic = FrozenLogic & { readonly folder: string };

function checkedKind(folder: string): FolderKind {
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
  throw new InputError(`${folder} is not a logic: it has no main.py, makefile or CMakeLists.txt. ${hint}`);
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
  const script = words.find((word) => isFile(word) && !INTERPRETER.test(basename(word)));
  const folder = script ? dirname(script) : resolve(cwd);
  const line = interpreter ? [interpreter, ...words] : words;
  const files = isForOneGame ? undefined : findCommandFiles(line, folder);
  return { ...freezeLine(text, line, folder, files), folder };
}

/** A logic for one game needs no hash of a command's files, which takes time. */
export async function freezeLogic(request: LogicRequest, isForOneGame = false): Promise<FoundLogic> {
  const path = resolve(request.cwd, request.text);
  const found =
    request.text && look(path)?.isDirectory()
      ? { ...(await freezeLogicFolder(path, checkedKind(path))), folder: path }
      : freezeCommandLine(request, isForOneGame);
  return { ...found, config: request.config };
}
