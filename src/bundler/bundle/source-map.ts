import type { SourceMapPayload } from "node:module";
import { readFacts } from "../../runtime/prelude.ts";

/** A table written as code would have a source map larger than itself, and a throw would spend seconds on it. */
export const isTable = (text: string): boolean => text.length > 1_000_000;

const ONE_ORIGIN = JSON.stringify({ version: 3, sources: ["a large table"], mappings: "AAAA" });
/** Ends a table's text. esbuild cannot leave a file out of the map, but this makes all its segments redundant. */
export const TABLE_MAP = `\n//# sourceMappingURL=data:application/json;base64,${btoa(ONE_ORIGIN)}`;

/** Matches where a segment starts that moves the origin: one that is not a column followed by three zeros. */
const MOVES = /(?:^|,)(?![g-z0-9+/]*[A-Za-f]AAA(?:,|$))./;

function withoutRedundantSegments(line: string): string {
  if (!MOVES.test(line)) return "";
  const comma = line.indexOf(",");
  return comma < 0 || MOVES.test(line.slice(comma + 1)) ? line : line.slice(0, comma);
}

/** esbuild's source map as it is kept in the bundle. */
export function finishSourceMap(text: string, rename: (path: string) => string): string {
  const map: { sources: string[]; mappings: string } = JSON.parse(text);
  return JSON.stringify({
    ...map,
    sources: map.sources.map((source) => rename(decodeURIComponent(source))),
    mappings: map.mappings.split(";").map(withoutRedundantSegments).join(";"),
  });
}

/** Takes the source map out of a bundle's code. */
export const readSourceMap = (code: string): SourceMapPayload => JSON.parse(readFacts(code).sourceMap);
