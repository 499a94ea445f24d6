import { localNode } from "../bundler/node/node-binary.ts";
import { readManifest } from "../bundler/submission.ts";
import { type Game, InputError } from "../game.ts";
import type { Withheld } from "../project/private-files.ts";
import type { Archive } from "../system/archive.ts";
import { scratchFolder } from "../system/processes.ts";
import { ADVICE, kindOf } from "./advice.ts";
import { type Check, fail, failWith, pass, skip } from "./check.ts";
import { GAME_CHECKS, SERVER_CHECKS } from "./game-checks.ts";
import { MACHINE_CHECKS } from "./machine-checks.ts";
import { longPlans, plainPlans, type Seating, type TrialPlan } from "./plans.ts";
import {
  type Installed,
  installAsServer,
  installBundle,
  type Setup,
  watchFolder,
  whyNoServer,
} from "./server.ts";
import { checkTrial, type Subject, trialName } from "./trial-checks.ts";
import { playTrial, type Trial } from "./trials.ts";
import { watchBot } from "./watch.ts";
import { checkData, checkLayout, checkSize } from "./zip-checks.ts";

export interface SmokeOptions {
  readonly game: Game;
  /** The text of the server's data file, where it is not the stock one. */
  readonly data?: string;
  /** Whether the zip has just been built from the user's project. */
  readonly isFresh: boolean;
  /** The private files that were kept out of a zip that has just been made. */
  readonly withheld?: readonly Withheld[];
  /** The packages and libraries that the user says the server has. */
  readonly serverHas?: readonly string[];
  /** Play whole games at the real clock. */
  readonly full?: boolean;
  readonly seating: Seating;
}

const NOT_PLAYED: Check = { name: "games", ...skip("the bot cannot be started") };

const NO_LOGIC: Check = {
  name: "logic",
  ...fail(
    "the games are by your own rules, which show nothing of the server's messages",
    'Write `protocol` in src/game.ts, and name the contest\'s logic with --logic, or as "miracle.logic" in package.json.',
  ),
};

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
  const { game, data, isFresh, seating, withheld = [], serverHas = [] } = options;
  const kind = kindOf(archive);
  const advice = ADVICE[kind];
  const layout = checkLayout(archive, advice);
  yield { name: "layout", ...layout };
  yield { name: "size", ...checkSize(archive) };
  if (layout.status === "fail") return yield NOT_PLAYED;
  if (game.data) yield { name: "data", ...checkData(archive, game.data, data, advice) };
  if (game.definition && !game.logic) yield NO_LOGIC;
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

  const { bot } = setup;
  const changedFiles = watchFolder(bot.cwd);
  const watched = watchBot(bot, kind);
  const subject = { game, seating, advice, botArgument: isFresh ? "." : "YOUR.zip" };
  yield* play(watched.bot, options, subject, obstacle);
  const evidence = {
    bot,
    archive,
    advice,
    uses: watched.uses(),
    changed: changedFiles(),
    withheld,
    serverHas,
  };
  for (const [name, check] of Object.entries(MACHINE_CHECKS)) yield { name, ...check(evidence) };
}

/** The long games depend on how far the `played` ones got. */
function* plansOf(
  { game, seating, full = false }: SmokeOptions,
  played: readonly Trial[],
): Generator<TrialPlan> {
  yield* plainPlans(seating, full);
  yield* longPlans(game, seating, full, played);
}

async function* play(
  bot: Installed,
  options: SmokeOptions,
  subject: Subject,
  obstacle: string | undefined,
): AsyncGenerator<Check> {
  const trials: Trial[] = [];
  for (const plan of plansOf(options, trials)) {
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
