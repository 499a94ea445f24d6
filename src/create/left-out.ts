/** Tells a project that is upgraded which of its files its zip no longer holds. */
import { InputError } from "../game.ts";
import { FileList, neverGoesIn } from "../project/file-list.ts";
import { describeWithheld, howToList } from "../project/private-files.ts";
import { findProject, isSourceFile } from "../project/project.ts";

/** Lines for the user. It needs no installed package, so it does not know what the bot imports. */
export function leftOutNotes(folder: string): string[] {
  const notes: string[] = [];
  try {
    const project = findProject(folder);
    if (!project) return [];
    const list = new FileList(project);
    const selection = list.select("src", neverGoesIn);
    const { withheld } = selection;
    const needed = withheld.find(({ why }) => why !== "backup");
    if (withheld.length > 0)
      notes.push(`Private files now stay out of the zip: ${withheld.map(describeWithheld).join(", ")}.`);
    if (needed) notes.push(`If the bot reads or imports such a file, ${howToList(needed)}`);
    list.checkUnwanted({ ...selection, files: selection.files.filter(({ name }) => !isSourceFile(name)) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notes.push(`Fix this before the next build: ${error.message}`);
  }
  return notes;
}
