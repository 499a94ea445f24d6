/** Bundles the project's file that has its features, for a tool to run in a thread. */
import { dirname, extname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildFailure, type BuildOptions, build, type Plugin } from "esbuild";
import type { Game } from "../../game.ts";
import type { Project } from "../../project/project.ts";
import { KIT_CODE, KIT_NAME, readKitPackage } from "../../system/kit.ts";
import { explainFailure } from "../bundle/failure.ts";
import { OWN_PLACE } from "../bundle/plugins.ts";

export type Training = NonNullable<Game["training"]>;

const KIT_EXTENSION = extname(import.meta.filename);
const KIT_IMPORT = new RegExp(`^${KIT_NAME}(/\\w+)?$`);
const OPPONENT = "miracle:opponent";

/** Answers the imports that match with a text. */
const standIn = (filter: RegExp, contents: string, resolveDir: string): Plugin => ({
  name: filter.source,
  setup(build) {
    const namespace = filter.source.replace(/\W/g, "");
    build.onResolve({ filter }, () => ({ path: namespace, namespace }));
    build.onLoad({ filter: /./, namespace }, () => ({ contents, resolveDir }));
  },
});

/** A tool is told the model, so the file may be missing or damaged. */
const withoutModel = standIn(/^\.\/model\.json$/, "export default null;", ".");

/** The tool and the project's code must share one copy of the kit, so it is the running one. */
const runningKit: Plugin = {
  name: "kit",
  setup(build) {
    build.onResolve({ filter: KIT_IMPORT }, ({ path, kind, resolveDir }) => {
      const exported: string | undefined = readKitPackage().exports[path.replace(KIT_NAME, ".")];
      if (!exported) return undefined;
      return build.resolve(join(KIT_CODE, relative("dist", dirname(exported)), `index${KIT_EXTENSION}`), {
        kind,
        resolveDir,
      });
    });
  },
};

async function bundle({ folder }: Project, { source }: Training, options: BuildOptions): Promise<string> {
  const shared = { absWorkingDir: folder, bundle: true, platform: "node", logLevel: "silent" } as const;
  const { outputFiles } = await build({ ...shared, ...options, write: false }).catch(
    async (error: BuildFailure) => {
      if (!error.errors) throw error;
      throw await explainFailure(`The features cannot be loaded from src/${source}.`, error);
    },
  );
  return outputFiles[0].text;
}

/** The source and the project's files that it imports, as one module that can be kept and run later. */
export function snapshotSource(project: Project, training: Training): Promise<string> {
  return bundle(project, training, {
    entryPoints: [join(dirname(project.entry), training.source)],
    format: "esm",
    packages: "external",
    external: [KIT_NAME],
    minifyWhitespace: true,
    legalComments: "none",
    plugins: [withoutModel],
  });
}

/**
 * The code of a ScriptThread that serves the object `service`. That expression can use the game's TraineeModule as
 * `module`, `data`, `beats`, `source`, and `opponentSource`, which is the same unless a snapshot is given.
 */
export function bundleScript(
  project: Project,
  training: Training,
  service: string,
  { snapshot, hasSourceMap }: { snapshot?: string; hasSourceMap?: boolean } = {},
): Promise<string> {
  const resolveDir = dirname(project.entry);
  const source = JSON.stringify(`./${training.source}`);
  const filename = join(resolveDir, training.source);
  const place = { url: pathToFileURL(filename).href, filename, dirname: resolveDir };
  const contents = `
    import { parentPort, workerData } from "node:worker_threads";
    import * as module from ${JSON.stringify(join(KIT_CODE, training.module + KIT_EXTENSION))};
    import * as source from ${source};
    import * as opponentSource from ${snapshot === undefined ? source : `"${OPPONENT}"`};
    const { data, beats } = workerData;
    const service = ${service};
    parentPort.on("message", ([method, ...values]) => parentPort.postMessage(service[method](...values)));`;
  return bundle(project, training, {
    stdin: { contents, resolveDir, sourcefile: "train" },
    define: OWN_PLACE,
    sourcemap: hasSourceMap && "inline",
    sourcesContent: false,
    banner: { js: `const __meta = ${JSON.stringify(place)};` },
    plugins: [withoutModel, runningKit, standIn(new RegExp(`^${OPPONENT}$`), snapshot ?? "", resolveDir)],
  });
}
