import { type Game, InputError } from "../../game.ts";
import { submissionKind } from "../../judger/sources.ts";
import type { Archive } from "../archive.ts";
import { MANIFEST_FILE } from "../manifest.ts";
import type { Project } from "../project.ts";
import { type Check, failWith, pass, skip } from "./check.ts";
import {
  checkTrial,
  checkWrittenFiles,
  GAME_CHECKS,
  SERVER_CHECKS,
  type Subject,
  trialName,
} from "./game-checks.ts";
import { type Installed, installAsServer, installBundle, watchFolder, whyNoServer } from "./server.ts";
import { FULL_PLANS, playTrial, QUICK_PLANS, type Trial } from "./trials.ts";
import { checkData, checkFreshness, checkLayout, checkSize } from "./zip-checks.ts";

export interface SmokeOptions {
  readonly game: Game;
  /** The text of the server's data file, where it is not the stock one. */
  readonly data?: string;
  /** The project that the zip is meant to be the latest build of. */
  readonly project?: Project;
  /** Play two whole games at the real clock. */
  readonly full?: boolean;
}

const NOT_PLAYED: Check = { name: "games", ...skip("the bot cannot be started") };

/** Treats a zip as the server would, and plays it. Yields each check as soon as it is made. */
export async function* smoke(archive: Archive, options: SmokeOptions): AsyncGenerator<Check> {
  const { game, data, project } = options;
  const layout = checkLayout(archive);
  yield { name: "layout", ...layout };
  yield { name: "size", ...checkSize(archive) };
  if (layout.status === "fail") return yield NOT_PLAYED;
  if (game.data) yield { name: "data", ...checkData(archive, game.data, data) };
  if (project) yield { name: "up to date", ...(await checkFreshness(archive, project, game)) };

  const obstacle = whyNoServer(archive);
  if (obstacle && !archive.has(MANIFEST_FILE)) {
    throw new InputError(
      `${archive.path} was not built by this kit, and cannot be played here: ${obstacle}.`,
    );
  }
  const name = submissionKind(archive) === "make" ? "make" : "unzip";
  let bot: Installed;
  try {
    bot = obstacle ? installBundle(archive, game.data?.fileName) : await installAsServer(archive);
  } catch (error) {
    yield { name, ...failWith(error, "Mend that and build again. Do not edit or repack a built zip.") };
    return yield NOT_PLAYED;
  }
  yield {
    name,
    ...(obstacle
      ? skip(`${obstacle}; the bot is taken out of the zip and run by this machine's Node`)
      : pass("in a fresh folder, without file modes, and with no Node on PATH")),
  };
  yield* play(bot, options, obstacle);
}

async function* play(
  bot: Installed,
  { game, data, project, full }: SmokeOptions,
  obstacle: string | undefined,
): AsyncGenerator<Check> {
  const writtenFiles = watchFolder(bot.cwd);
  const subject: Subject = { game, botArgument: project ? "." : "YOUR.zip" };
  const trials: Trial[] = [];
  for (const plan of full ? FULL_PLANS : QUICK_PLANS) {
    const trial = await playTrial(game, data, bot, plan);
    trials.push(trial);
    yield { name: trialName(trial), ...checkTrial(trial, subject) };
    // More games would only repeat the fault.
    if (trial.report.fault) break;
  }
  for (const [name, check] of Object.entries(GAME_CHECKS)) yield { name, ...check(trials, subject) };
  for (const [name, check] of Object.entries(SERVER_CHECKS)) {
    yield { name, ...(obstacle ? skip(obstacle) : check(trials, subject)) };
  }
  yield { name: "files written", ...checkWrittenFiles(writtenFiles()) };
}
