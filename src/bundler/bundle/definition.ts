/** Bundles a project's src/game.ts by itself, for the tools to run. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type BuildFailure, build, type Plugin } from "esbuild";
import type { BundledDefinition } from "../../game.ts";
import { explainFailure } from "./failure.ts";
import { kitFallback, OWN_PLACE } from "./plugins.ts";

/** Undefined if the project in `folder` defines no game. */
export async function bundleDefinition(folder: string): Promise<BundledDefinition | undefined> {
  const file = join(folder, "src", "game.ts");
  if (!existsSync(file)) return undefined;
  // A bot that reads its logic's messages by itself may have a game.ts too, which must not be run.
  let isDefinition = false;
  const watchImports: Plugin = {
    name: "definition",
    setup: (build) =>
      build.onResolve({ filter: /^miracle-kit\/game$/ }, () => {
        isDefinition = true;
        return undefined;
      }),
  };
  const result = await build({
    absWorkingDir: folder,
    entryPoints: [file],
    outfile: "game.js",
    write: false,
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    charset: "utf8",
    // It leaves out the comments that tell where the files lie, so that equal rules give equal code.
    minifyWhitespace: true,
    define: OWN_PLACE,
    sourcemap: "external",
    sourcesContent: false,
    logLevel: "silent",
    plugins: [watchImports, kitFallback],
  }).catch(async (error: BuildFailure) => {
    if (!error.errors) throw error;
    return explainFailure(`${file} cannot be bundled.`, error);
  });
  if (result instanceof Error) throw result;
  if (!isDefinition) return undefined;
  const [sourceMap, code] = [".map", ".js"].map(
    (end) => result.outputFiles.find(({ path }) => path.endsWith(end))?.text ?? "",
  );
  return { code, sourceMap, file };
}
