import { type Command, InvalidArgumentError } from "commander";
import { loadGame } from "../games/index.ts";
import { MAX_WIDTH, WIDTH_STEP } from "../network/layout.ts";
import { wholeNumber } from "./flags/common.ts";
import { concurrencyOption } from "./flags/play-flags.ts";

const DEFAULT_MINUTES = 9;
/** A test ends at the first of these, so that it takes not much longer for a slow game. */
const [CHECK_GAMES, CHECK_MINUTES] = [1000, 5];

interface TrainFlags {
  readonly minutes?: number;
  readonly games?: number;
  readonly checkGames?: number;
  readonly fresh?: boolean;
  readonly width?: number;
  readonly ownDeck?: number;
  readonly accept?: boolean;
  readonly seed: number;
  readonly concurrency: number;
  readonly queue?: string;
  readonly json?: boolean;
}

function parseMinutes(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a number above 0, such as 30 or 0.5.");
}

function parseWidth(text: string): number {
  const width = Number(text);
  if (width > 0 && width <= MAX_WIDTH && width % WIDTH_STEP === 0) return width;
  throw new InvalidArgumentError(`Give a multiple of ${WIDTH_STEP}, up to ${MAX_WIDTH}.`);
}

function parseShare(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 1, such as 0.25.");
}

async function runTrain(replays: string[], flags: TrainFlags): Promise<void> {
  const { readProject } = await import("../project/project.ts");
  const { definedGameOf } = await import("../bots/resolve/choose-game.ts");
  const { train } = await import("../learn/train/train.ts");
  const { textReport } = await import("../learn/train/report.ts");
  const { interruption, progressBar } = await import("./progress.ts");
  const project = readProject(".");
  const game = (await definedGameOf(project)) ?? (await loadGame(project.game));
  const { fresh = false, accept = false } = flags;
  const games = flags.games ?? (accept && !flags.minutes && !fresh ? 0 : Infinity);
  const { minutes = flags.games ? Infinity : DEFAULT_MINUTES } = flags;
  const check = {
    checkGames: flags.checkGames ?? CHECK_GAMES,
    checkMinutes: flags.checkGames ? Infinity : CHECK_MINUTES,
  };
  const progress = progressBar("percent");
  try {
    const options = {
      ...flags,
      ...check,
      games,
      minutes,
      fresh,
      accept,
      replays,
      progress,
      signal: interruption(),
    };
    const training = await train(project, game, options);
    progress.stop();
    console.log(flags.json ? JSON.stringify(training) : textReport(training, options.signal.aborted));
  } finally {
    progress.stop();
  }
}

export function addTrain(program: Command): void {
  program
    .command("train")
    .description("teach the bot's network by self-play, and keep the new model if it beats the old")
    .argument("[REPLAY...]", "replays to learn from as well, or folders of them")
    .option("--minutes <n>", `how long to learn, before the test (default: ${DEFAULT_MINUTES})`, parseMinutes)
    .option("--games <n>", "stop learning after this many games", wholeNumber(1))
    .option(
      "--check-games <n>",
      `the most games in the test (default: ${CHECK_GAMES}, or as many as ${CHECK_MINUTES} minutes allow)`,
      wholeNumber(2),
    )
    .option("--fresh", "begin with a model that knows nothing")
    .option("--width <n>", "the numbers in each layer of the network; a model can be made wider", parseWidth)
    .option(
      "--own-deck <share>",
      "in Miracle, the share of games that practise the bot's own deck",
      parseShare,
    )
    .option("--accept", "take the new model with no test; alone, take the one that the last run left")
    .option("--seed <n>", "the seed of the games", wholeNumber(0), 1)
    .addOption(concurrencyOption())
    .option("--queue <url>", "have workers play too, through this Redis")
    .option("--json", "print the result as one line of JSON")
    .action(runTrain);
}
