import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { type BuildFailure, build, formatMessages } from "esbuild";
import { InputError } from "../game.ts";
import type { BundleFacts } from "../runtime/prelude.ts";
import {
  builtIns,
  KIT_FOLDER,
  kitFallback,
  largeJson,
  OWN_PLACE,
  ownPlace,
  PRELUDE,
  posixRelative,
} from "./plugins.ts";
import type { Project } from "./project.ts";

/** A bot that needs nothing but Node. */
export interface Bundle {
  /** One CommonJS script. */
  readonly code: string;
  /** The files that it reads at run time, by their path from its folder. */
  readonly files: Readonly<Record<string, Uint8Array>>;
}

export const BUNDLE_FILE = "bot.cjs";

const isOutside = (path: string): boolean => path.startsWith("../") || isAbsolute(path);

/** A source file's name in the bundle. It never tells where the project or the kit lies on this machine. */
function portableName(folder: string, path: string): string {
  const inProject = posixRelative(folder, path);
  if (!isOutside(inProject)) return inProject;
  const inKit = posixRelative(KIT_FOLDER, path);
  if (/^(dist|src)\//.test(inKit)) return `node_modules/miracle-kit/${inKit}`;
  return /node_modules\/(?!.*node_modules\/).*/.exec(inProject)?.[0] ?? `outside/${basename(path)}`;
}

async function runEsbuild({ folder, entry }: Project) {
  const start = `import { metaOf, prepare } from ${JSON.stringify(PRELUDE)};
    globalThis.__metaOf = (source) => metaOf(__bundleFile, source);
    prepare(__bundleFile, __facts());`;
  try {
    return await build({
      absWorkingDir: folder,
      // A module of its own runs before the entry's imports; statements here would run after them.
      stdin: { contents: `import "start"; import ${JSON.stringify(entry)};`, resolveDir: folder },
      outfile: BUNDLE_FILE,
      write: false,
      bundle: true,
      platform: "node",
      target: "node20",
      charset: "utf8",
      // Only this format allows top-level await. With no import or export left, it fits in an async function.
      format: "esm",
      banner: { js: `"use strict"; const __bundleFile = __filename; (async () => {` },
      footer: { js: "})();" },
      define: OWN_PLACE,
      sourcemap: "external",
      sourcesContent: false,
      metafile: true,
      logLevel: "silent",
      plugins: [
        {
          name: "start",
          setup(build) {
            build.onResolve({ filter: /^start$/ }, ({ path }) => ({ path, namespace: "kit" }));
            build.onLoad({ filter: /./, namespace: "kit" }, () => ({ contents: start, resolveDir: folder }));
            // A project's `"sideEffects": false` must not drop the whole bot.
            build.onResolve({ filter: /./, namespace: "" }, ({ path }) =>
              path === entry ? { path } : undefined,
            );
          },
        },
        kitFallback,
        builtIns,
        largeJson,
        ownPlace((path) => portableName(folder, path)),
      ],
    });
  } catch (error) {
    const { errors } = error as BuildFailure;
    if (!errors) throw error;
    const messages = await formatMessages(errors.slice(0, 5), { kind: "error", terminalWidth: 120 });
    throw new InputError(`${entry} cannot be bundled.\n\n${messages.join("").trimEnd()}`);
  }
}

/** Bundles a bot with the runtime's prelude. Equal sources give equal code, wherever they lie. */
export async function bundleProject(project: Project): Promise<Bundle> {
  const { outputFiles, metafile } = await runEsbuild(project);
  const textOf = (name: string): string =>
    outputFiles.find(({ path }) => basename(path) === name)?.text ?? "";
  const rename = (path: string): string => portableName(project.folder, resolve(project.folder, path));

  const map = JSON.parse(textOf(`${BUNDLE_FILE}.map`));
  map.sources = map.sources.map((source: string) => rename(decodeURIComponent(source)));
  const used = Object.entries(metafile.outputs[BUNDLE_FILE].inputs).filter(
    ([, input]) => input.bytesInOutput,
  );
  const facts: BundleFacts = {
    usesChannel: used.some(([path]) => /(src|dist)\/runtime\/channel\.[jt]s$/.test(path)),
    sourceMap: JSON.stringify(map),
  };
  // esbuild names each file in a comment, and in the wrapper of a lazily run one.
  const code = textOf(BUNDLE_FILE).replace(
    /^(\/\/ | {2}(?:async )?")(.{1,1000}?)("\(.*\) \{)?$/gm,
    (line, before, path, after = "") =>
      Object.hasOwn(metafile.inputs, path) ? before + rename(path) + after : line,
  );
  return { code: `${code}function __facts() { return ${JSON.stringify(facts)}; }\n`, files: {} };
}

/** Lays a bundle out in `folder`, and returns the script's path. Run it with Node, from that folder. */
export function writeBundle({ code, files }: Bundle, folder: string): string {
  for (const [name, content] of Object.entries({ ...files, [BUNDLE_FILE]: code })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return join(folder, BUNDLE_FILE);
}
