/** `train`: practice, then a test against the bot as it was, whose model the new one may replace. */
import type { Progress } from "../../arena/play/jobs.ts";
import { openScriptQueue } from "../../arena/queue/index.ts";
import type { JobQueue } from "../../arena/queue/job-queue.ts";
import { snapshotSource } from "../../bundler/model/source-script.ts";
import { type Game, InputError } from "../../game.ts";
import type { Profile } from "../../games/learn/trainee.ts";
import { differences, type Model, shapeOf, toModel } from "../../network/model.ts";
import { readProjectData } from "../../project/data-file.ts";
import type { Project } from "../../project/project.ts";
import { Random } from "../../search/random.ts";
import type { Script } from "../../system/script-thread.ts";
import { type Check, type GateOptions, passes, testAgainst } from "./gate.ts";
import { ModelFiles } from "./model-files.ts";
import { Practice } from "./practice.ts";
import { Replays } from "./replays.ts";
import { chooseStart } from "./starting-point.ts";
import { type Point, Strength } from "./strength.ts";
import { bundleTrainee, type Thread, withThreads } from "./threads.ts";

const CHECKPOINT_MS = 20_000;

export interface TrainOptions {
  readonly minutes: number;
  readonly games: number;
  readonly checkGames: number;
  readonly checkMinutes: number;
  readonly concurrency: number;
  readonly seed: number;
  readonly fresh: boolean;
  readonly width?: number;
  readonly ownDeck?: number;
  /** Replace the model with no test. */
  readonly accept: boolean;
  /** The address of a Redis whose workers play too. */
  readonly queue?: string;
  readonly replays: readonly string[];
  readonly signal: AbortSignal;
  readonly progress: Progress;
}

export interface Training {
  /** Those of this run, and all that the new model has learnt from. */
  readonly games: number;
  readonly gamesInAll: number;
  readonly gamesOnWorkers: number;
  readonly points: readonly Point[];
  /** Whether the points show no gain. */
  readonly flat: boolean;
  /** Missing if there was nothing to test against, or the run was stopped before the test. */
  readonly check?: Check;
  readonly hadModel: boolean;
  /** How the features differ from those of the old model. */
  readonly changes: readonly string[];
  /** Whether the project's model was replaced. */
  readonly written: boolean;
  /** Where the new model is, and where the one that it replaced is kept. */
  readonly file: string;
  readonly kept?: string;
}

/** One run, with all that it has found out before it learns. */
interface Run extends TrainOptions, GateOptions {
  readonly files: ModelFiles;
  readonly threads: readonly Thread[];
  readonly profile: Profile;
  readonly workers: JobQueue<string> | undefined;
  readonly recorded: Replays;
  /** The snapshot of the features. */
  readonly code: string;
}

async function practise(run: Run): Promise<{ practice: Practice; strength: Strength; model: Model }> {
  const { files, profile, minutes, games, random, signal, progress } = run;
  const start = chooseStart(files, profile, { ...run, tell: progress.tell });
  const practice = new Practice(start.weights, start.model?.games ?? 0, profile, random);
  const strength = new Strength(start.model || run.needsModel ? start.weights : undefined);
  const save = (): Model => {
    const model = toModel(practice.result(), practice.gamesInAll, run.code, start.model);
    files.writeCheckpoint(model);
    return model;
  };
  const began = performance.now();
  let saved = began;
  const onLesson = (): void => {
    const now = performance.now();
    const last = strength.points.at(-1);
    const gain = strength.isFlat ? ", flat: no gain so far" : last ? `, about ${last.elo} Elo gained` : "";
    const share = Math.max(practice.gamesInRun / games, (now - began) / (60_000 * minutes));
    progress.update(Math.min(1, share), `learning: ${practice.gamesInRun} games${gain}`);
    if (now - saved < CHECKPOINT_MS) return;
    saved = now;
    save();
  };
  progress.start(0, 1);
  const deadline = began + 60_000 * minutes;
  await practice
    .run(run.threads, {
      deadline,
      games,
      ownDeck: run.ownDeck,
      replays: run.recorded,
      workers: run.workers,
      strength,
      signal,
      onLesson,
    })
    .catch((error) => {
      if (practice.gamesInRun > 0) save();
      throw error;
    })
    .finally(() => progress.stop());
  return { practice, strength, model: save() };
}

async function improve(run: Run): Promise<Training> {
  const { files, profile, signal } = run;
  const old = files.model;
  const { added, lost } = differences(old ? shapeOf(old) : profile.shape, profile.shape);
  const changes = [...added, ...lost];
  const { practice, strength, model } = await practise(run);
  await Promise.all([run.workers?.close(), ...run.threads.map((thread) => thread.stop())]);
  const isTested = !run.accept && (old !== undefined || !run.needsModel);
  const check = isTested && !signal.aborted ? await testAgainst(old, practice.result(), run) : undefined;
  files.lock.check();
  const written =
    !signal.aborted && (!isTested || (check !== undefined && passes(check, changes.length === 0)));
  const kept = written ? files.replaceModel(model) : undefined;
  return {
    games: practice.gamesInRun,
    gamesInAll: practice.gamesInAll,
    gamesOnWorkers: practice.gamesOnWorkers,
    points: strength.points,
    flat: strength.isFlat,
    check,
    hadModel: old !== undefined,
    changes,
    written,
    file: written ? files.modelFile : files.checkpointFile,
    kept,
  };
}

export async function train(project: Project, game: Game, options: TrainOptions): Promise<Training> {
  const { training } = game;
  if (!training || !(training.needsModel || game.definition)) {
    throw new InputError(
      `${project.name} has nothing to train: the kit learns Miracle, and a game whose rules src/game.ts gives to defineGame. See docs/training.md.`,
    );
  }
  if (training.needsModel && !project.learns) {
    throw new InputError(
      `${project.name} has nothing to train. If src/${training.source} has a LearningBot, as in the default template, ` +
        'add "learns": true to "miracle" in package.json. See docs/training.md.',
    );
  }
  if (options.ownDeck !== undefined && game.definition)
    throw new InputError("--own-deck is for Miracle. This game has no decks, so leave it out.");
  const data = readProjectData(project, game);
  const code = await snapshotSource(project, training);
  const present = { code: await bundleTrainee(project, training), data };
  const scriptOf = async (snapshot = code): Promise<Script> =>
    snapshot === code ? present : { code: await bundleTrainee(project, training, snapshot), data };
  // First, since that takes the password out of the environment that the threads get.
  const workers =
    options.queue === undefined
      ? undefined
      : await openScriptQueue(options.queue, present, options.progress.tell);
  return withThreads(present, options.concurrency, async (threads) => {
    const profile = await threads[0].call("profile");
    const recorded = await Replays.find(options.replays, {
      game,
      data,
      thread: threads[0],
      tell: options.progress.tell,
    });
    return ModelFiles.use(project, (files) => {
      const signal = AbortSignal.any([options.signal, files.lock.lost]);
      const { needsModel } = training;
      const random = new Random(options.seed);
      return improve({
        ...options,
        files,
        threads,
        workers,
        profile,
        recorded,
        needsModel,
        code,
        random,
        signal,
        scriptOf,
      });
    });
  }).finally(() => workers?.close());
}
