/** Sets a zip up as the platform's server would. */
import { execFileSync, spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { delimiter, isAbsolute, join, relative, resolve } from "node:path";
import { usesCMake } from "../bots/cmake.ts";
import type { ProcessLaunch } from "../bots/launch.ts";
import { runMake } from "../bots/make.ts";
import { submissionKind } from "../bots/sources.ts";
import { writeBundle } from "../bundler/bundle/bundle.ts";
import { readBundle } from "../bundler/submission.ts";
import { InputError } from "../game.ts";
import { MANIFEST_FILE } from "../project/manifest.ts";
import { type Archive, extractArchive } from "../system/archive.ts";
import { isFile, isOutside, writeFiles } from "../system/files.ts";
import { scratchFile, scratchFolder } from "../system/processes.ts";
import { copyTree } from "../system/trees.ts";
import { isHidden } from "../system/walk.ts";
import { type Finding, listSome, pass, warn } from "./check.ts";

const SYSTEM_HEADER = /^\/usr\/(include|lib\w*)\//;
const NODE_PROGRAMS = ["node", "nodejs", "npm", "npx"];

export interface Installed extends ProcessLaunch {
  readonly cwd: string;
  /** Its own folder for temporary files, which tells them from other files of this machine. */
  readonly temporary: string;
}

export interface Setup {
  readonly bot: Installed;
  /** How it was set up. */
  readonly finding: Finding;
}

/** Why this machine cannot stand in for the server, if it cannot. */
export function whyNoServer(archive: Archive): string | undefined {
  if (process.platform !== "linux" || process.arch !== "x64") return "it needs Linux on x64";
  const compilers = ["make", "gcc", ...(usesCMake((name) => archive.has(name)) ? ["cmake"] : [])];
  const tools = submissionKind(archive) === "make" ? compilers : ["python3"];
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
function serverEnvironment(temporary: string): NodeJS.ProcessEnv {
  const folders = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => !folder.includes("node_modules"));
  return { PATH: [...new Set(folders)].map(withoutNode).join(delimiter), TMPDIR: temporary };
}

/** The interpreter itself: `python3` can be a script, as pyenv's is, whose processes would count as the bot's. */
const findPython = (): string =>
  execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).trim();

/** Throws an InputError if make fails, or if it compiles a file of this machine. */
async function makeFromZip(archive: Archive, folder: string, env: NodeJS.ProcessEnv): Promise<void> {
  // gcc appends a make rule for each source, with all headers but the system's. CMake would add its own test programs.
  const rules = scratchFile("", 0o600);
  const isListed = !usesCMake((name) => archive.has(name));
  await runMake("the zip", folder, isListed ? { ...env, DEPENDENCIES_OUTPUT: rules } : env);
  // With -MD or -MMD, which CMake uses too, each rule goes to a file of its own.
  const apart = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (name) => name.endsWith(".d") && !archive.has(name),
  );
  const words = [rules, ...apart.map((name) => join(folder, name))]
    .filter(isFile)
    .flatMap((file) => readFileSync(file, "utf8").match(/(\\ |\S)+/g) ?? []);
  const foreign = [...new Set(words.map((word) => word.replaceAll("\\ ", " ")))].filter(
    (path) =>
      isAbsolute(path) && isFile(path) && isOutside(relative(realpathSync(folder), realpathSync(path))),
  );
  const own = foreign.filter((path) => !SYSTEM_HEADER.test(path));
  if (own.length > 0) throw new InputError(`make reads ${listSome(own)}, which the zip does not hold`);
}

/**
 * Unzips without modes and runs make. Of what that leaves, the harshest server keeps only `main`, in a folder apart
 * from the zip's files. Throws an InputError if make fails.
 */
export async function installAsServer(archive: Archive): Promise<Setup> {
  const [cwd, made, temporary] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const env = serverEnvironment(temporary);
  extractArchive(archive, cwd);
  if (submissionKind(archive) === "python") {
    const bot = { command: findPython(), args: ["-B", "main.py"], cwd, env, temporary };
    return { bot, finding: pass("in a fresh folder") };
  }
  copyTree(cwd, made);
  await makeFromZip(archive, made, env);
  const products = readdirSync(made).filter(
    (name) => name !== "main" && !isHidden(name) && !existsSync(join(cwd, name)),
  );
  if (archive.has(MANIFEST_FILE) && products.length > 0) {
    const detail = `main needs ${listSome(products)} and the zip's files beside it, which a server may not give it`;
    return {
      bot: { command: join(made, "main"), args: [], cwd: made, env, temporary },
      finding: warn(detail, "An older kit built this zip. Build it again."),
    };
  }
  const command = join(scratchFolder(), "main");
  copyFileSync(join(made, "main"), command);
  const dropped = products.length > 0 ? `, and without ${listSome(products)}` : "";
  return {
    bot: { command, args: [], cwd, env, temporary },
    finding: pass(`without file modes or Node; main plays apart from the zip's files${dropped}`),
  };
}

/** Takes the bot out of the executable, for `node` to run. */
export function installBundle(archive: Archive, dataFile: string | undefined, node: string): Installed {
  const [cwd, temporary] = [scratchFolder(), scratchFolder()];
  const script = writeBundle(readBundle(archive), cwd);
  if (dataFile && archive.has(dataFile)) writeFiles(cwd, { [dataFile]: archive.read(dataFile) });
  return { command: node, args: [script], cwd, env: { TMPDIR: temporary, TEMP: temporary }, temporary };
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
