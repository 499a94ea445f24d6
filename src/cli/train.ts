import { type Command, InvalidArgumentError } from "commander";
import { loadGame } from "../games/index.ts";
import type { Training } from "../learn/train/train.ts";
import { wholeNumber } from "./flags/common.ts";
import { concurrencyOption } from "./flags/play-flags.ts";

const DEFAULT_MINUTES = 9;
const PLOT_WIDTH = 60;

interface TrainFlags {
  readonly minutes?: number;
  readonly games?: number;
  readonly checkGames: number;
  readonly fresh?: boolean;
  readonly seed: number;
  readonly concurrency: number;
  readonly json?: boolean;
}

function parseMinutes(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a number above 0, such as 30 or 0.5.");
}

async function textReport({ games, gamesInAll, points, check, written, file }: Training): Promise<string> {
  const { default: chart } = await import("asciichart");
  const { range, signed } = await import("../arena/report/verdict.ts");
  const elos = [0, ...points.map(({ elo }) => elo)];
  const columns = Array.from(
    { length: PLOT_WIDTH },
    (_, at) => elos[Math.floor((at * elos.length) / PLOT_WIDTH)],
  );
  const plot = chart.plot(columns, { height: 8, format: (elo) => signed(elo).padStart(6) });
  return [
    elos.some((elo) => elo !== 0) && `Elo gained during this run (rough, and without search):\n${plot}\n`,
    `The new model has learnt from ${games} games in this run, and ${gamesInAll} in all.`,
    check &&
      `Against the old model: ${signed(check.elo)} Elo (95%: ${range(check)}) in ${check.games} games. ` +
        `The test ${{ accepted: "passed", rejected: "failed", undecided: "has not decided" }[check.sprt.verdict]}.`,
    written
      ? `It is now the project's model: ${file}`
      : `The project's model is left as it was. Run train again to go on with the new one, which is in ${file}`,
  ]
    .filter(Boolean)
    .join("\n");
}

async function runTrain(replays: string[], flags: TrainFlags): Promise<void> {
  const { readProject } = await import("../project/project.ts");
  const { train } = await import("../learn/train/train.ts");
  const { interruption, progressBar } = await import("./progress.ts");
  const project = readProject(".");
  const { games = Infinity, minutes = flags.games ? Infinity : DEFAULT_MINUTES, fresh = false } = flags;
  const progress = progressBar("percent");
  try {
    const options = { ...flags, games, minutes, fresh, replays, progress, signal: interruption() };
    const training = await train(project, await loadGame(project.game), options);
    progress.stop();
    console.log(flags.json ? JSON.stringify(training) : await textReport(training));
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
      "the most games in which the new model may beat the old",
      wholeNumber(2),
      1000,
    )
    .option("--fresh", "begin with a model that knows nothing")
    .option("--seed <n>", "the seed of the games", wholeNumber(0), 1)
    .addOption(concurrencyOption())
    .option("--json", "print the result as one line of JSON")
    .action(runTrain);
}
