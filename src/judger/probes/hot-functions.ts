/** Finds the user's hottest functions in a profile, and puts them in a table. */
import type { Profiler } from "node:inspector";
import { isSourceFile } from "../../project/project.ts";
import { IDLE } from "./profile.ts";

const SHOWN_FUNCTIONS = 12;

export interface HotFunction {
  readonly name: string;
  /** Where it begins, as `file:line`. */
  readonly place: string;
  /** The time in its own lines. */
  ownMs: number;
  /** That, and the time in what it calls of the kit, of packages and of Node. */
  ms: number;
  /** The line on which most of its own time went. */
  hottestLine?: string;
}

export interface ProfileSummary {
  /** All the time in which the bot did not wait. */
  readonly busyMs: number;
  readonly garbageMs: number;
  /** The hottest first. */
  readonly functions: readonly HotFunction[];
}

const isUsers = (url: string): boolean => isSourceFile(url) && !/:|(^|\/)node_modules\//.test(url);

function timeByNode({ samples = [], timeDeltas = [] }: Profiler.Profile): Map<number, number> {
  const times = new Map<number, number>();
  for (const [at, id] of samples.entries()) times.set(id, (times.get(id) ?? 0) + timeDeltas[at] / 1000);
  return times;
}

export function summariseProfile(profile: Profiler.Profile): ProfileSummary {
  const times = timeByNode(profile);
  const byId = new Map(profile.nodes.map((node) => [node.id, node]));
  const functions = new Map<string, HotFunction & { ticks: Map<string, number> }>();
  let [busyMs, garbageMs] = [0, 0];
  // Each node with the user's function that it runs for. The loop also reaches those that it adds.
  const calls: [Profiler.ProfileNode, HotFunction?][] = [[profile.nodes[0]]];
  for (const [{ id, callFrame, children = [], positionTicks = [] }, caller] of calls) {
    const { functionName, url, lineNumber, columnNumber } = callFrame;
    const ms = times.get(id) ?? 0;
    if (functionName !== IDLE) busyMs += ms;
    if (functionName === "(garbage collector)") garbageMs += ms;
    let payer = caller;
    if (isUsers(url)) {
      const place = `${url}:${lineNumber + 1}`;
      const key = `${place}:${columnNumber}`;
      const hot = functions.get(key) ?? {
        name: functionName || "(no name)",
        place,
        ownMs: 0,
        ms: 0,
        ticks: new Map<string, number>(),
      };
      functions.set(key, hot);
      hot.ownMs += ms;
      for (const { line, ticks } of positionTicks)
        hot.ticks.set(`${url}:${line}`, (hot.ticks.get(`${url}:${line}`) ?? 0) + ticks);
      payer = hot;
    }
    if (payer) payer.ms += ms;
    for (const child of children) calls.push([byId.get(child) as Profiler.ProfileNode, payer]);
  }
  const hottest = [...functions.values()]
    .filter(({ ms }) => ms > 0)
    .sort((a, b) => b.ms - a.ms)
    .slice(0, SHOWN_FUNCTIONS)
    .map(({ ticks, ...hot }) => ({ ...hot, hottestLine: [...ticks].sort(([, a], [, b]) => b - a)[0]?.[0] }));
  return { busyMs, garbageMs, functions: hottest };
}

export function profileTable(label: string, { busyMs, garbageMs, functions }: ProfileSummary): string {
  const share = (ms: number): string => `${((100 * ms) / busyMs).toFixed(1)}%`;
  const title = `${label} worked for ${Math.round(busyMs)} ms, ${share(garbageMs)} of it collecting garbage.`;
  if (functions.length === 0) return `${title} Its own functions took too little time to measure.`;
  const rows = [
    ["time", "own", "function", "starts at", "hottest line"],
    ...functions.map((hot) => [share(hot.ms), share(hot.ownMs), hot.name, hot.place, hot.hottestLine ?? ""]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const lines = rows.map((row) =>
    row.map((cell, column) => (column < 2 ? cell.padStart(widths[column]) : cell.padEnd(widths[column]))),
  );
  return [
    title,
    ...lines.map((cells) => `  ${cells.join("  ")}`.trimEnd()),
    '  "time" also counts what a function calls in the kit, in packages and in Node. "own" does not.',
  ].join("\n");
}
