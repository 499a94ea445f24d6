import type { Message } from "esbuild";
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
  for (const { name, builtIns, text } of sources.filter((source) => !source.isDependency)) {
    for (const module of builtIns.filter((module) => Object.hasOwn(FORBIDDEN, module))) {
      obstacles.push(`${name} imports node:${module}, but ${FORBIDDEN[module]}.`);
    }
    if (builtIns.includes("module") && /\bcreateRequire\(/.test(text)) {
      obstacles.push(`${name} loads code with createRequire, ${USE_IMPORT}`);
    }
  }
  for (const { id, location } of warnings) {
    if (COMPUTED_IMPORTS.includes(id) && location && !location.file.includes("node_modules/")) {
      obstacles.push(`${location.file}:${location.line} imports a computed name, ${USE_IMPORT}`);
    }
  }
  return obstacles;
}
