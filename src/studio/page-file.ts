/** Where an offline page is saved, and how it reaches the browser. */
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { writeFiles } from "../system/files.ts";
import { prepareOutput, saveOutput } from "../system/output-file.ts";
import { isPage } from "./build-page.ts";
import { PARTS_SUFFIX } from "./page/files.ts";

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

/** Saves the page as `usual` and opens it in the browser, or only saves it as `out`. `parts` go beside it. */
export async function showPage(
  page: string,
  usual: string,
  out?: string,
  parts: Readonly<Record<string, string>> = {},
): Promise<void> {
  if (out !== undefined) checkPageFile(out);
  const file = out ?? placeOf(usual);
  writeFiles(file + PARTS_SUFFIX, parts);
  await saveOutput(file, page);
  if (Object.keys(parts).length > 0)
    console.error(`The games are in ${file}${PARTS_SUFFIX}. Keep it beside the page.`);
  console.error(`Saved ${file}${out === undefined ? "; if no browser shows it, open it in one" : ""}`);
  if (out !== undefined) return;
  const { default: open } = await import("open");
  // The line above already says what to do on a machine that has no browser.
  await open(resolve(file)).catch(() => {});
}
