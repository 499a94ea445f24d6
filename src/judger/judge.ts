/** One game for a person to watch: its logs are shown as they come, and it is saved. */
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { installBot } from "../bots/install.ts";
import type { Launch } from "../bots/launch.ts";
import { withOption } from "../bots/seat-settings.ts";
import { InputError } from "../game.ts";
import { UnfinishedGame } from "../games/wire-log/unfinished-game.ts";
import { WIRE_LOG_SUFFIX } from "../games/wire-log/wire-log.ts";
import { isFile, look, writing } from "../system/files.ts";
import { prepareOutput, saveOutput } from "../system/output-file.ts";
import { removeFile } from "../system/trees.ts";
import { Echo } from "./echo.ts";
import { playMatch } from "./match.ts";
import type { MatchPlan } from "./match-plan.ts";
import { MIND_SUFFIX, mindText } from "./mind.ts";
import type { Outcome } from "./outcome.ts";
import type { ProbedBots } from "./probes/probed-bots.ts";
import { seatLog } from "./summary.ts";
import { WireLogFile } from "./wire-log.ts";

const NAME_CHARACTERS = 24;
const NAMED_BOTS = 2;

export interface JudgeOptions {
  readonly replay?: string;
  readonly wireLog?: string;
  /** The replay will be opened, so it must be saved. */
  readonly view?: boolean;
}

export interface ProbeOptions {
  readonly profile?: boolean;
  readonly inspect?: boolean;
  readonly inspectPort: number;
}

/** Sorts by time, and is no other game's name. */
function newReplayFile({ game, bots, setup }: MatchPlan): string {
  const localTime = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  const stamp = localTime.slice(0, -1).replace(/[-:]/g, "").replace(/[T.]/g, "-");
  const names = bots.map(({ name }) => name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, NAME_CHARACTERS));
  return join(
    "replays",
    `${stamp}-${names.slice(0, NAMED_BOTS).join("-vs-")}-${setup.seed}${game.replayExtension}`,
  );
}

/** Makes the bots ready, under the profiler or a debugger if that is asked. */
export async function installBots(plan: MatchPlan, asked: ProbeOptions): Promise<ProbedBots> {
  const launches = await Promise.all(
    plan.bots.map(async (bot, seat) => withOption(await installBot(bot, plan), plan.settings[seat])),
  );
  if (!asked.profile && !asked.inspect) return { launches };
  const { inspectBot, profileBots } = await import("./probes/probed-bots.ts");
  return asked.inspect ? inspectBot(plan, launches, asked.inspectPort) : profileBots(plan, launches);
}

export async function playWatched(
  { game, bots, setup, settings, options }: MatchPlan,
  launches: readonly Launch[],
  asked: JudgeOptions & ProbeOptions,
): Promise<Outcome> {
  const seatedBots = launches.map((launch, seat) => ({
    launch,
    settings: { ...settings[seat], watched: true },
    options: options?.[seat],
  }));
  // Only to carry one game's messages, the optimising compiler costs more than it saves.
  if (game.logic && bots.every(({ kind }) => kind !== "built-in")) setFlagsFromString("--no-opt");
  const wireLog = asked.wireLog ? new WireLogFile(asked.wireLog, game.logic ? 2 : 1) : undefined;
  const echo = new Echo(bots.length);
  // A good solo bot never loses, so there Ctrl-C ends the game and not the command.
  const stop = new AbortController();
  const resign = (): void => stop.abort();
  if (setup.solo) process.on("SIGINT", resign);
  try {
    const outcome = await playMatch({
      game,
      setup,
      seatedBots,
      isUntimed: asked.inspect,
      resignation: stop.signal,
      onMessage: wireLog?.add.bind(wireLog),
      onTurn: (_, round) => echo.round(round),
      onStderr: (seat, text) => echo.stderr(seat, text),
    });
    for (const [seat, { fault, stderrTail }] of outcome.seats.entries())
      echo.finish(seat, fault && stderrTail);
    return outcome;
  } finally {
    process.off("SIGINT", resign);
    wireLog?.close();
  }
}

/** Saves the replay with what belongs beside it, and returns the paths of the logs. */
export async function saveGame(
  replayFile: string,
  { game, setup, bots }: MatchPlan,
  outcome: Outcome,
): Promise<string[]> {
  await saveOutput(replayFile, outcome.replay);
  // Nothing goes beside /dev/null.
  if (!isFile(replayFile)) return [];
  await saveOutput(
    replayFile + MIND_SUFFIX,
    mindText({ game, setup, outcome, names: bots.map(({ name }) => name) }),
  );
  const { wireLog, log: logicLog } = outcome.result;
  const logs = outcome.seats.map((seat, index) => [`.bot${index}.log`, seatLog(seat)]);
  return [[WIRE_LOG_SUFFIX, wireLog], ...logs, [".logic.log", logicLog]].flatMap(([suffix, log]) => {
    const file = replayFile + suffix;
    writing(file, () => (log ? writeFileSync(file, log) : removeFile(file)));
    return log ? [file] : [];
  });
}

/** If a logic has failed, its messages are what shows why. */
export async function saveUnfinished(error: unknown, replayFile: string | undefined): Promise<never> {
  if (error instanceof UnfinishedGame && replayFile && look(replayFile)?.isFile() !== false) {
    const file = `${replayFile}.unfinished${WIRE_LOG_SUFFIX}`;
    await saveOutput(file, error.wireLog).then(
      () => console.error(`Saved ${file}`),
      ({ message }: Error) => console.error(`warning: ${message}`),
    );
  }
  throw error;
}

/** Undefined if nobody asked for a replay and the current folder takes none. */
export function placeReplay(plan: MatchPlan, asked: JudgeOptions): string | undefined {
  if (asked.replay && asked.wireLog && resolve(asked.replay) === resolve(asked.wireLog)) {
    throw new InputError("--replay and --wire-log name the same file. Give each its own.");
  }
  const file = asked.replay ?? newReplayFile(plan);
  const { game } = plan;
  // A logic's replay may begin with anything, so it is known by the mind file beside it.
  const isEarlierGame = game.logic !== undefined && isFile(file + MIND_SUFFIX);
  try {
    prepareOutput(file, "replay", (head) => isEarlierGame || game.isReplay(head));
    return file;
  } catch (error) {
    if (asked.replay !== undefined || asked.view || !(error instanceof InputError)) throw error;
    console.error(`warning: ${error.message} This game goes unsaved; --replay names another place.`);
    return undefined;
  }
}
