import { SourceMap } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describeError, guardOutput, logError } from "./output.ts";

/** What the bundler knows only once the code is written. */
export interface BundleFacts {
  /** False for a bot that speaks the protocol by itself, and so needs its standard output. */
  readonly usesChannel: boolean;
  /** As JSON, which stays unparsed until a stack is read. */
  readonly sourceMap: string;
}

function mapStacks(bundleFile: string, sourceMap: string): void {
  let map: SourceMap | undefined;
  const describe = (frame: NodeJS.CallSite): string => {
    const [line, column] = [frame.getLineNumber(), frame.getColumnNumber()];
    if (frame.getFileName() !== bundleFile || !line || !column) return String(frame);
    map ??= new SourceMap(JSON.parse(sourceMap));
    const origin = map.findEntry(line - 1, column - 1);
    if (!("originalSource" in origin) || origin.generatedLine !== line - 1) return String(frame);
    const place = `${origin.originalSource}:${origin.originalLine + 1}:${origin.originalColumn + 1}`;
    return String(frame).replace(`${bundleFile}:${line}:${column}`, () => place);
  };
  Error.prepareStackTrace = (error, frames) => {
    const own = frames.filter((frame) => !frame.getFileName()?.startsWith("node:"));
    return [Error.prototype.toString.call(error), ...own.map(describe)].join("\n    at ");
  };
}

/** A source file's `import.meta`, as if the project stood where the bundle does. */
type MetaOf = (source: string) => { url: string; filename: string; dirname: string; main: boolean };

/** Runs in every bundle before the bot's own code. */
export function prepare(bundleFile: string, entry: string, { usesChannel, sourceMap }: BundleFacts): MetaOf {
  if (usesChannel) guardOutput();
  mapStacks(bundleFile, sourceMap);
  // Node's own report quotes the bundle's line, which can be a table of megabytes.
  process.on("uncaughtException", (error) => {
    logError(`The bot crashed: ${describeError(error)}`);
    process.exit(1);
  });
  // A file may start the bot only if it finds itself here, or if its `main` is true.
  process.argv[1] = join(bundleFile, "..", entry);
  return (source) => {
    const filename = join(bundleFile, "..", source);
    return {
      url: pathToFileURL(filename).href,
      filename,
      dirname: join(filename, ".."),
      main: source === entry,
    };
  };
}
