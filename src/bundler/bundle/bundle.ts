import { basename, join, resolve } from "node:path";
import { type BuildFailure, build, type Message, type Metafile } from "esbuild";
import { FileList, type Selection } from "../../project/file-list.ts";
import { tellWithheld, type Withheld } from "../../project/private-files.ts";
import { isSourceFile, type Project } from "../../project/project.ts";
import { readText } from "../../runtime/edited-files.ts";
import { type BundleFacts, factsLine } from "../../runtime/prelude.ts";
import { isFile, isOutside, posixRelative, writeFiles } from "../../system/files.ts";
import { KIT_FOLDER } from "../../system/kit.ts";
import { Copies } from "./copies.ts";
import { copiedPackages, standsFor } from "./copy-plugin.ts";
import { explainFailure } from "./failure.ts";
import { makeNamesFree } from "./names.ts";
import { chooseNeighbours, listedPackages, readNeighbours } from "./neighbours.ts";
import { COMPUTED_IMPORTS, findLoadObstacles, findObstacles, findPrivateImports } from "./obstacles.ts";
import type { Package } from "./packages.ts";
import { partsOf } from "./parts.ts";
import {
  adaptSources,
  builtIns,
  kitFallback,
  largeJson,
  noAddOns,
  OWN_PLACE,
  PRELUDE_IMPORT,
  prelude,
} from "./plugins.ts";
import { finishSourceMap } from "./source-map.ts";
import { KIT_PREFIX, listSources, loadsAtRunTime, resolvedBy, type Source, splitByInput } from "./sources.ts";

/** A bot that needs nothing but Node. */
export interface Bundle {
  /** One CommonJS script. */
  readonly code: string;
  /** The files that it reads or loads at run time, by their path from its folder. */
  readonly files: Readonly<Record<string, Uint8Array>>;
}

/** What esbuild made of a project, once it is settled which packages are copied. */
interface Draft {
  readonly code: string;
  readonly sourceMap: string;
  readonly graph: Metafile["inputs"];
  /** The keys of all files that esbuild read, and of those that have code in the bundle. */
  readonly inputs: ReadonlySet<string>;
  readonly used: readonly string[];
  readonly sources: readonly Source[];
  readonly copies: Copies;
  readonly list: FileList;
  readonly warnings: readonly Message[];
}

const BUNDLE_FILE = "bot.cjs";
/** esbuild's message on leaving out an `import "name"`, whose package wrongly claims to have no side effects. */
const DROPPED_IMPORT = "ignored-bare-import";

