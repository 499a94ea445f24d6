/** Sets a zip up as the platform's server would. */
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { type ProcessLaunch, scratchFolder } from "../../judger/index.ts";
import { runMake } from "../../judger/make.ts";
import { submissionKind } from "../../judger/sources.ts";
import { type Archive, extractArchive } from "../archive.ts";
import { writeBundle } from "../bundle.ts";
import { writeFiles } from "../files.ts";
import { readBundle } from "../submission.ts";

const NODE_PROGRAMS = ["node", "nodejs", "npm", "npx"];

export type Installed = ProcessLaunch & { readonly cwd: string };

/** Why this machine cannot stand in for the server, if it cannot. */
export function whyNoServer(archive: Archive): string | undefined {
  if (process.platform !== "linux" || process.arch !== "x64") return "it needs Linux on x64";
  const tools = submissionKind(archive) === "make" ? ["make", "gcc"] : ["python3"];
  const missing = tools.find((tool) => spawnSync(tool, ["--version"]).error);
  return missing && `${missing} is not installed`;
}

/** Node often shares its folder with make and gcc, so a folder of links to the rest stands in for it. */
function withoutNode(folder: string): string {
  if (!NODE_PROGRAMS.some((name) => existsSync(join(folder, name)))) return folder;
  const links = scratchFolder();
  for (const name of readdirSync(folder)) {
    if (!NODE_PROGRAMS.includes(name)) symlinkSync(resolve(folder, name), join(links, name));
  }
  return links;
}

/** None of the user's variables, no Node, and none of the project's tools that `npm run` adds. */
function serverEnvironment(): NodeJS.ProcessEnv {
  const folders = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => !folder.includes("node_modules"));
  return { PATH: [...new Set(folders)].map(withoutNode).join(delimiter), TMPDIR: tmpdir() };
}

/** The interpreter itself: `python3` can be a script, as pyenv's is, whose processes would count as the bot's. */
const findPython = (): string =>
  execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).trim();

/** Unzips without modes into a fresh folder, and runs make. Throws an InputError if that fails. */
export async function installAsServer(archive: Archive): Promise<Installed> {
  const [cwd, env] = [scratchFolder(), serverEnvironment()];
  extractArchive(archive, cwd);
  if (submissionKind(archive) === "python")
    return { command: findPython(), args: ["-B", "main.py"], cwd, env };
  await runMake("the zip", cwd, env);
  return { command: join(cwd, "main"), args: [], cwd, env };
}

/** Takes the bot out of the executable, for this machine's Node to run. */
export function installBundle(archive: Archive, dataFile: string | undefined): Installed {
  const cwd = scratchFolder();
  const script = writeBundle(readBundle(archive), cwd);
  if (dataFile && archive.has(dataFile)) writeFiles(cwd, { [dataFile]: archive.read(dataFile) });
  return { command: process.execPath, args: [script], cwd, env: {} };
}

/** Returns a function that lists the files written in `folder` from now on. */
export function watchFolder(folder: string): () => string[] {
  const stamps = (): [string, number | undefined][] =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => [
      name,
      statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs,
    ]);
  const before = new Map(stamps());
  return () => stamps().flatMap(([name, stamp]) => (before.get(name) === stamp ? [] : [name]));
}
