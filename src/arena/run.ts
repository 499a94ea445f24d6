import type { ResolvedBots } from "../bots/frozen.ts";
import { findOutsideInputs } from "../bots/identity/outside-inputs.ts";
import { checkModel } from "../bundler/model/model-file.ts";
import { InputError } from "../game.ts";
import { environmentOf, type RunEnvironment } from "./environment.ts";
import { OPENING_TURNS } from "./play/defaults.ts";
import { InstalledBots } from "./play/installed-bots.ts";
import type { Progress, Runner } from "./play/jobs.ts";
import { localRunner } from "./play/local-runner.ts";
import type { Conditions } from "./play/pairs.ts";
import { openQueueRunner } from "./queue/index.ts";

/** What the arena, the tuner and the ranking of options all play with. */
export interface Run {
  readonly resolved: ResolvedBots;
  readonly conditions: Conditions;
  readonly environment: RunEnvironment;
  readonly runner: Runner;
  /** The bots on this machine, which are installed at the first call. */
  readonly localBots: () => Promise<InstalledBots>;
  readonly progress: Progress;
  /** Ends the run early. What was played stays in the results file. */
  readonly signal: AbortSignal;
}

export interface RunOptions extends Conditions, Pick<Run, "progress" | "signal"> {
  readonly concurrency: number;
  /** The address of a Redis whose workers play the games. */
  readonly queue?: string;
}

function conditionsOf({ game, logic }: ResolvedBots, options: Conditions): Conditions {
  const { seed, turnMs, variant, keepSeats, positions, maxRounds, seats = game.seats ?? 2 } = options;
  if (!logic && seats !== (game.seats ?? 2)) {
    throw new InputError(
      `The game has ${game.seats ?? 2} seats by its rules. Leave out --seats, which is for a logic.`,
    );
  }
  if (seats === 1)
    throw new InputError(
      "The arena rates games of 2 to 8 seats. For a game of one, compare the scores of judge.",
    );
  if (maxRounds !== undefined && (logic || !game.definition)) {
    const fix = game.definition ? "Add --no-logic" : "Leave out --max-rounds";
    throw new InputError(`Only a game by your own rules, from src/game.ts, can be cut short. ${fix}.`);
  }
  const openingTurns = logic || positions ? 0 : (options.openingTurns ?? OPENING_TURNS);
  return {
    seed,
    turnMs,
    variant,
    keepSeats,
    openingTurns,
    positions,
    maxRounds,
    seats: seats > 2 ? seats : undefined,
  };
}

/** Sets up a run, on this machine or on a queue, and takes it down after `play`. */
export async function withRun(
  resolved: ResolvedBots,
  options: RunOptions,
  play: (run: Run) => Promise<void>,
): Promise<void> {
  const { concurrency, queue, progress, signal } = options;
  const conditions = conditionsOf(resolved, options);
  // A bot whose model does not fit would pass every turn, and only be reported as weak.
  const projects = new Map(resolved.projects?.map((project) => [project?.entry, project]));
  for (const project of projects.values()) if (project) await checkModel(project, resolved.game);
  const inputs = findOutsideInputs(resolved);
  const environment = environmentOf(inputs, queue !== undefined);
  if (environment.doubt) progress.tell(`No games are reused, since ${environment.doubt}.`);
  let installed: Promise<InstalledBots> | undefined;
  const localBots = (): Promise<InstalledBots> => {
    installed ??= InstalledBots.install(resolved, progress.tell);
    return installed;
  };
  const runner =
    queue === undefined
      ? localRunner(await localBots(), concurrency)
      : await openQueueRunner(queue, { resolved, inputs, localBots, tell: progress.tell });
  try {
    await play({ resolved, conditions, environment, runner, localBots, progress, signal });
  } catch (error) {
    if (error !== signal.reason) throw error;
  } finally {
    await runner.close();
    await installed?.then(
      (bots) => bots.uninstall(),
      () => {},
    );
  }
}
