/** Starts a kit bot so that a debugger can stop it in the user's own source files. */
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { ProcessLaunch } from "../../bots/launch.ts";
import { InputError } from "../../game.ts";
import type { Project } from "../../project/project.ts";
import { readText } from "../../runtime/edited-files.ts";
import { isFile } from "../../system/files.ts";
import { preload, scriptOf, sourceMapOf } from "./probe.ts";

/** Whoever reaches a debugger's port can run any code. */
const LOOPBACK = "127.0.0.1";
const START_NOTE = {
  name: "before-the-start",
  text: "// Your bot has not started yet. Set your breakpoints, then go on: F5 in VS Code, F8 in Chrome.\n",
};

/** Node would only print a line, and the user's debugger would find another program there. */
async function checkFree(port: number): Promise<void> {
  const server = createServer().listen(port, LOOPBACK);
  await once(server, "listening").catch((error: Error) => {
    throw new InputError(
      `The debugger cannot use port ${port} (${error.message}). End the program that has it, or give --inspect-port.`,
    );
  });
  await once(server.close(), "close");
}

/** VS Code finds a source by its full path. Chrome may read no files, and needs the text. */
function attachSourceMap(launch: ProcessLaunch, { folder }: Project): void {
  const map = sourceMapOf(launch);
  // The first source is one of Node's modules. A note takes its place, and is what the first stop shows.
  const paths = map.sources.slice(1).map((name) => {
    const path = join(folder, name);
    return isFile(path) ? path : join(folder, "node_modules", name);
  });
  const placed = JSON.stringify({
    ...map,
    sources: [START_NOTE.name, ...paths.map((path) => pathToFileURL(path).href)],
    sourcesContent: [START_NOTE.text, ...paths.map((path) => (isFile(path) ? readText(path) : null))],
    mappings: map.mappings.replace(/^;/, "AAAA;"),
  });
  const url = `data:application/json;base64,${Buffer.from(placed).toString("base64")}`;
  appendFileSync(scriptOf(launch), `//# sourceMappingURL=${url}\n`);
}

/** The bot waits for a debugger, and then stops before its first line, so that no breakpoint comes too late. */
export async function underDebugger(
  installed: ProcessLaunch,
  project: Project,
  port: number,
): Promise<ProcessLaunch> {
  await checkFree(port);
  attachSourceMap(installed, project);
  const { launch } = preload(installed, "stop-clocks");
  console.error(
    `${project.name} waits for a debugger, and no clock runs. In Chrome, open chrome://inspect and click "inspect".`,
  );
  return { ...launch, args: [`--inspect-brk=${LOOPBACK}:${port}`, ...launch.args] };
}
