import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { extractArchive, openArchive } from "../bundler/archive.ts";
import { cacheFolder } from "../bundler/cache.ts";
import { InputError } from "../game.ts";
import { killGuarded, spawnGuarded } from "./cleanup.ts";
import type { FrozenBot } from "./frozen.ts";

const MAKE_LIMIT_MINUTES = 10;
const SHOWN_CHARACTERS = 3000;
const PROGRAM = process.platform === "win32" ? "main.exe" : "main";

/** Throws an InputError, with the compiler's last words, unless it leaves the program in `cwd`. */
export async function runMake(name: string, cwd: string, env?: NodeJS.ProcessEnv): Promise<void> {
  const make = spawnGuarded("make", [], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [make.stdout, make.stderr]) {
    stream?.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-SHOWN_CHARACTERS);
    });
  }
  const limit = setTimeout(() => {
    output += `\nStopped after ${MAKE_LIMIT_MINUTES} minutes.`;
    killGuarded(make);
  }, MAKE_LIMIT_MINUTES * 60_000);
  const [code] = await once(make, "close")
    .catch((error: Error) => {
      throw new InputError(
        `${name} needs make, which could not be run (${error.message}). ` +
          "Install make and a C++ compiler, or compile the bot yourself and name the program.",
      );
    })
    .finally(() => {
      clearTimeout(limit);
      killGuarded(make);
    });
  if (code !== 0) throw new InputError(`make failed for ${name}:\n${output.trimEnd()}`);
  if (!existsSync(join(cwd, PROGRAM))) throw new InputError(`The makefile of ${name} made no ${PROGRAM}.`);
}

/** The entry appears whole or not at all. */
function keep(folder: string, cache: string, entry: string): void {
  let draft: string | undefined;
  try {
    mkdirSync(cache, { recursive: true });
    draft = mkdtempSync(`${entry}-`);
    cpSync(folder, draft, { recursive: true, verbatimSymlinks: true });
    rmSync(entry, { recursive: true, force: true });
    renameSync(draft, entry);
  } catch {
    // A full or read-only cache only costs the next run its head start.
    if (draft) rmSync(draft, { recursive: true, force: true });
  }
}

/** Compiles a bot into `folder` as the server would, once for each content, and returns the program's path. */
export async function makeBot(bot: FrozenBot, folder: string, env?: NodeJS.ProcessEnv): Promise<string> {
  const cache = join(cacheFolder(), "compiled");
  const entry = join(cache, `${process.platform}-${process.arch}-${bot.hash}`);
  if (existsSync(join(entry, PROGRAM))) {
    cpSync(entry, folder, { recursive: true, verbatimSymlinks: true });
  } else {
    console.error(`Compiling ${bot.name}; later games will reuse it.`);
    extractArchive(openArchive(bot.content, bot.name), folder);
    await runMake(bot.name, folder, env);
    keep(folder, cache, entry);
  }
  return join(folder, PROGRAM);
}
