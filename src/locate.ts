import { SourceMap, type SourceMapping } from "node:module";

/** Where in the project's own files a bundle's error was thrown, such as "src/game.ts:12". `script` is its name in a stack. */
export function locate({ stack = "" }: Error, script: string, sourceMap: string): string | undefined {
  const map = new SourceMap(JSON.parse(sourceMap));
  for (const frame of stack.split(`${script}:`).slice(1)) {
    const [line, column] = /^(\d+):(\d+)/.exec(frame)?.slice(1).map(Number) ?? [];
    if (line === undefined) continue;
    const { originalSource, originalLine = 0 }: Partial<SourceMapping> = map.findEntry(line - 1, column - 1);
    if (originalSource?.startsWith("src/")) return `${originalSource}:${originalLine + 1}`;
  }
  return undefined;
}
