/** What the profiler and the debugger share: a script that runs in the bot's process, and the bundle's source map. */
import { readFileSync } from "node:fs";
import type { SourceMapPayload } from "node:module";
import { join } from "node:path";
import { buildSync } from "esbuild";
import type { ProcessLaunch } from "../../bots/launch.ts";
import { readSourceMap } from "../../bundler/bundle/source-map.ts";
import { KIT_FOLDER } from "../../system/kit.ts";
import { scratchFolder } from "../../system/processes.ts";

/** The installed bundle of a kit bot. */
export const scriptOf = ({ args }: ProcessLaunch): string => args[args.length - 1];

export const sourceMapOf = (launch: ProcessLaunch): SourceMapPayload =>
  readSourceMap(readFileSync(scriptOf(launch), "utf8"));

/** Has Node run one of the scripts beside this file before the bot. Returns the folder that it runs from, too. */
export function preload(launch: ProcessLaunch, name: string): { launch: ProcessLaunch; folder: string } {
  const folder = scratchFolder();
  const outfile = join(folder, `${name}.cjs`);
  buildSync({
    entryPoints: [join(KIT_FOLDER, "src/judger/probes", `${name}.ts`)],
    outfile,
    bundle: true,
    platform: "node",
    logLevel: "error",
  });
  return { launch: { ...launch, args: ["--require", outfile, ...launch.args] }, folder };
}
