/** Which Node goes into a zip, and where it comes from. */
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../game.ts";
import { writeWhole } from "../../system/atomic.ts";
import { cached } from "../../system/cache.ts";
import { EXECUTABLE_MODE } from "./executable.ts";

/** These run on one thread, need no libatomic and zip to under 45 MB. Each has the oldest minor that was tried. */
const PROVEN_MAJORS: Readonly<Record<string, number>> = { 20: 19, 22: 12, 24: 0 };
/** It gives the smallest zip. */
const DEFAULT_VERSION = "20.20.2";
/** What Node's own Linux builds need. A binary compiled against a newer one may not start on the server. */
const OLDEST_GLIBC_MINOR = 28;

const majorOf = (version: string): string => version.split(".")[0];

/** The Node in a zip that `builder` builds: its own version if that is a proven release. */
export function serverVersionFor(builder: string): string {
  const [, major, minor] = /^(\d+)\.(\d+)\.\d+$/.exec(builder) ?? [];
  return Number(minor) >= PROVEN_MAJORS[major] ? builder : DEFAULT_VERSION;
}

export const SERVER_VERSION = serverVersionFor(process.versions.node);

/** Whether the running Node would start on any Linux server. Those of Debian, conda, Alpine or Nix would not. */
function isSelfContained(): boolean {
  if (process.platform !== "linux" || process.arch !== "x64") return false;
  const options = Object.entries(process.config.variables);
  if (options.some(([name, value]) => name.startsWith("node_shared") && String(value) === "true"))
    return false;
  const { header } = process.report.getReport() as { header: { glibcVersionCompiler?: string } };
  return Number(header.glibcVersionCompiler?.split(".")[1]) <= OLDEST_GLIBC_MINOR;
}

function releasedNode(version: string, system: string): Promise<Buffer> {
  return cached(`node-v${version}-${system}`, async () => {
    const { downloadNode } = await import("./node-download.ts");
    return downloadNode(version, system);
  });
}

/** The Node that goes into the zip. */
export function serverNode(): Promise<Buffer> {
  const isOwn = SERVER_VERSION === process.versions.node && isSelfContained();
  return isOwn ? readFile(process.execPath) : releasedNode(SERVER_VERSION, "linux-x64");
}

/** The path of a Node that runs on this machine and has the major of `version`. One may be put into `folder`. */
export async function localNode(version: string, folder: string): Promise<string> {
  if (majorOf(version) === majorOf(process.versions.node)) return process.execPath;
  const isWindows = process.platform === "win32";
  const system = `${isWindows ? "win" : process.platform}-${process.arch}`;
  const path = join(folder, isWindows ? "node.exe" : "node");
  await writeWhole(path, [await releasedNode(version, system)], EXECUTABLE_MODE);
  try {
    execFileSync(path, ["--version"], { stdio: "pipe" });
  } catch (error) {
    throw new InputError(
      `The zip's Node, ${version}, does not start on this machine (${(error as Error).message.trim()}). ` +
        `Install Node ${majorOf(version)} for your system, and try again with it.`,
    );
  }
  return path;
}
