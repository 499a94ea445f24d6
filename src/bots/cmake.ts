/** What the kit knows of CMake: when a folder uses it, and which program its build made. */
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../game.ts";
import { isFile, writeFiles } from "../system/files.ts";

export const CMAKE_FILE = "CMakeLists.txt";
/** Marks a folder that CMake has built in. */
export const CMAKE_CACHE = "CMakeCache.txt";
export const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
/** Hidden, so that it meets no folder of the user's. */
export const BUILD_FOLDER = ".cmake-build";
/** See cmake-file-api(7). A project can put its program anywhere, and Visual Studio adds a folder of its own. */
const FILE_API = `${BUILD_FOLDER}/.cmake/api/v1`;

interface Target {
  readonly name: string;
  readonly type: string;
  readonly artifacts?: readonly { readonly path: string }[];
}

/** A makefile comes first, unless CMake wrote it. `has` tells whether a file is at the top. */
export const usesCMake = (has: (name: string) => boolean): boolean =>
  has(CMAKE_FILE) && (has(CMAKE_CACHE) || !MAKEFILES.some(has));

/** Has CMake describe its targets when it next runs. */
export const askForTargets = (folder: string): void =>
  writeFiles(folder, { [`${FILE_API}/query/codemodel-v2`]: "" });

/** The program of the target `main`, or else the only one. */
export function builtProgram(name: string, folder: string): string {
  const replies = join(folder, FILE_API, "reply");
  const programs = readdirSync(replies)
    .filter((file) => file.startsWith("target-"))
    .map((file): Target => JSON.parse(readFileSync(join(replies, file), "utf8")))
    .filter(({ type }) => type === "EXECUTABLE")
    .map(({ name, artifacts }) => ({ name, path: resolve(folder, BUILD_FOLDER, artifacts?.[0].path ?? "") }))
    .filter(({ path }) => isFile(path));
  const program = programs.length === 1 ? programs[0] : programs.find((each) => each.name === "main");
  if (program) return program.path;
  const made = programs.map((each) => each.name).join(", ") || "no program";
  throw new InputError(
    `The ${CMAKE_FILE} of ${name} makes ${made}. Name yours as in add_executable(main ...).`,
  );
}
