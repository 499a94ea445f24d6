/** `train`: practice, then a test against the project's model, which the new one replaces if it wins. */
import { statSync } from "node:fs";
import type { Progress } from "../../arena/play/jobs.ts";
import { headToHead, noPairs, type Rating, sum } from "../../arena/statistics/pentanomial.ts";
import { type SprtState, sprt } from "../../arena/statistics/sprt.ts";
import { type Thread, withThreads } from "../../bundler/model/threads.ts";
import { type Game, InputError } from "../../game.ts";
import type { Project } from "../../project/project.ts";
import { readHead } from "../../system/files.ts";
import { isHidden, walk } from "../../system/walk.ts";
import { ModelFiles } from "./model-files.ts";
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

/** A folder stands for the replays in it and below it. */
function listReplays(paths: readonly string[], game: Game): string[] {
  return paths.flatMap((path) => {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
    const found = [...walk(path, "", isHidden)].filter((file) => game.isReplay(readHead(file.path)));
    if (found.length === 0) throw new InputError(`There is no replay in ${path}.`);
    return found.map((file) => file.path);
  });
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
  const checkpoint = options.fresh ? undefined : files.readCheckpoint();
  const start = await threads[0].call("readModel", options.fresh ? undefined : (checkpoint ?? files.model));
  const source = checkpoint ? files.checkpointFile : files.modelFile;
  progress.tell(
    start.games > 0 ? `Going on after ${start.games} games in ${source}` : "Starting from no model",
  );
  for (const [index, file] of options.replays.entries())
    await threads[index % threads.length].call("addReplay", file);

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

export function train(project: Project, game: Game, options: TrainOptions): Promise<Training> {
  const replays = listReplays(options.replays, game);
  return withThreads(project, game, options, async (threads) => {
    const [first] = threads;
    const files = new ModelFiles(project);
    const old = files.model === undefined ? undefined : await first.call("readModel", files.model);
    const { weights, games, gamesInRun, points } = await practise(threads, files, { ...options, replays });
    const model = await first.call("toModel", { weights, games });
    await files.writeCheckpoint(model);
    const check = old && (await test(threads, [weights, old.weights], options));
    const written = old ? check?.sprt.verdict === "accepted" : !options.signal.aborted;
    if (written) await files.replaceModel(model);
    const file = written ? files.modelFile : files.checkpointFile;
    return { games: gamesInRun, gamesInAll: games, points, check, written, file };
  });
}
