import { localNode } from "../bundler/node/node-binary.ts";
import { readManifest } from "../bundler/submission.ts";
import { type Game, InputError } from "../game.ts";
import type { Archive } from "../system/archive.ts";
import { scratchFolder } from "../system/processes.ts";
import { ADVICE, kindOf } from "./advice.ts";
import { type Check, failWith, pass, skip } from "./check.ts";
import {
  checkTrial,
  checkWrittenFiles,
  GAME_CHECKS,
  SERVER_CHECKS,
  type Subject,
  trialName,
} from "./game-checks.ts";
import { watchReads } from "./reads.ts";
import {
  type Installed,
  installAsServer,
  installBundle,
  type Setup,
  watchFolder,
  whyNoServer,
} from "./server.ts";
import { FULL_PLANS, playTrial, QUICK_PLANS, type Seating, seatPlans, type Trial } from "./trials.ts";
import { checkData, checkLayout, checkSize } from "./zip-checks.ts";

export interface SmokeOptions {
  readonly game: Game;
  /** The text of the server's data file, where it is not the stock one. */
  readonly data?: string;
  /** Whether the zip has just been built from the user's project. */
  readonly isFresh: boolean;
  /** Play two whole games at the real clock. */
  readonly full?: boolean;
  readonly seating: Seating;
}

const NOT_PLAYED: Check = { name: "games", ...skip("the bot cannot be started") };

/** Where the executable cannot run, its bundle is played on this machine's build of the Node inside it. */
async function standIn(archive: Archive, game: Game, obstacle: string): Promise<() => Setup> {
  const manifest = readManifest(archive);
  if (!manifest) {
    throw new InputError(
      `${archive.path} was not built by this kit, and cannot be played here: ${obstacle}.`,
    );
  }
  const node = await localNode(manifest.node, scratchFolder());
  const major = Number.parseInt(manifest.node, 10);
  return () => ({
    bot: installBundle(archive, game.data?.fileName, node),
    finding: skip(
      `${obstacle}; the bot is taken out of the zip and played on Node ${major}, as on the server`,
    ),
  });
}

/** Treats a zip as the server would, and plays it. Yields each check as soon as it is made. */
export async function* smoke(archive: Archive, options: SmokeOptions): AsyncGenerator<Check> {
  const { game, data, isFresh, seating } = options;
  const kind = kindOf(archive);
  const advice = ADVICE[kind];
  const layout = checkLayout(archive, advice);
  yield { name: "layout", ...layout };
  yield { name: "size", ...checkSize(archive) };
  if (layout.status === "fail") return yield NOT_PLAYED;
  if (game.data) yield { name: "data", ...checkData(archive, game.data, data, advice) };
  if (isFresh) yield { name: "up to date", ...pass("built from the project as it is now") };

  const obstacle = whyNoServer(archive);
  // What goes wrong with this machine is thrown here. What goes wrong with the zip is a failed check below.
  const install = obstacle ? await standIn(archive, game, obstacle) : () => installAsServer(archive);
  const name = kind === "python" ? "unzip" : "make";
  let setup: Setup;
  try {
    setup = await install();
  } catch (error) {
    yield { name, ...failWith(error, advice.make) };
    return yield NOT_PLAYED;
  }
  yield { name, ...setup.finding };

  const writtenFiles = watchFolder(setup.bot.cwd);
  const reads = watchReads(setup.bot, archive, kind);
  yield* play(
    reads.bot,
    options,
    { game, seating, advice, botArgument: isFresh ? "." : "YOUR.zip" },
    obstacle,
  );
  yield { name: "files read", ...reads.check(advice) };
  yield { name: "files written", ...checkWrittenFiles(writtenFiles(), advice) };
}

async function* play(
  bot: Installed,
  options: SmokeOptions,
  subject: Subject,
  obstacle: string | undefined,
): AsyncGenerator<Check> {
  const trials: Trial[] = [];
  for (const plan of seatPlans(options.full ? FULL_PLANS : QUICK_PLANS, options.seating)) {
    const trial = await playTrial(options, bot, plan);
    trials.push(trial);
    yield { name: trialName(trial), ...checkTrial(trial, subject) };
    // More games would only repeat the fault.
    if (trial.report.fault) break;
  }
  for (const [name, check] of Object.entries(GAME_CHECKS)) yield { name, ...check(trials, subject) };
  for (const [name, check] of Object.entries(SERVER_CHECKS)) {
    yield { name, ...(obstacle ? skip(obstacle) : check(trials, subject)) };
  }
}
