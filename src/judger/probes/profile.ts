/** Records where a kit bot's time goes, in terms of its source files. */
import { readFileSync } from "node:fs";
import type { Profiler } from "node:inspector";
import { SourceMap } from "node:module";
import { basename, join } from "node:path";
import type { ProcessLaunch } from "../../bots/launch.ts";
import { isFile } from "../../system/files.ts";
import { preload, scriptOf, sourceMapOf } from "./probe.ts";

/** Chrome's name for time in which a program waits. */
export const IDLE = "(idle)";
const LAST_COLUMN = 2 ** 30;

export interface ProfiledBot {
  readonly launch: ProcessLaunch;
  /** After the game. Undefined if the bot was killed before it could write one. */
  takeProfile(): Profiler.Profile | undefined;
}

/** Names each function of the bundle by its source file and line. */
function mapToSources(nodes: Profiler.ProfileNode[], launch: ProcessLaunch): void {
  const map = new SourceMap(sourceMapOf(launch));
  const originOf = (line: number, column: number) => {
    const origin = map.findEntry(line, column);
    return "originalSource" in origin && origin.generatedLine === line ? origin : undefined;
  };
  for (const node of nodes) {
    const { functionName, url, lineNumber, columnNumber } = node.callFrame;
    if (basename(url) !== basename(scriptOf(launch))) continue;
    const origin = originOf(lineNumber, columnNumber) ?? originOf(lineNumber, LAST_COLUMN);
    const ownName = (origin as { name?: string } | undefined)?.name;
    node.callFrame = {
      // With the id, Chrome would take it for a script of the page that it has open.
      scriptId: "0",
      // The bundler numbers functions that share a name.
      functionName: ownName && functionName.startsWith(ownName) ? ownName : functionName,
      url: origin?.originalSource ?? "",
      lineNumber: origin?.originalLine ?? -1,
      columnNumber: origin?.originalColumn ?? -1,
    };
    node.positionTicks = node.positionTicks?.flatMap(({ line, ticks }) => {
      const place = originOf(line - 1, LAST_COLUMN);
      return place?.originalSource === node.callFrame.url ? { line: place.originalLine + 1, ticks } : [];
    });
  }
}

/** A bot blocks on its reads, and the profiler takes that for work. */
function markWaiting(profile: Profiler.Profile): void {
  const byId = new Map(profile.nodes.map((node) => [node.id, node]));
  const waiting = new Set(
    profile.nodes
      .filter(({ callFrame: { functionName, url } }) =>
        functionName === "readSync" ? url === "node:fs" : /\/runtime\/blocking\.[jt]s$/.test(url),
      )
      .map(({ id }) => id),
  );
  // A set also goes through what is added to it on the way.
  for (const id of waiting) for (const child of byId.get(id)?.children ?? []) waiting.add(child);

  const [root] = profile.nodes;
  let idle = profile.nodes.find(({ callFrame }) => callFrame.functionName === IDLE);
  if (!idle) {
    const id = profile.nodes.reduce((most, node) => Math.max(most, node.id), 0) + 1;
    idle = { id, callFrame: { ...root.callFrame, functionName: IDLE } };
    profile.nodes.push(idle);
    root.children?.push(id);
  }
  const idleId = idle.id;
  profile.samples = profile.samples?.map((id) => (waiting.has(id) ? idleId : id));
  for (const node of profile.nodes.filter(({ id }) => waiting.has(id))) {
    idle.hitCount = (idle.hitCount ?? 0) + (node.hitCount ?? 0);
    Object.assign(node, { hitCount: 0, positionTicks: undefined });
  }
}

export function underProfiler(installed: ProcessLaunch): ProfiledBot {
  const { launch, folder } = preload(installed, "record-profile");
  return {
    launch: { ...launch, stopFile: join(folder, "stop") },
    takeProfile() {
      const file = join(folder, "profile.json");
      if (!isFile(file)) return undefined;
      const profile: Profiler.Profile = JSON.parse(readFileSync(file, "utf8"));
      mapToSources(profile.nodes, installed);
      markWaiting(profile);
      return profile;
    },
  };
}