/** A source file's name in the bundle. It never tells where the project or the kit lies on this machine. */
function portableName(folder: string, copies: Copies, path: string): string {
  const inKit = posixRelative(KIT_FOLDER, path);
  if (/^(dist|src)\//.test(inKit)) return KIT_PREFIX + inKit;
  const owner = copies.packageOf(path);
  if (owner) return copies.placeOf(path) ?? `node_modules/${owner.name}/${posixRelative(owner.folder, path)}`;
  const inProject = posixRelative(folder, path);
  return isOutside(inProject) ? `outside/${basename(path)}` : inProject;
}

function runEsbuild({ folder, entry }: Project, copies: Copies) {
  const nameOf = (path: string): string => portableName(folder, copies, path);
  return build({
    absWorkingDir: folder,
    // Using the entry's exports keeps it in, even where a package.json says `"sideEffects": false`.
    // On a line of its own, or the source map would tell the length of the entry's path.
    stdin: {
      contents: `import "${PRELUDE_IMPORT}"; import * as bot from ${JSON.stringify(entry)};\nObject.keys(bot);`,
      resolveDir: folder,
    },
    outfile: BUNDLE_FILE,
    write: false,
    bundle: true,
    platform: "node",
    target: "node20",
    // Node's own, so that a package gives the file that it gave in the tests.
    conditions: ["module-sync"],
    charset: "utf8",
    keepNames: true,
    // Only this format allows top-level await. With no import or export left, it fits in an async function.
    format: "esm",
    banner: { js: "const __bundleFile = __filename; (async () => {" },
    footer: { js: "})();" },
    define: OWN_PLACE,
    sourcemap: "external",
    sourcesContent: false,
    metafile: true,
    logLevel: "silent",
    logOverride: Object.fromEntries([...COMPUTED_IMPORTS, DROPPED_IMPORT].map((id) => [id, "warning"])),
    plugins: [
      prelude,
      builtIns,
      copiedPackages(copies, (path) => nameOf(path).startsWith(KIT_PREFIX)),
      kitFallback,
      noAddOns,
      largeJson,
      adaptSources(entry, nameOf),
    ],
  });
}

/** The packages that would not work as they are bundled. */
function packagesToCopy(
  folder: string,
  sources: readonly Source[],
  warnings: readonly Message[],
  copies: Copies,
): Package[] {
  const dropped = warnings.flatMap(({ id, location }) => {
    if (id !== DROPPED_IMPORT || !location) return [];
    const { file, lineText, column, length } = location;
    const name = Buffer.from(lineText).toString("utf8", column + 1, column + length - 1);
    return copies.noteImport(name, resolve(folder, file));
  });
  return [
    ...sources.filter(loadsAtRunTime).map(({ owner }) => owner),
    ...sources.flatMap((source) => resolvedBy(source).map((name) => copies.noteImport(name, source.path))),
    ...dropped,
  ].filter((one) => one !== undefined);
}

/** Runs esbuild until no package is left in the bundle that has to be copied. Most projects take one run. */
async function makeDraft(
  project: Project,
  copies = new Copies(project.folder),
  list = new FileList(project),
): Promise<Draft> {
  const { folder, entry } = project;
  copies.add(listedPackages(list, folder));
  const result = await runEsbuild(project, copies).catch((error: BuildFailure) => {
    if (!error.errors) throw error;
    return error;
  });
  if (result instanceof Error) {
    const files = result.errors.flatMap(({ location }) => (location ? resolve(folder, location.file) : []));
    if (copies.add(files.flatMap((path) => copies.packageOf(path) ?? [])))
      return makeDraft(project, copies, list);
    throw await explainFailure(`${entry} cannot be bundled.`, result);
  }

  const { outputFiles, metafile, warnings } = result;
  const textOf = (name: string): string =>
    outputFiles.find(({ path }) => basename(path) === name)?.text ?? "";
  const code = textOf(BUNDLE_FILE);
  const sources = listSources(folder, code, metafile.inputs, (path) => ({
    name: portableName(folder, copies, path),
    owner: copies.packageOf(path),
  }));
  if (copies.add(packagesToCopy(folder, sources, warnings, copies))) return makeDraft(project, copies, list);

  const used = Object.entries(metafile.outputs[BUNDLE_FILE].inputs)
    .filter(([, input]) => input.bytesInOutput > 0)
    .map(([key]) => key);
  const inputs = new Set(Object.keys(metafile.inputs));
  const sourceMap = textOf(`${BUNDLE_FILE}.map`);
  return { code, sourceMap, graph: metafile.inputs, inputs, used, sources, copies, list, warnings };
}

/**
 * esbuild turns each top-level `const` into a `var`, which V8 reads again at every use. A `let` that is never
 * assigned is compiled in. Only for the kit's code: other code may count on a `var` being there early.
 */
const withConstants = (code: string): string => code.replace(/^var (?=\w+ = (?!__esm|__commonJS))/gm, "let ");

function neighboursOf({ folder }: Project, { inputs, copies, list }: Draft): Selection {
  const bundled = new Set([...inputs].map((key) => resolve(folder, key)));
  const isCode = (path: string): boolean => bundled.has(path) || (isSourceFile(path) && isFile(path));
  return chooseNeighbours(list, (name) => isCode(resolve(folder, name)), copies.files(list.packages));
}

function finish(
  project: Project,
  { code, sourceMap, graph, inputs, used, sources, copies }: Draft,
  neighbours: Selection,
): Bundle {
  const { folder } = project;
  const rename = (key: string): string =>
    standsFor(key) ?? portableName(folder, copies, resolve(folder, key));
  const isKit = (key: string): boolean => rename(key).startsWith(KIT_PREFIX);
  const parts = splitByInput(code, inputs);
  const facts: BundleFacts = {
    entry: portableName(folder, copies, project.entry),
    usesChannel: used.some((key) => /(src|dist)\/runtime\/channel\.[jt]s$/.test(key)),
    mayStartWorker:
      copies.places.size > 0 || sources.some((one) => one.owner && one.builtIns.includes("worker_threads")),
    parts: used.some(standsFor) ? undefined : partsOf(parts, graph, isKit),
    sourceMap: finishSourceMap(sourceMap, rename),
  };
  // esbuild names each file in a comment, and in the wrapper of a lazily run one.
  const script = parts
    .map(({ key, code }) => {
      const named = makeNamesFree(code, () => readText(resolve(folder, key)));
      return isKit(key) ? withConstants(named) : named;
    })
    .join("")
    .replace(/^(\/\/ | {2}(?:async )?")(.{1,1000}?)("\(.*\) \{)?$/gm, (line, before, key, after = "") =>
      inputs.has(key) ? before + rename(key) + after : line,
    );
  // One script has one mode. Modules hardly notice the lax one, but old packages crash in the strict one.
  const mode = sources.some((source) => source.isSloppy) ? "" : '"use strict"; ';
  return {
    code: mode + script + factsLine(facts),
    files: readNeighbours(neighbours, copies.places.size > 0),
  };
}

/** Bundles a bot with the runtime's prelude, and lists the paths of its sources and why it would not work on the server. */
export async function bundleWithObstacles(
  project: Project,
): Promise<{ bundle: Bundle; sources: string[]; obstacles: string[]; withheld: readonly Withheld[] }> {
  const draft = await makeDraft(project);
  const neighbours = neighboursOf(project, draft);
  draft.list.checkUnwanted(neighbours);
  const bundle = finish(project, draft, neighbours);
  const ownInputs = draft.used
    .map((key) => resolve(project.folder, key))
    .filter((path) => !draft.copies.packageOf(path))
    .map((path) => portableName(project.folder, draft.copies, path))
    .filter((name) => !name.startsWith(KIT_PREFIX));
  const entries = [...new Set(draft.used.flatMap((key) => standsFor(key) ?? []))];
  const ownWarnings = draft.warnings.filter(
    ({ location }) => location && !draft.copies.packageOf(resolve(project.folder, location.file)),
  );
  const obstacles = [
    ...findObstacles(draft.sources, ownWarnings),
    ...findPrivateImports(project, draft.list, ownInputs),
    ...(await findLoadObstacles(entries, bundle.files, draft.copies)),
  ];
  return {
    bundle,
    sources: draft.sources.flatMap(({ owner, path }) => (owner ? [] : path)),
    obstacles,
    withheld: neighbours.withheld,
  };
}

/** Bundles a bot to run on this machine. Equal sources give equal bundles, wherever they lie. */
export async function bundleProject(project: Project): Promise<Bundle> {
  const draft = await makeDraft(project);
  const neighbours = neighboursOf(project, draft);
  tellWithheld(project.name, neighbours.withheld);
  return finish(project, draft, neighbours);
}

/** The paths of the files that have code or JSON in a project's bundle. */
export async function bundledFiles(project: Project): Promise<string[]> {
  return (await makeDraft(project)).used.map((key) => resolve(project.folder, key));
}

/** Lays a bundle out in `folder`, and returns the script's path. Run it with Node, from that folder. */
export function writeBundle({ code, files }: Bundle, folder: string): string {
  writeFiles(folder, { ...files, [BUNDLE_FILE]: code });
  return join(folder, BUNDLE_FILE);
}
