import { SourceMap, type SourceMapping } from "node:module";

/** Where in the project's own files a bundle's error was thrown, such as "src/game.ts:12". `script` is its name in a stack. */
export function locate({ stack = "" }: Error, script: string, sourceMap: string): string | undefined {
  const map = new SourceMap(JSON.parse(sourceMap));
  for (const frame of stack.split(`${script}:`).slice(1)) {
    const [line, column] = frame.split(":", 2).map((number) => Number.parseInt(number, 10) - 1);
    const { originalSource, originalLine = 0 }: Partial<SourceMapping> = map.findEntry(line, column);
    if (originalSource?.startsWith("src/")) return `${originalSource}:${originalLine + 1}`;
  }
  return undefined;
}
