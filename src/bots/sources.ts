/** Freezes a bot that lies on disk: a project, a source file or a zip. */
import { basename } from "node:path";
import { type Bundle, bundleProject } from "../bundler/bundle/bundle.ts";
import { requireModel } from "../bundler/model/model-file.ts";
import { readBundle, readManifest } from "../bundler/submission.ts";
import { InputError } from "../game.ts";
import { loadGame } from "../games/index.ts";
import type { Manifest } from "../project/manifest.ts";
import type { Project } from "../project/project.ts";
import { type Archive, readArchive } from "../system/archive.ts";
import { shortCommit } from "../system/git.ts";
import { zipFiles } from "../system/zip.ts";
import { CMAKE_FILE, MAKEFILES } from "./cmake.ts";
import { type FrozenBot, freeze, NODE_ENTRY } from "./frozen.ts";

/** Equal bundles give equal hashes, whether they come from source or from a zip. */
function freezeBundle(name: string, { code, files }: Bundle): FrozenBot {
  return freeze(name, "node", zipFiles({ ...files, [NODE_ENTRY]: code }));
}

export async function freezeProject(project: Project): Promise<FrozenBot> {
  const bundle = await bundleProject(project).catch(async (error) => {
    // To the bundler a cut or missing model is only a bad import, with no word of how to get a new one.
    requireModel(project, await loadGame(project.game));
    throw error;
  });
  return freezeBundle(project.name, bundle);
}

/** How the server would start a zip. Throws an InputError if it could not. */
export function submissionKind({ names, path }: Archive): "make" | "python" {
  if (MAKEFILES.some((name) => names.includes(name))) return "make";
  if (names.includes("main.py")) return "python";
  if (names.includes(CMAKE_FILE)) return "make";
  const nested = names.find((name) => [...MAKEFILES, CMAKE_FILE, "main.py"].includes(basename(name)));
  throw new InputError(
    nested
      ? `${path} has ${nested} inside a folder, where the server will not look. Zip the files, not their folder.`
      : `${path} is not a submission: it has no makefile, CMakeLists.txt or main.py.`,
  );
}

/** Such as `wide-search@a1b2c3d`. */
function versionName({ label, commit, edited }: Manifest, fileName: string): string {
  return `${label ?? fileName}${commit ? `@${shortCommit(commit)}` : ""}${edited ? "+edits" : ""}`;
}

/** One of our own zips is played by its bundle, which starts at once and runs on any system. */
export function freezeZip(path: string): { bot: FrozenBot; game?: string } {
  const archive = readArchive(path);
  const name = basename(path).replace(/\.zip$/i, "");
  const manifest = readManifest(archive);
  const bot = manifest
    ? freezeBundle(versionName(manifest, name), readBundle(archive))
    : freeze(name, submissionKind(archive), archive.bytes);
  return { bot: { ...bot, isZip: true }, game: manifest?.game };
}
