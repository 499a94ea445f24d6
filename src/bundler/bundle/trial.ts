import { execFile } from "node:child_process";
import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { promisify } from "node:util";
import { partName, withTemporary } from "../../system/atomic.ts";
import { writeFiles } from "../../system/files.ts";

const MOST_SECONDS = 60;

/** Imports the files that its arguments name, under the server's limits. On a fault it prints one line of JSON. */
const PROGRAM = `
const refuse = (what) => function () { throw new Error("It starts " + what + ", and the platform allows one thread."); };
require("node:worker_threads").Worker = refuse("a Worker");
for (const name of ["spawn", "spawnSync", "exec", "execSync", "execFile", "execFileSync", "fork"])
  require("node:child_process")[name] = refuse("a process");
let entry;
process.on("uncaughtException", (error) => {
  require("node:fs").writeSync(1, "\\n" + JSON.stringify({ entry, message: String(error?.message ?? error) }));
  process.exit(1);
});
(async () => {
  for (entry of process.argv.slice(2)) {
    // The bot may define a missing global before it imports the package.
    await import(require("node:url").pathToFileURL(entry)).catch((error) => {
      if (!(error instanceof ReferenceError)) throw error;
    });
  }
  process.exit(0);
})();
`;

export interface LoadFault {
  readonly entry: string;
  readonly message: string;
}

/** Loads `entries`, which are among `files`, away from the project and its node_modules. Returns the first fault. */
export function tryLoading(
  entries: readonly string[],
  files: Readonly<Record<string, Uint8Array>>,
): Promise<LoadFault | undefined> {
  const cwd = partName(join(realpathSync(tmpdir()), "miracle-packages"));
  return withTemporary(cwd, async () => {
    writeFiles(cwd, { ...files, "trial.cjs": PROGRAM });
    // Yarn and pnpm lead Node to the installed packages through these.
    const env = { ...process.env, NODE_OPTIONS: "", NODE_PATH: "" };
    try {
      const options = { cwd, env, timeout: MOST_SECONDS * 1000 };
      await promisify(execFile)(process.execPath, ["trial.cjs", ...entries], options);
      return undefined;
    } catch (error) {
      const report = /^\{"entry".*$/m.exec((error as { stdout: string }).stdout)?.[0];
      if (!report)
        return { entry: entries[0], message: `It stops Node, or takes over ${MOST_SECONDS} seconds.` };
      const { entry, message }: LoadFault = JSON.parse(report);
      return { entry, message: message.split("\n")[0].replaceAll(cwd + sep, "") };
    }
  });
}
