/** Freezes a bot that lies on disk: a project, a source file or a zip. */
import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { type Bundle, bundleProject } from "../bundler/bundle.ts";
import type { Project } from "../bundler/project.ts";
import { InputError } from "../game.ts";
import { packFiles, readZip } from "./archive.ts";
import { type FrozenBot, freeze, NODE_ENTRY } from "./frozen.ts";

const MAX_ZIP_BYTES = 256 * 2 ** 20;

function freezeBundle(name: string, { code, files }: Bundle): FrozenBot {
  return freeze(name, "node", packFiles({ ...files, [NODE_ENTRY]: Buffer.from(code) }));
}

export async function freezeProject(project: Project): Promise<FrozenBot> {
  return freezeBundle(project.name, await bundleProject(project));
}

export function freezeZip(path: string): { bot: FrozenBot; game?: string } {
  if (statSync(path).size > MAX_ZIP_BYTES) throw new InputError(`${path} is over the limit of 256 MB.`);
  const zip = readFileSync(path);
  const name = basename(path).replace(/\.zip$/i, "");
  const names = Object.keys(readZip(zip, path));
  if (names.some((file) => /^(GNUm|[mM])akefile$/.test(file))) return { bot: freeze(name, "make", zip) };
  if (names.includes("main.py")) return { bot: freeze(name, "python", zip) };
  throw new InputError(
    `${path} has neither a makefile nor a main.py at its root. Zip the files, not their folder.`,
  );
}
