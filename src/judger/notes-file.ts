import { randomUUID } from "node:crypto";
import { closeSync, existsSync, fstatSync, openSync, readSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Note } from "../runtime/notes.ts";
import { scratchRoot } from "./cleanup.ts";

const MAX_NOTES_BYTES = 16 * 2 ** 20;

/** A path for one bot's notes in one match. Only a kit bot makes the file. */
export function newNotesFile(): string {
  return join(scratchRoot(), `${randomUUID()}.jsonl`);
}

/** Reads the notes and removes their file. */
export function takeNotes(file: string): Note[] {
  if (!existsSync(file)) return [];
  const descriptor = openSync(file, "r");
  const bytes = Buffer.alloc(Math.min(fstatSync(descriptor).size, MAX_NOTES_BYTES));
  readSync(descriptor, bytes);
  closeSync(descriptor);
  rmSync(file, { force: true });
  return bytes.toString().split("\n").flatMap(parseNote);
}

function parseNote(line: string): Note[] {
  try {
    const note = JSON.parse(line);
    return typeof note.kind === "string" ? [note] : [];
  } catch {
    // The bot was killed in mid-line, or the size limit cut it.
    return [];
  }
}
