/** Freezes the folder of a bot in another language. */
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { FileList, type Selection } from "../project/file-list.ts";
import { tellWithheld, type Withheld } from "../project/private-files.ts";
import { settingsOf } from "../project/project.ts";
import { zipFiles } from "../system/zip.ts";
import { ENTRIES, type FolderKind, isCompiled, sizeGuard } from "./folder.ts";
import { type FrozenBot, freeze } from "./frozen.ts";
import { holdsPackages } from "./program-folder.ts";

const INSTALLED = /(^|\/)(venv|__pycache__)$/;
const OUTPUT = /(^|\/)(replays|results|submissions)$|\.log$/;
const CODE = /\.(py|c|cc|cpp|cxx|h|hpp)$/i;

/** Those folders among `outputs` that the program names, and so may need. A log that it names is one that it writes. */
function namedOutputs(outputs: Iterable<string>, texts: readonly Buffer[]): Withheld[] {
  return [...outputs]
    .filter(
      (name) =>
        !name.endsWith(".log") &&
        ["/", '"', "'"].some((end) => texts.some((text) => text.includes(basename(name) + end))),
    )
    .map((name) => ({ name: `${name}/`, why: "output" }));
}

/** A bot's folder as it goes to the server: without its private files, unless a package.json there lists them. */
export function packFolder(
  folder: string,
  kind: FolderKind,
): { bot: FrozenBot; list: FileList; selection: Selection } {
  const outputs = new Set<string>();
  const skips = (name: string): boolean => {
    if (OUTPUT.test(name)) outputs.add(name);
    if (outputs.has(name) || INSTALLED.test(name)) return true;
    return (
      (name !== "" && holdsPackages(join(folder, name))) || (kind === "make" && isCompiled(folder, name))
    );
  };
  // The entry goes in whatever a .gitignore says: CMake's usual one names Makefile.
  const entries = ENTRIES[kind].filter((name) => readdirSync(folder).includes(name) && !skips(name));
  const files = [...entries, ...(settingsOf(folder).files ?? [])];
  const list = new FileList({ folder, entry: join(folder, entries[0] ?? ENTRIES[kind][0]), files });
  const chosen = list.select("", skips, { check: sizeGuard(folder) });
  const contents = Object.fromEntries(chosen.files.map(({ name, path }) => [name, readFileSync(path)]));
  const code = Object.keys(contents)
    .filter((name) => CODE.test(name))
    .map((name) => contents[name]);
  const unlisted = [...outputs].filter(
    (each) => !chosen.files.some(({ name }) => `${name}/`.startsWith(`${each}/`)),
  );
  const selection = { ...chosen, withheld: [...chosen.withheld, ...namedOutputs(unlisted, code)] };
  const zip = zipFiles(contents);
  return { bot: freeze(basename(resolve(folder)), kind, zip), list, selection };
}

export function freezeFolder(folder: string, kind: FolderKind): FrozenBot {
  const { bot, selection } = packFolder(folder, kind);
  tellWithheld(bot.name, selection.withheld);
  return bot;
}
