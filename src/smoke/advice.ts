/** What to tell the author of each kind of zip. */
import { basename } from "node:path";
import type { Archive } from "../system/archive.ts";

/** `kit` is a zip from `miracle build`, and `make` any other that is not Python. */
export type ZipKind = "kit" | "make" | "python";

export interface Advice {
  readonly layout: string;
  readonly make: string;
  readonly data: string;
  readonly startUp: string;
  readonly threads: string;
  readonly reads: string;
  readonly log: string;
  readonly packages: string;
}

const BY_HAND = {
  data: "Put the contest's own copy at the root of the zip.",
  startUp: "Compute large tables before the game, and load them from a file in the zip.",
  threads: "Start no thread or process.",
  reads: "Add the file to the zip, and open it by a relative path with the same letter case.",
};
const REPACK = "Zip the files themselves, not their folder, with / between the parts of a name";

export const ADVICE: Readonly<Record<ZipKind, Advice>> = {
  kit: {
    layout: "Upload the zip from npm run build as it is, without packing it again.",
    make: "Fix that and build again. Do not edit or repack a built zip.",
    data: "Fix the project's copy, or delete it to get the official one, and build again.",
    startUp: "Compute large tables before the game and import them as JSON.",
    threads: "Start no thread or process, and keep the makefile that npm run build writes.",
    reads:
      'Put the file under src/, or list it in "miracle.files" of package.json. ' +
      'Open it by a relative path with the same letter case: new URL("./book.bin", import.meta.url)',
    log: "Log with console.log, not to a file.",
    packages: "Install it in the project, and import it.",
  },
  make: {
    ...BY_HAND,
    layout: `${REPACK}. The makefile must be at the root, or CMakeLists.txt.`,
    make: "The makefile or CMakeLists.txt must build one program for Linux, named main (not main.exe), from the zip's own files. File modes may be lost.",
    log: "Log to standard error, not to a file.",
    packages: "Put its source in the zip, and compile it into main.",
  },
  python: {
    ...BY_HAND,
    layout: `${REPACK}. In the bot's folder, this does so: python -m zipfile -c ../bot.zip .`,
    make: "Make the zip again.",
    log: "Log to sys.stderr, not to a file.",
    packages: "Copy it into the bot's folder: pip install --target . NAME.",
  },
};

const SIGNS: readonly (readonly [ZipKind, RegExp])[] = [
  ["kit", /^miracle\.json$/],
  ["make", /^(GNUm|[mM])akefile$/],
  ["python", /^main\.py$/],
  ["make", /^CMakeLists\.txt$/],
  ["python", /^[^/]*\.py$/],
];

/** Also of a zip with a wrong layout, where the signs may lie in a folder. */
export function kindOf({ names }: Archive): ZipKind {
  const among = (files: readonly string[]): ZipKind | undefined =>
    SIGNS.find(([, sign]) => files.some((name) => sign.test(name)))?.[0];
  return among(names) ?? among(names.map((name) => basename(name))) ?? "make";
}
