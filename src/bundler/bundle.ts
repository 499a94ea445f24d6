import { basename, join, resolve } from "node:path";
import { type BuildFailure, build, formatMessages } from "esbuild";
import { InputError } from "../game.ts";
import type { BundleFacts } from "../runtime/prelude.ts";
import { isOutside, KIT_FOLDER, posixRelative, writeFiles } from "./files.ts";
import { findNeighbours } from "./neighbours.ts";
import { COMPUTED_IMPORTS, findObstacles } from "./obstacles.ts";
import {
  adaptSources,
  builtIns,
  kitFallback,
  largeJson,
  noAddOns,
  OWN_PLACE,
  PRELUDE_IMPORT,
  prelude,
} from "./plugins.ts";
import type { Project } from "./project.ts";
import { finishSourceMap } from "./source-map.ts";
import { KIT_PREFIX, listSources } from "./sources.ts";

/** A bot that needs nothing but Node. */
export interface Bundle {
  /** One CommonJS script. */
  readonly code: string;
  /** The files that it reads at run time, by their path from its folder. */
  readonly files: Readonly<Record<string, Uint8Array>>;
}

const BUNDLE_FILE = "bot.cjs";

/** A source file's name in the bundle. It never tells where the project or the kit lies on this machine. */
function portableName(folder: string, path: string): string {
  const inProject = posixRelative(folder, path);
  if (!isOutside(inProject)) return inProject;
  const inKit = posixRelative(KIT_FOLDER, path);
  if (/^(dist|src)\//.test(inKit)) return KIT_PREFIX + inKit;
  return /node_modules\/(?!.*node_modules\/).*/.exec(inProject)?.[0] ?? `outside/${basename(path)}`;
}

async function runEsbuild({ folder, entry }: Project) {
  const nameOf = (path: string): string => portableName(folder, path);
  try {
    return await build({
      absWorkingDir: folder,
      // Using the entry's exports keeps it in, even where a package.json says `"sideEffects": false`.
      // On a line of its own, or the source map would tell the length of the entry's path.
      stdin: {
        contents: `import "${PRELUDE_IMPORT}"; import * as bot from ${JSON.stringify(entry)};\nObject.keys(bot);`,
        resolveDir: folder,
      },
      outfile: BUNDLE_FILE,
      write: false,
      bundle: true,
      platform: "node",
      target: "node20",
      charset: "utf8",
      // Only this format allows top-level await. With no import or export left, it fits in an async function.
      format: "esm",
      banner: { js: "const __bundleFile = __filename; (async () => {" },
      footer: { js: "})();" },
      define: OWN_PLACE,
      sourcemap: "external",
      sourcesContent: false,
      metafile: true,
      logLevel: "silent",
      logOverride: Object.fromEntries(COMPUTED_IMPORTS.map((id) => [id, "warning"])),
      plugins: [
        prelude(nameOf(entry)),
        kitFallback,
        builtIns,
        noAddOns,
        largeJson,
        adaptSources(entry, nameOf),
      ],
    });
  } catch (error) {
    const { errors } = error as BuildFailure;
    if (!errors) throw error;
    const messages = await formatMessages(errors.slice(0, 5), { kind: "error", terminalWidth: 120 });
    throw new InputError(`${entry} cannot be bundled.\n\n${messages.join("").trimEnd()}`);
  }
}

/** Bundles a bot with the runtime's prelude, and lists why it would not work on the server. */
export async function bundleWithObstacles(
  project: Project,
): Promise<{ bundle: Bundle; obstacles: string[] }> {
  const { folder } = project;
  const { outputFiles, metafile, warnings } = await runEsbuild(project);
  const textOf = (name: string): string =>
    outputFiles.find(({ path }) => basename(path) === name)?.text ?? "";
  const rename = (path: string): string => portableName(folder, resolve(folder, path));

  const used = Object.entries(metafile.outputs[BUNDLE_FILE].inputs)
    .filter(([, input]) => input.bytesInOutput > 0)
    .map(([path]) => path);
  const facts: BundleFacts = {
    usesChannel: used.some((path) => /(src|dist)\/runtime\/channel\.[jt]s$/.test(path)),
    sourceMap: finishSourceMap(textOf(`${BUNDLE_FILE}.map`), rename),
  };
  // esbuild names each file in a comment, and in the wrapper of a lazily run one.
  const code = textOf(BUNDLE_FILE).replace(
    /^(\/\/ | {2}(?:async )?")(.{1,1000}?)("\(.*\) \{)?$/gm,
    (line, before, path, after = "") =>
      Object.hasOwn(metafile.inputs, path) ? before + rename(path) + after : line,
  );

  const sources = listSources(folder, used, metafile.inputs, rename);
  const { files, problems } = findNeighbours(
    folder,
    sources,
    new Set(used.map((path) => resolve(folder, path))),
  );
  // One script has one mode. Modules hardly notice the lax one, but old packages crash in the strict one.
  const mode = sources.some((source) => source.isSloppy) ? "" : '"use strict"; ';
  return {
    bundle: { code: `${mode}${code}function __facts() { return ${JSON.stringify(facts)}; }\n`, files },
    obstacles: [...findObstacles(sources, warnings), ...problems],
  };
}

/** Bundles a bot to run on this machine. Equal sources give equal bundles, wherever they lie. */
export async function bundleProject(project: Project): Promise<Bundle> {
  return (await bundleWithObstacles(project)).bundle;
}

/** Lays a bundle out in `folder`, and returns the script's path. Run it with Node, from that folder. */
export function writeBundle({ code, files }: Bundle, folder: string): string {
  writeFiles(folder, { ...files, [BUNDLE_FILE]: code });
  return join(folder, BUNDLE_FILE);
}
