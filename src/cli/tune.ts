import { type Command, Option } from "commander";
import { MAX_GAMES } from "../arena/play/defaults.ts";
import { RANDOM_OPTION } from "../bots/seat-settings.ts";
import { wholeNumber } from "./flags/common.ts";
import { addPlayFlags, type PlayFlags } from "./flags/play-flags.ts";
import { splitList } from "./flags/seat-flags.ts";

interface TuneFlags extends PlayFlags {
  readonly games: number;
  readonly checkGames: number;
  readonly thinkMs: number;
  readonly nodes?: number;
  readonly deck?: string;
  readonly only?: readonly string[];
  readonly decks?: boolean;
}

async function runTune(botText: string, flags: TuneFlags): Promise<void> {
  const { nodes, thinkMs, deck, json } = flags;
  const { prepareBots } = await import("../arena/play/bots.ts");
  const { withRun } = await import("../arena/run.ts");
  const { summarise } = await import("../arena/report/summary.ts");
  const { rankOptions } = await import("../learn/tune/options.ts");
  const { tune } = await import("../learn/tune/tune.ts");
  const { rankingReport, tuningReport } = await import("../learn/tune/report.ts");
  const { readProject } = await import("../project/project.ts");
  const { resolveBots } = await import("../bots/resolve/resolve.ts");
  const { interruption, progressBar } = await import("./progress.ts");

  const project = flags.decks ? undefined : readProject(botText);
  const resolved = await resolveBots([botText], flags);
  const budget = nodes ? { nodes: [nodes] } : { thinkMs: [thinkMs] };
  const { bots, notices } = prepareBots(resolved, {
    ...budget,
    deck: [flags.decks ? RANDOM_OPTION : deck],
  });
  for (const line of notices) console.error(line);
  const options = { ...flags, progress: progressBar(), signal: interruption() };
  await withRun(resolved, options, async (run) => {
    if (!project) {
      const ranking = await rankOptions(run, { ...flags, bot: bots[0] });
      if (!run.signal.aborted) console.log(json ? JSON.stringify(ranking) : rankingReport(ranking));
      return;
    }
    const tuning = await tune(run, { ...flags, project, bot: bots[0] });
    if (!tuning) return;
    const line = { ...tuning, parameters: undefined, check: summarise(tuning.check) };
    console.log(json ? JSON.stringify(line) : tuningReport(tuning));
  });
}

export function addTune(program: Command): void {
  const games = wholeNumber(1, MAX_GAMES);
  const command = program
    .command("tune")
    .description("look for better values for a bot's parameters, or rank its decks")
    .argument("[BOT]", "the project to tune", ".")
    .option("--games <n>", "how many games to learn from", games, 300)
    .option("--check-games <n>", "the most games in which the new values may beat the old", games, 1000)
    .option("--think-ms <n>", "how long the bot thinks in a turn", wholeNumber(1), 10)
    .addOption(
      new Option("--nodes <n>", "limit the search by steps, not by time")
        .argParser(wholeNumber(1))
        .conflicts("thinkMs"),
    )
    .option("--only <words>", "tune only the parameters whose names hold one of these words", splitList)
    .option("--deck <deck>", `a deck to tune for, or "${RANDOM_OPTION}" for all (default: the bot's own)`)
    .addOption(new Option("--decks", "rank the decks instead").conflicts(["deck", "checkGames", "only"]));
  addPlayFlags(command).action(runTune);
}
