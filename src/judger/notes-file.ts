import { existsSync } from "node:fs";
import type { Note } from "../runtime/notes.ts";
import { readHead } from "../system/files.ts";
import { scratchFile } from "../system/processes.ts";
import { removeFile } from "../system/trees.ts";

const MAX_NOTES_BYTES = 16 * 2 ** 20;
/** Far above any real note, and far below what overflows the stack when it is saved. */
const MAX_DEPTH = 32;
const OTHERS_MAY_WRITE = 0o622;

/** An empty file for one bot's notes in one match. */
export function newNotesFile(): string {
  return scratchFile("", OTHERS_MAY_WRITE);
}

/** Reads the notes and removes their file. */
export function takeNotes(file: string): Note[] {
  if (!existsSync(file)) return [];
  const bytes = readHead(file, MAX_NOTES_BYTES);
  removeFile(file);
  return bytes.toString().split("\n").filter(Boolean).flatMap(parseNote);
}

function isShallow(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => isShallow(inner, depth - 1));
}

function parseNote(line: string): Note[] {
  try {
    const note = JSON.parse(line);
    return typeof note.kind === "string" && isShallow(note, MAX_DEPTH) ? [note] : [];
  } catch {
    // The bot was killed in mid-line, or the size limit cut it.
    return [];
  }
}
