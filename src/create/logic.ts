import { existsSync } from "node:fs";
import { relative, sep } from "node:path";
import { splitCommandLine } from "../bots/command-line.ts";
import { freezeLogic } from "../bots/logic/freeze-logic.ts";
import { InputError } from "../game.ts";

/** The project may be shared between systems, and all of them take a forward slash. */
const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, "/");

function quote(word: string): string {
  if (/^[^\s+"']+$/.test(word)) return word;
  return word.includes('"') ? `'${word}'` : `"${word}"`;
}

/** Checks a LOGIC without running it, and returns it with its paths starting at the project's `folder`. */
export async function logicFrom(folder: string, text: string): Promise<string> {
  await freezeLogic({ text, cwd: "." }, true);
  if (existsSync(text)) return pathFrom(folder, text);
  const words = splitCommandLine(text);
  if (words.length === 1 && !existsSync(words[0])) throw new InputError(`The logic ${text} does not exist.`);
  return words.map((word) => quote(existsSync(word) ? pathFrom(folder, word) : word)).join(" ");
}
