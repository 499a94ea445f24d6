import { createRequire, SourceMap } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describeError, guardOutput, logError } from "./output.ts";

/** Counted from 0, without the end. */
export type LineRange = readonly [from: number, to: number];

/** What the bundler knows only once the code is written. */
export interface BundleFacts {
  /** The entry's path from the bundle's folder. */
  readonly entry: string;
  /** False for a bot that speaks the protocol by itself, and so needs its standard output. */
  readonly usesChannel: boolean;
  /** Whether a package might start a thread. Only running it can tell. */
  readonly mayStartWorker: boolean;
  /** Where the kit's code and the bot's own stand. Left out if some of the bot's is in files beside the bundle. */
  readonly parts?: { readonly kitLines: readonly LineRange[]; readonly ownLines: readonly LineRange[] };
  /** As JSON, which stays unparsed until a stack is read. */
  readonly sourceMap: string;
}

const FACTS_START = "function __facts() { return ";
const FACTS_END = "; }\n";

/** A bundle's last line. */
export const factsLine = (facts: BundleFacts): string => FACTS_START + JSON.stringify(facts) + FACTS_END;

export const readFacts = (code: string): BundleFacts =>
  JSON.parse(code.slice(code.lastIndexOf(FACTS_START) + FACTS_START.length, -FACTS_END.length));

/** The program that runs a bundle for warm games. */
export interface WarmHost {
  /** As a URL. Its frames mean as little to a user as Node's. */
  readonly folder: string;
  /** The host's script has the bundle's lines twice. */
  readonly lineCount: number;
}

function mapStacks(bundleFile: string, sourceMap: string, host?: WarmHost): void {
  let map: SourceMap | undefined;
  const describe = (frame: NodeJS.CallSite): string => {
    const [line, column] = [frame.getLineNumber(), frame.getColumnNumber()];
    if (frame.getFileName() !== bundleFile || !line || !column) return String(frame);
    map ??= new SourceMap(JSON.parse(sourceMap));
    const index = (line - 1) % (host?.lineCount ?? Infinity);
    const origin = map.findEntry(index, column - 1);
    if (!("originalSource" in origin) || origin.generatedLine !== index) return String(frame);
    const place = `${origin.originalSource}:${origin.originalLine + 1}:${origin.originalColumn + 1}`;
    return String(frame).replace(`${bundleFile}:${line}:${column}`, () => place);
  };
  const hidden = host ? ["node:", host.folder] : ["node:"];
  Error.prepareStackTrace = (error, frames) => {
    const own = frames.filter((frame) => !hidden.some((start) => frame.getFileName()?.startsWith(start)));
    return [Error.prototype.toString.call(error), ...own.map(describe)].join("\n    at ");
  };
}

/** A script inside the executable cannot use `import()`, but this file beside it can. */
export const IMPORTER_FILE = "node_modules/import.cjs";

/** What the bundler's own code calls. A file is named by its path from the bundle's folder. */
interface Services {
  /** A source file's `import.meta`, as if the project stood where the bundle does. */
  metaOf(source: string): Pick<ImportMeta, "url" | "filename" | "dirname" | "resolve"> & { main: boolean };
  require(file: string): unknown;
  import(file: string): Promise<unknown>;
  /** The named exports of a file that `import` has loaded. */
  exportsOf(file: string): unknown;
}

function makeServices(bundleFile: string, entry: string): Services {
  const pathOf = (file: string): string => join(bundleFile, "..", file);
  const load = createRequire(bundleFile);
  const imported = new Map<string, unknown>();
  return {
    metaOf(source) {
      const filename = pathOf(source);
      const url = pathToFileURL(filename).href;
      const resolve = (name: string): string =>
        /^[./]|:/.test(name) ? new URL(name, url).href : pathToFileURL(createRequire(url).resolve(name)).href;
      return { url, filename, dirname: join(filename, ".."), main: source === entry, resolve };
    },
    require: (file) => load(pathOf(file)),
    async import(file) {
      const loaded = await load(pathOf(IMPORTER_FILE))(pathToFileURL(pathOf(file)).href);
      // Node finds only some of the exports of CommonJS, and the tests saw them all.
      imported.set(file, load.cache[pathOf(file)]?.exports ?? loaded);
      return loaded;
    },
    exportsOf: (file) => imported.get(file),
  };
}

/** A worker would hang the server's one thread. */
function forbidWorkers(bundleFile: string): void {
  createRequire(bundleFile)("node:worker_threads").Worker = function Worker() {
    throw new Error("The platform allows one thread, so a bot cannot start a Worker.");
  };
}

/** Runs in every bundle before the bot's own code. */
export function prepare(bundleFile: string, facts: BundleFacts, host?: WarmHost): Services {
  const { entry } = facts;
  if (facts.usesChannel) guardOutput();
  if (facts.mayStartWorker) forbidWorkers(bundleFile);
  mapStacks(bundleFile, facts.sourceMap, host);
  // Node's own report quotes the bundle's line, which can be a table of megabytes.
  process.on("uncaughtException", (error) => {
    logError(`The bot crashed: ${describeError(error)}`);
    process.exit(1);
  });
  // A file may start the bot only if it finds itself here, or if its `main` is true.
  process.argv[1] = join(bundleFile, "..", entry);
  return makeServices(bundleFile, entry);
}
