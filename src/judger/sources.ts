/** Freezes a bot that lies on disk: a project, a source file or a zip. */
import { basename } from "node:path";
import AdmZip from "adm-zip";
import { type Archive, readArchive } from "../bundler/archive.ts";
import { type Bundle, bundleProject } from "../bundler/bundle.ts";
import type { Project } from "../bundler/project.ts";
import { readBundle, readManifest } from "../bundler/submission.ts";
import { InputError } from "../game.ts";
import { type FrozenBot, freeze, NODE_ENTRY } from "./frozen.ts";

const STORED = 0;
const FIXED_TIME = new Date(2000, 0, 1);
const isMakefile = (name: string): boolean => /^(GNUm|[mM])akefile$/.test(name);

/** Equal bundles give equal hashes, whether they come from source or from a zip. */
function freezeBundle(name: string, { code, files }: Bundle): FrozenBot {
  const zip = new AdmZip({ noSort: true });
  const contents: Record<string, Uint8Array | string> = { ...files, [NODE_ENTRY]: code };
  for (const path of Object.keys(contents).sort()) {
    const { header } = zip.addFile(path, Buffer.from(contents[path]));
    header.method = STORED;
    header.time = FIXED_TIME;
  }
  return freeze(name, "node", zip.toBuffer());
}

export async function freezeProject(project: Project): Promise<FrozenBot> {
  return freezeBundle(project.name, await bundleProject(project));
}

/** How the server would start a zip. Throws an InputError if it could not. */
export function submissionKind({ names, path }: Archive): "make" | "python" {
  if (names.some(isMakefile)) return "make";
  if (names.includes("main.py")) return "python";
  const nested = names.find((name) => isMakefile(basename(name)) || basename(name) === "main.py");
  throw new InputError(
    nested
      ? `${path} has ${nested} inside a folder, where the server will not look. Zip the files, not their folder.`
      : `${path} is not a submission: it has neither a makefile nor a main.py.`,
  );
}

/** One of our own zips is played by its bundle, which starts at once and runs on any system. */
export function freezeZip(path: string): { bot: FrozenBot; game?: string } {
  const archive = readArchive(path);
  const name = basename(path).replace(/\.zip$/i, "");
  const manifest = readManifest(archive);
  if (manifest)
    return { bot: { ...freezeBundle(name, readBundle(archive)), isZip: true }, game: manifest.game };
  return { bot: { ...freeze(name, submissionKind(archive), archive.bytes), isZip: true } };
}
