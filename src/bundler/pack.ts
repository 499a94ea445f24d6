import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Game, InputError } from "../game.ts";
import { findDataFile } from "../project/data-file.ts";
import { EXECUTABLE_FILE, MANIFEST_FILE, type Manifest } from "../project/manifest.ts";
import type { Withheld } from "../project/private-files.ts";
import type { Project } from "../project/project.ts";
import { isInnerPath, MAX_ZIP_BYTES, megabytes, posixRelative } from "../system/files.ts";
import { findCommit, hasChanges, isInCommit } from "../system/git.ts";
import { assetOf, readKitPackage } from "../system/kit.ts";
import { append, type Deflated, EMPTY, makeZip, sizeOf } from "../system/zip.ts";
import { type Bundle, bundleWithObstacles } from "./bundle/bundle.ts";
import { largestParts } from "./bundle/neighbours.ts";
import { EXECUTABLE_MODE } from "./node/executable.ts";
import { loadLauncher } from "./node/launcher.ts";
import { SERVER_VERSION } from "./node/node-binary.ts";
import type { Contents } from "./output.ts";
import { makeTail } from "./tail.ts";

const MAKE_INPUTS = ["makefile", "one-thread.c"];
const RESERVED = [...MAKE_INPUTS, EXECUTABLE_FILE, MANIFEST_FILE, "main", "gnumakefile"];

async function bundleForServer(
  project: Project,
): Promise<Bundle & { sources: string[]; withheld: readonly Withheld[] }> {
  const { bundle, obstacles, ...origins } = await bundleWithObstacles(project);
  const misnamed = Object.keys(bundle.files)
    .filter((name) => RESERVED.includes(name.split("/")[0].toLowerCase()) || !isInnerPath(name))
    .map((name) => `The bot may read ${name}, but a submission cannot hold a file of that name. Rename it.`);
  const all = [...obstacles, ...misnamed];
  if (all.length === 0) return { ...bundle, ...origins };
  throw new InputError(["This bot would not work on the server.", ...all].join("\n  "));
}

/** It holds no time and no branch, so the same files at the same commit give the same zip. */
function commitOf(project: Project, game: Game, sources: string[]): Pick<Manifest, "commit" | "edited"> {
  const { folder, entry, files = [] } = project;
  const commit = findCommit(folder, "HEAD");
  if (!commit || !isInCommit(commit, posixRelative(folder, entry))) return {};
  const dataFile = game.data && findDataFile(folder, game.data);
  const parts = ["src", "package.json", ...files, ...sources, dataFile ?? entry];
  const paths = parts.map((part) => resolve(folder, part));
  return { commit: commit.hash, edited: hasChanges(commit, paths) || undefined };
}

/** The files of a submission, and its zip. */
export async function pack(
  project: Project,
  game: Game,
  data: string | undefined,
  label: string | undefined,
) {
  const bundled = bundleForServer(project);
  const [{ code, files, sources, withheld }, launcher] = await Promise.all([bundled, loadLauncher(bundled)]);
  const manifest: Manifest = {
    version: 1,
    game: game.name,
    node: SERVER_VERSION,
    kit: readKitPackage().version,
    label,
    ...commitOf(project, game, sources),
    files: Object.keys(files).filter((name) => name !== game.data?.fileName),
  };
  const plain: Record<string, Uint8Array> = {
    [MANIFEST_FILE]: Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`),
    ...Object.fromEntries(MAKE_INPUTS.map((name) => [name, readFileSync(assetOf("bundler", name))])),
    ...files,
    // One kind of line end, so that a checkout on Windows gives the same zip.
    ...(game.data && data && { [game.data.fileName]: Buffer.from(data.replaceAll("\r\n", "\n")) }),
  };
  const contents: Contents = { plain, launcher, tail: makeTail(code) };
  const entries = await Promise.all([
    ...Object.entries(plain).map(async ([name, bytes]) => ({ name, content: await append(EMPTY, bytes) })),
    { name: EXECUTABLE_FILE, mode: EXECUTABLE_MODE, content: await append(launcher, contents.tail) },
  ]);
  const zip = makeZip(entries);
  if (sizeOf(zip) > MAX_ZIP_BYTES) throw tooLarge(entries, sizeOf(zip));
  return { contents, zip, files: manifest.files, withheld, node: SERVER_VERSION };
}

function tooLarge(entries: readonly { name: string; content: Deflated }[], bytes: number): InputError {
  const largest = largestParts(entries.map(({ name, content }) => ({ name, bytes: sizeOf(content.stream) })));
  return new InputError(
    `The zip would be ${megabytes(bytes)}, and the platform takes ${megabytes(MAX_ZIP_BYTES)}. ` +
      `The largest parts, zipped: ${largest} ("${EXECUTABLE_FILE}" is Node and all that is imported). ` +
      'Leave out what the bot does not need, with "!PATH" in "miracle.files" of package.json.',
  );
}
