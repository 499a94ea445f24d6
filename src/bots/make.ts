import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onExit } from "signal-exit";
import { InputError } from "../game.ts";
import { writeWhole } from "../system/atomic.ts";
import { cacheFolder } from "../system/cache.ts";
import { isFile } from "../system/files.ts";
import { killGuarded, removeFolder, spawnGuarded } from "../system/processes.ts";
import { printable } from "../system/terminal.ts";
import { copyTree } from "../system/trees.ts";
import { askForTargets, BUILD_FOLDER, builtProgram, CMAKE_FILE, MAKEFILES, usesCMake } from "./cmake.ts";
import { userPathInBuild } from "./code-scan.ts";

const MAKE_LIMIT_MINUTES = 10;
const SHOWN_CHARACTERS = 3000;
const SUFFIX = process.platform === "win32" ? ".exe" : "";
const BOT_PROGRAMS = ["main"];

const programIn = (folder: string, programs: readonly string[]): string | undefined =>
  programs.map((name) => join(folder, name + SUFFIX)).find(isFile);

const compiling = new Map<string, Promise<void>>();

export interface MakeJob {
  readonly name: string;
  /** A hash of all that `unpack` writes. */
  readonly key: string;
  /** Where the program may be made, if not as `main`. */
  readonly programs?: readonly string[];
  unpack(folder: string): void;
  readonly env?: NodeJS.ProcessEnv;
}

/** Throws an InputError with the compiler's last words. */
async function runTool(
  [tool, ...args]: readonly string[],
  name: string,
  cwd: string,
  env?: NodeJS.ProcessEnv,
): Promise<void> {
  const make = spawnGuarded(tool, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [make.stdout, make.stderr]) {
    stream?.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-SHOWN_CHARACTERS);
    });
  }
  const limit = setTimeout(() => {
    output += `\nStopped after ${MAKE_LIMIT_MINUTES} minutes.`;
    killGuarded(make);
    // A compiler that got away would hold these open.
    make.stdout?.destroy();
    make.stderr?.destroy();
  }, MAKE_LIMIT_MINUTES * 60_000);
  const [code] = await once(make, "close")
    .catch((error: Error) => {
      throw new InputError(
        `${name} needs ${tool}, which could not be run (${error.message}). ` +
          `Install ${tool} and a C++ compiler, or compile it yourself and name the program.`,
      );
    })
    .finally(() => {
      clearTimeout(limit);
      killGuarded(make);
    });
  if (code !== 0) throw new InputError(`${tool} failed for ${name}:\n${printable(output.trimEnd())}`);
}

/** Builds with the makefile or with CMake, whose program is copied to `main`. Throws an InputError unless that leaves one. */
export async function runMake(
  name: string,
  cwd: string,
  env?: NodeJS.ProcessEnv,
  programs: readonly string[] = BOT_PROGRAMS,
): Promise<void> {
  if (usesCMake((file) => isFile(join(cwd, file)))) {
    askForTargets(cwd);
    await runTool(["cmake", "-S", ".", "-B", BUILD_FOLDER], name, cwd, env);
    await runTool(["cmake", "--build", BUILD_FOLDER], name, cwd, env);
    copyFileSync(builtProgram(name, cwd), join(cwd, programs[0] + SUFFIX));
    return;
  }
  await runTool(["make"], name, cwd, env);
  if (!programIn(cwd, programs)) {
    throw new InputError(
      `The makefile of ${name} made no ${programs.map((each) => each + SUFFIX).join(" or ")}.`,
    );
  }
}

/** The folder that an earlier run compiled in, if it is still whole. */
function findCompiled(pointer: string, programs: readonly string[]): string | undefined {
  const folder = isFile(pointer) && readFileSync(pointer, "utf8");
  return folder && programIn(folder, programs) ? folder : undefined;
}

/** Those are no part of the key, and may have changed. */
const buildsWithUserFiles = (folder: string): boolean =>
  [...MAKEFILES, CMAKE_FILE]
    .map((name) => join(folder, name))
    .some((file) => isFile(file) && userPathInBuild(readFileSync(file, "utf8")));

/** Undefined if the cache is full or read-only, which only costs the next run its head start. */
function newCacheFolder(prefix: string): string | undefined {
  try {
    mkdirSync(dirname(prefix), { recursive: true });
    return mkdtempSync(prefix);
  } catch {
    return undefined;
  }
}

/**
 * Compiles a bot as the server would, once for each `key`, puts the result in `folder` and returns the program's
 * path. A makefile may bake its folder's path into the program, so that folder is never moved or removed.
 */
export async function makeBot(
  { name, key, unpack, env, programs = BOT_PROGRAMS }: MakeJob,
  folder: string,
): Promise<string> {
  const stem = join(cacheFolder(), "compiled", `${process.platform}-${process.arch}-${key}`);
  const pointer = `${stem}.path`;
  const compile = async (place: string): Promise<void> => {
    unpack(place);
    console.error(`Compiling ${name}; later games will reuse it.`);
    await runMake(name, place, env, programs);
  };
  // A bot that plays itself is compiled once.
  while (compiling.has(key)) await compiling.get(key);
  let compiled = findCompiled(pointer, programs);
  const isStale = compiled !== undefined && buildsWithUserFiles(compiled);
  if (!compiled || isStale) {
    const place = isStale ? undefined : newCacheFolder(`${stem}-`);
    if (!place) {
      await compile(folder);
      return programIn(folder, programs) as string;
    }
    const discard = (): void => removeFolder(place);
    const keep = onExit(discard, { alwaysLast: true });
    try {
      const work = compile(place).then(() => writeWhole(pointer, [Buffer.from(place)]));
      compiling.set(key, work);
      await work;
    } catch (error) {
      discard();
      throw error;
    } finally {
      compiling.delete(key);
      keep();
    }
    compiled = place;
  }
  copyTree(compiled, folder, join(compiled, BUILD_FOLDER));
  return programIn(folder, programs) as string;
}
