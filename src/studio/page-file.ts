/** Where an offline page is saved, and how it reaches the browser. */
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { prepareOutput, saveOutput } from "../system/output-file.ts";
import { isPage } from "./build-page.ts";

/** Throws an InputError if the page could not be saved there. */
export const checkPageFile = (file: string): void => prepareOutput(file, "replay page", isPage);

/** `usual` if that can be: a browser from a Snap or a Flatpak cannot see the temporary folder. */
function placeOf(usual: string): string {
  try {
    checkPageFile(usual);
    return usual;
  } catch {
    return join(mkdtempSync(join(tmpdir(), "miracle-view-")), "replay.html");
  }
}

/** Saves the page as `usual` and opens it in the browser, or only saves it as `out`. */
export async function showPage(page: string, usual: string, out?: string): Promise<void> {
  if (out !== undefined) checkPageFile(out);
  const file = out ?? placeOf(usual);
  await saveOutput(file, page);
  console.error(`Saved ${file}${out === undefined ? "; if no browser shows it, open it in one" : ""}`);
  if (out !== undefined) return;
  const { default: open } = await import("open");
  // The line above already says what to do on a machine that has no browser.
  await open(resolve(file)).catch(() => {});
}
