/** Finds and reads files as people save them. */
import { readdirSync, readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** A file's text: UTF-8, or UTF-16 with a byte order mark, as Windows PowerShell writes it. */
export const readText = (path: string): string => legacyHookDecode(readFileSync(path));

/** The names in `folder` that are `fileName` in any letter case: Windows would find them, so every system must. */
export const spellingsOf = (fileName: string, folder: string): string[] =>
  readdirSync(folder).filter((name) => name.toLowerCase() === fileName.toLowerCase());
