/** Tells the user what goes to the server, and what stays behind. */
import { describeWithheld, howToList, type Withheld } from "../project/private-files.ts";
import { printable } from "../system/terminal.ts";

const PACKAGE_FOLDER = /^node_modules\/(@[^/]+\/)?[^/]+/;
const FEW_FILES = 5;

/** Names each package, each loose file, and each other folder: by its files if they are few, else with their number. */
function packingList(names: readonly string[]): string[] {
  const folders = new Map<string, string[]>();
  for (const name of names) {
    const folder = PACKAGE_FOLDER.exec(name)?.[0] ?? name.replace(/[^/]*$/, "");
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)?.push(name);
  }
  return [...folders].flatMap(([folder, files]) => {
    if (PACKAGE_FOLDER.test(folder)) return folder;
    const isLoose = folder === "" || folder === "src/";
    return isLoose || files.length <= FEW_FILES ? files : `${folder} (${files.length} files)`;
  });
}

export function tellPacked(heading: string, names: readonly string[], withheld: readonly Withheld[]): void {
  if (names.length > 0) console.error(printable(`${heading}: ${packingList(names).join(", ")}`));
  if (withheld.length === 0) return;
  const needed = withheld.find(({ why }) => why !== "backup");
  console.error(printable(`Left out: ${withheld.map(describeWithheld).join(", ")}`));
  if (needed) console.error(printable(`If the bot needs such a file, ${howToList(needed)}`));
}
