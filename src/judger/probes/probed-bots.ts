/** Puts the bots of a watched game under the profiler or a debugger, and reports what the profiler found. */
import type { ResolvedBots } from "../../bots/frozen.ts";
import type { Launch, ProcessLaunch } from "../../bots/launch.ts";
import { isKitBot } from "../../bots/seat-settings.ts";
import { InputError } from "../../game.ts";
import { isFile } from "../../system/files.ts";
import { saveOutput } from "../../system/output-file.ts";
import { printable } from "../../system/terminal.ts";
import { profileTable, summariseProfile } from "./hot-functions.ts";
import { underDebugger } from "./inspect.ts";
import { underProfiler } from "./profile.ts";

export interface ProbedBots {
  /** By seat. */
  readonly launches: readonly Launch[];
  /** After the game: saves the profiles beside its replay, if it has one, and returns the text to show. */
  report?(replayFile: string | undefined): Promise<string>;
}

/** The debugger gets the first bot that was given as source. */
export async function inspectBot(
  { projects = [] }: ResolvedBots,
  launches: readonly Launch[],
  port: number,
): Promise<ProbedBots> {
  const seat = projects.findIndex(Boolean);
  const project = projects[seat];
  if (!project)
    throw new InputError("--inspect needs a bot with its source. Name a project, such as . for this one.");
  return {
    launches: launches.with(seat, await underDebugger(launches[seat] as ProcessLaunch, project, port)),
  };
}

export function profileBots({ bots }: ResolvedBots, launches: readonly Launch[]): ProbedBots {
  if (!bots.some(isKitBot)) {
    throw new InputError("--profile needs a kit bot. Name a project, such as . for this one.");
  }
  const profiled = launches.map((launch, seat) =>
    isKitBot(bots[seat]) ? underProfiler(launch as ProcessLaunch) : undefined,
  );
  return {
    launches: launches.map((launch, seat) => profiled[seat]?.launch ?? launch),
    async report(replayFile) {
      const lines: string[] = [];
      for (const [seat, bot] of profiled.entries()) {
        if (!bot) continue;
        const label = `Bot ${seat} (${bots[seat].name})`;
        const profile = bot.takeProfile();
        lines.push(
          "",
          profile
            ? profileTable(label, summariseProfile(profile))
            : `${label} was killed, and left no profile.`,
        );
        if (!profile || !replayFile || !isFile(replayFile)) continue;
        const file = `${replayFile}.bot${seat}.cpuprofile`;
        await saveOutput(file, JSON.stringify(profile));
        lines.push(`  To see all, load this in Chrome's Performance panel, or open it in VS Code: ${file}`);
      }
      return printable(lines.join("\n"));
    },
  };
}
