import type { Message } from "esbuild";
import type { FileList } from "../../project/file-list.ts";
import { describeWithheld, howToList, withhold } from "../../project/private-files.ts";
import type { Project } from "../../project/project.ts";
import { isOutside, posixRelative } from "../../system/files.ts";
import type { Copies } from "./copies.ts";
import type { Source } from "./sources.ts";

const ONE_THREAD =
  "the platform allows a bot one thread and no second process. Do that work in the bot itself";
const NO_NETWORK = "a bot on the server has no network";
const FORBIDDEN: Readonly<Record<string, string>> = {
  worker_threads: ONE_THREAD,
  child_process: ONE_THREAD,
  cluster: ONE_THREAD,
  ...Object.fromEntries(
    ["dgram", "dns", "http", "http2", "https", "net", "tls"].map((name) => [name, NO_NETWORK]),
  ),
};

/** The ids of esbuild's messages on an import that it cannot follow. */
export const COMPUTED_IMPORTS = ["unsupported-dynamic-import", "unsupported-require-call"];
const USE_IMPORT = "which the bundler cannot follow. Use an import with a fixed name.";

/** Why a bot that runs here would not run on the server. Only the user's own code is held to this. */
export function findObstacles(sources: readonly Source[], warnings: readonly Message[]): string[] {
  const obstacles: string[] = [];
  for (const { name, builtIns, code } of sources.filter((source) => !source.owner)) {
    for (const module of builtIns.filter((module) => Object.hasOwn(FORBIDDEN, module))) {
      obstacles.push(`${name} imports node:${module}, but ${FORBIDDEN[module]}.`);
    }
    if (builtIns.includes("module") && /\bcreateRequire\b/.test(code)) {
      obstacles.push(
        `${name} loads code with createRequire, ${USE_IMPORT} To find a package's file, use import.meta.resolve.`,
      );
    }
  }
  for (const { id, location } of warnings) {
    if (COMPUTED_IMPORTS.includes(id) && location) {
      obstacles.push(`${location.file}:${location.line} imports a computed name, ${USE_IMPORT}`);
    }
  }
  return obstacles;
}

/** What the bot imports is in the zip as well. `names` are the project's files in the bundle. */
export function findPrivateImports(
  { folder, entry }: Project,
  list: FileList,
  names: readonly string[],
): string[] {
  // Whoever builds a file from an ignored folder means to.
  const isIgnored = list.isIgnored(posixRelative(folder, entry)) ? () => false : list.isIgnored;
  return names.flatMap((name) => {
    const found = !isOutside(name) && !list.lists(name) && withhold(folder, name, isIgnored);
    return found
      ? `The bot imports ${describeWithheld(found)}. If that may go into the zip, ${howToList(found)}`
      : [];
  });
}

/** Why a copied package would not load on the server. `entries` are the files that the bundle loads from `files`. */
export async function findLoadObstacles(
  entries: readonly string[],
  files: Readonly<Record<string, Uint8Array>>,
  copies: Copies,
): Promise<string[]> {
  if (entries.length === 0) return [];
  const { tryLoading } = await import("./trial.ts");
  const fault = await tryLoading(entries, files);
  const found = fault && [...copies.places].findLast(([place]) => fault.entry.startsWith(`${place}/`));
  return found ? [`${copies.describe(found[1])} does not load from the zip: ${fault.message}`] : [];
}
