import { spawnSync } from "node:child_process";

/** Runs npm install in `folder`, and says whether it worked. */
export function installDependencies(folder: string): boolean {
  // On Windows npm is a batch file, which only a shell can start. The command holds none of the user's text.
  const { status } = spawnSync("npm install --include=dev --no-audit --no-fund", {
    cwd: folder,
    shell: true,
    stdio: ["ignore", process.stderr, process.stderr],
  });
  return status === 0;
}
