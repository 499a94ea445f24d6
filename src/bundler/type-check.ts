import { execFile } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { promisify } from "node:util";
import { InputError } from "../game.ts";
import type { Project } from "../project/project.ts";
import { partName, withTemporary } from "../system/atomic.ts";
import { posixRelative, writeFiles } from "../system/files.ts";
import { walk } from "../system/walk.ts";
import {
  dependencyNames,
  findPackage,
  layOut,
  type Package,
  plugAndPlay,
  readPackageJson,
} from "./bundle/packages.ts";

const MOST_LINES = 40;
const TYPES = /\.([cm]?ts|json)$/;

function findCompiler(folder: string): string {
  try {
    return dirname(createRequire(join(folder, "package.json")).resolve("typescript/package.json"));
  } catch {
    throw new InputError(`TypeScript is not installed in ${folder}. Run npm install there.`);
  }
}

/**
 * TypeScript finds packages only in node_modules, which Yarn's Plug'n'Play does without. So this puts their types
 * into one in `stage`, beside a link to the project. Returns the way from `stage` to the project.
 */
function stageProject(folder: string, workspace: string, stage: string): string {
  const installed = (names: readonly string[], from: string): Package[] =>
    names.flatMap((name) => findPackage(name, from) ?? []);
  const json = readPackageJson(folder);
  const roots = installed([...dependencyNames(json), ...Object.keys(json.devDependencies ?? {})], folder);
  const places = layOut(roots, (user) =>
    installed(dependencyNames(readPackageJson(user.folder)), user.folder),
  );
  for (const [place, one] of places) {
    const types = [...walk(one.folder, "", (name) => /(^|\/)node_modules$/.test(name))].filter(({ name }) =>
      TYPES.test(name),
    );
    writeFiles(
      join(stage, place),
      Object.fromEntries(types.map(({ name, path }) => [name, readFileSync(path)])),
    );
  }
  symlinkSync(workspace, join(stage, "workspace"), "junction");
  return posix.join("workspace", posixRelative(workspace, folder));
}

/** Runs the project's own TypeScript on its tsconfig.json. A project without one is plain JavaScript. */
export async function checkTypes({ folder, entry }: Project): Promise<void> {
  if (!existsSync(join(folder, "tsconfig.json"))) {
    if (entry.endsWith("ts"))
      console.error(`warning: ${folder} has no tsconfig.json, so types are not checked.`);
    return;
  }
  const compiler = findCompiler(folder);
  const yarn = plugAndPlay(folder);
  // Yarn teaches Plug'n'Play to the compilers that are written in JavaScript.
  if (!yarn || Number.parseInt(readPackageJson(compiler).version ?? "", 10) < 7)
    return runCompiler(compiler, folder);
  const stage = partName(join(tmpdir(), "miracle-types"));
  return withTemporary(stage, () =>
    runCompiler(
      compiler,
      stage,
      stageProject(folder, yarn.getPackageInformation(yarn.topLevel).packageLocation, stage),
    ),
  );
}

/** `link` leads from `cwd` to the project, if that is not `cwd` itself. */
async function runCompiler(compiler: string, cwd: string, link?: string): Promise<void> {
  const linkFlags = link ? ["--project", link, "--preserveSymlinks"] : [];
  const args = [join(compiler, "bin/tsc"), "--noEmit", "--pretty", "false", ...linkFlags];
  try {
    await promisify(execFile)(process.execPath, args, { cwd });
  } catch (error) {
    const { stdout, message } = error as Error & { stdout: string };
    const report = link ? stdout.replaceAll(`${link}/`, "") : stdout;
    const lines = (report.trim() || message).split(/\r?\n/);
    const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more lines`] : [];
    throw new InputError(["The type check failed.", ...lines.slice(0, MOST_LINES), ...rest].join("\n"));
  }
}
