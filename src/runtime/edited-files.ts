/** Finds and reads files as people save them. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { readSettings } from "./settings.ts";

export const MAX_EDITED_BYTES = 2 ** 20;

/** The tools pass their own class, so that a bad file gets a message and no stack. */
type ErrorClass = new (message: string) => Error;

/** A file's text: UTF-8, or UTF-16 with a byte order mark, as Windows PowerShell writes it. */
export function readText(path: string | URL): string {
  const bytes = readFileSync(path);
  // Node's own decoder, since the library's would put its tables into every bot.
  return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes);
}

/** The text of a small file. `what` is what it should be, such as "position". */
export function readEditedFile(path: string | URL, what: string, Failure: ErrorClass = Error): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Failure(`There is no file ${path}. It should be a ${what}.`);
  if (stats.size > MAX_EDITED_BYTES) throw new Failure(`${path} is over 1 MB: it is no ${what}.`);
  return readText(path);
}

/** The path of `fileName` in `folder`, in any letter case: Windows would find it, so every system must. */
export function findFile(folder: string, fileName: string, Failure: ErrorClass = Error): string | undefined {
  const names = readdirSync(folder).filter((name) => name.toLowerCase() === fileName.toLowerCase());
  if (names.length > 1) throw new Failure(`${folder} holds both ${names.join(" and ")}. Keep one.`);
  return names.length === 0 ? undefined : join(folder, names[0]);
}

/**
 * The game's data file: the match's copy under the local tools, else the one in the working folder, which for a
 * submission is the executable's. Undefined if there is none, and the stock numbers apply.
 */
export function readDataFile(fileName: string): string | undefined {
  const path = readSettings().dataFile ?? findFile(process.cwd(), fileName);
  return path && readEditedFile(path, fileName);
}
