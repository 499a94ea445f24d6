import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { InputError } from "../game.ts";
import type { Project } from "./project.ts";

const MOST_LINES = 40;
/** The compiler is a Go program, and spends a third of a short run on collecting garbage. */
const GO_SETTINGS = { GOGC: "off", GOMEMLIMIT: "1GiB" };

function findCompiler(folder: string): string {
  try {
    return join(createRequire(join(folder, "package.json")).resolve("typescript/package.json"), "../bin/tsc");
  } catch {
    throw new InputError(`TypeScript is not installed in ${folder}. Run npm install there.`);
  }
}

/** Runs the project's own TypeScript on its tsconfig.json. A project without one is plain JavaScript. */
export async function checkTypes({ folder, entry }: Project): Promise<void> {
  if (!existsSync(join(folder, "tsconfig.json"))) {
    if (entry.endsWith("ts"))
      console.error(`warning: ${folder} has no tsconfig.json, so types are not checked.`);
    return;
  }
  const args = [findCompiler(folder), "--noEmit", "--pretty", "false"];
  try {
    await promisify(execFile)(process.execPath, args, {
      cwd: folder,
      env: { ...GO_SETTINGS, ...process.env },
    });
  } catch (error) {
    const { stdout, message } = error as Error & { stdout: string };
    const lines = (stdout.trim() || message).split(/\r?\n/);
    const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more lines`] : [];
    throw new InputError(["The type check failed.", ...lines.slice(0, MOST_LINES), ...rest].join("\n"));
  }
}
