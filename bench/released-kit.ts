/** This kit beside version 0.2.0, which is checked out of git and installed in a temporary folder. */
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { execute, inFolder } from "./arena-runs.ts";

const ROOT = join(import.meta.dirname, "..");
const RELEASE = "1c8bd89";
export const PEER = "version 0.2.0";

/** A kit's command, and a new project of its default template. */
export interface Kit {
  readonly command: string;
  readonly project: string;
}

export const json = async ({ command, project }: Kit, ...args: string[]) =>
  JSON.parse((await execute(process.execPath, [command, ...args, "--json"], { cwd: project })).stdout);

function kitAt(root: string, project: string): Kit {
  for (const name of ["src", "package.json"])
    cpSync(join(root, "template/miracle", name), join(project, name), { recursive: true });
  return { command: join(root, "dist/cli/miracle.js"), project };
}

async function checkOutRelease(cwd: string): Promise<string> {
  mkdirSync(cwd);
  await execute("git", ["archive", `--output=${cwd}.tar`, RELEASE], { cwd: ROOT });
  await execute("tar", ["-xf", `${cwd}.tar`], { cwd });
  await execute("npm", ["ci", "--ignore-scripts", "--prefix=."], { cwd });
  await execute(process.execPath, ["scripts/compile.js"], { cwd });
  return cwd;
}

/** Both lists have this kit's first. The zips are those of the two default bots, with `sameModel` both on the release's features and model. */
export const besideRelease = (
  work: (kits: Kit[], zips: string[]) => Promise<void>,
  { sameModel = false } = {},
): Promise<void> =>
  inFolder(async (folder) => {
    const roots = [ROOT, await checkOutRelease(join(folder, "release"))];
    const kits = roots.map((root, index) => kitAt(root, join(folder, `project-${index}`)));
    for (const file of sameModel ? ["src/model.json", "src/features.ts"] : [])
      cpSync(join(kits[1].project, file), join(kits[0].project, file));
    const zips: string[] = [];
    for (const kit of kits) zips.push((await json(kit, "build")).zip);
    await work(kits, zips);
  });
