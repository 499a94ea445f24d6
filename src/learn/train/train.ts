/** `train`: practice, then a test against the project's model, which the new one replaces if it wins. */

import { mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { Progress } from "../../arena/play/jobs.ts";
import { headToHead, noPairs, type Rating, sum } from "../../arena/statistics/pentanomial.ts";
import { type SprtState, sprt } from "../../arena/statistics/sprt.ts";
import { type Thread, withThreads } from "../../bundler/model/threads.ts";
import { type Game, InputError } from "../../game.ts";
import type { Project } from "../../project/project.ts";
import { readHead, writing } from "../../system/files.ts";
import { takeLock } from "../../system/lock.ts";
import { isHidden, walk } from "../../system/walk.ts";
import { checkpointFileOf, ModelFiles } from "./model-files.ts";
import { type Point, Practice } from "./practice.ts";

const CHECKPOINT_MS = 20_000;
/** The test tells no gain from this one. */
const TEST_BOUNDS = { low: 0, high: 30 };
/** A small search, so that the test takes a minute or two. */
const TEST_NODES = 4;

export interface TrainOptions {
  readonly minutes: number;
  readonly games: number;
  readonly checkGames: number;
  readonly concurrency: number;
  readonly seed: number;
  /** Begin with weights that know nothing. */
  readonly fresh: boolean;
  readonly replays: readonly string[];
  readonly signal: AbortSignal;
  readonly progress: Progress;
}

export interface Check extends Rating {
  readonly games: number;
  readonly sprt: SprtState;
}

export interface Training {
  /** Those of this run, and all that the new model has learnt from. */
  readonly games: number;
  readonly gamesInAll: number;
  readonly points: readonly Point[];
  /** Missing if the project had no model to beat, or the run was stopped before the test. */
  readonly check?: Check;
  /** Whether the project's model was replaced. */
  readonly written: boolean;
  /** Where the new model is. */
  readonly file: string;
}

/** A folder stands for the replays in it and below it. A bad one among those is only left out. */
async function addReplays(
  threads: readonly Thread[],
  game: Game,
  { replays, progress }: TrainOptions,
): Promise<void> {
  let count = 0;
  for (const path of replays) {
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    const files = isFolder
      ? [...walk(path, "", isHidden)].map((file) => file.path).filter((file) => game.isReplay(readHead(file)))
      : [path];
    if (files.length === 0) throw new InputError(`There is no replay in ${path}.`);
    for (const file of files) {
      const fault = await threads[count++ % threads.length].call("addReplay", file);
      if (fault && !isFolder) throw new InputError(fault);
      if (fault) progress.tell(`warning: ${fault}`);
    }
  }
}

async function test(
  threads: readonly Thread[],
  weights: readonly [Float64Array, Float64Array],
  { checkGames, signal, progress }: TrainOptions,
): Promise<Check | undefined> {
  const pairs = noPairs();
  let ordered = 0;
  let check: Check | undefined;
  const isOpen = (): boolean => (check?.sprt.verdict ?? "undecided") === "undecided";
  const play = async (thread: Thread): Promise<void> => {
    while (isOpen() && !signal.aborted && 2 * ordered++ < checkGames) {
      const wins = await thread.call("playPair", ...weights, TEST_NODES);
      if (!isOpen()) return;
      pairs[2 * wins]++;
      check = { games: 2 * sum(pairs), ...headToHead(pairs), sprt: sprt(pairs, TEST_BOUNDS) };
      progress.update(check.games, `testing: ${check.games} games, ${Math.round(check.elo)} Elo`);
    }
  };
  progress.start(0, checkGames);
  await Promise.all(threads.map(play));
  progress.stop();
  return check;
}

async function practise(
  threads: readonly Thread[],
  files: ModelFiles,
  options: TrainOptions,
): Promise<Practice> {
  const { minutes, games, signal, progress } = options;
  const checkpoint = files.takeCheckpoint(options.fresh, progress.tell);
  const start = await threads[0]
    .call("readModel", options.fresh ? undefined : (checkpoint ?? files.model))
    .catch((error) => {
      throw checkpoint ? files.badCheckpoint() : error;
    });
  const source = checkpoint ? files.checkpointFile : files.modelFile;
  progress.tell(
    start.games > 0 ? `Going on after ${start.games} games in ${source}` : "Starting from no model",
  );

  const practice = new Practice(start);
  const began = performance.now();
  let saved = began;
  progress.start(0, 1);
  await practice.run(threads, {
    deadline: began + 60_000 * minutes,
    games,
    signal,
    async onLesson({ gamesInRun, points, weights }, thread) {
      const now = performance.now();
      const gain = points.length > 0 ? `, about ${points[points.length - 1].elo} Elo gained` : "";
      progress.update(
        Math.max(gamesInRun / games, (now - began) / (60_000 * minutes)),
        `learning: ${gamesInRun} games${gain}`,
      );
      if (now - saved < CHECKPOINT_MS) return;
      saved = now;
      await files.writeCheckpoint(await thread.call("toModel", { weights, games: practice.games }));
    },
  });
  progress.stop();
  return practice;
}

async function improve(
  threads: readonly Thread[],
  files: ModelFiles,
  options: TrainOptions,
): Promise<Training> {
  const [first] = threads;
  const old = files.model === undefined ? undefined : await first.call("readModel", files.model);
  const { weights, games, gamesInRun, points } = await practise(threads, files, options);
  const model = await first.call("toModel", { weights, games });
  await files.writeCheckpoint(model);
  const check = old && (await test(threads, [weights, old.weights], options));
  const written = old ? check?.sprt.verdict === "accepted" : !options.signal.aborted;
  if (written) await files.replaceModel(model);
  const file = written ? files.modelFile : files.checkpointFile;
  return { games: gamesInRun, gamesInAll: games, points, check, written, file };
}

export function train(project: Project, game: Game, options: TrainOptions): Promise<Training> {
  return withThreads(project, game, options, async (threads) => {
    // The first call loads the bot, so that a fault in its features is not taken for one in a file.
    await threads[0].call("readModel");
    await addReplays(threads, game, options);
    const file = checkpointFileOf(project);
    writing(file, () => mkdirSync(dirname(file), { recursive: true }));
    const release = await takeLock(file, "Wait for that training, or stop it with Ctrl-C.");
    try {
      return await improve(threads, new ModelFiles(project), options);
    } finally {
      await release();
    }
  });
}
