import type { Command } from "commander";
import type { LogicFlags } from "../bots/resolve/choose-game.ts";
import { InputError } from "../game.ts";
import { GAME_NAMES } from "../games/index.ts";
import { startsDiffer } from "../games/wire-log/start.ts";
import type { JudgeOptions, ProbeOptions } from "../judger/judge.ts";
import type { MatchRequest } from "../judger/match-plan.ts";
import { configOption, logicOption, maxRoundsOption, noLogicOption, wholeNumber } from "./flags/common.ts";
import { addProbeFlags } from "./flags/probe-flags.ts";
import { addSeatFlags, SEAT_FLAGS_HELP } from "./flags/seat-flags.ts";

interface JudgeFlags extends MatchRequest, JudgeOptions, ProbeOptions, LogicFlags {
  readonly game?: string;
  readonly from?: string;
  readonly again?: string;
  readonly json?: boolean;
}

const HELP = `
A BOT is a project folder (. for this one), a git revision of it (HEAD, HEAD~2, a tag), a .ts or .js file,
a submission zip, a folder with a makefile, CMakeLists.txt or main.py, a built-in (pass, random, rush; for Tetris
dellacherie, el-tetris, bcts) or a command line, in which + stands for a space. NAME=BOT gives it a name.

${SEAT_FLAGS_HELP}`;

const SHOWN_LOG_CHARACTERS = 1000;
const OTHER_START =
  "This is another game: with the same seed, the logic began it in another way. " +
  "For games that repeat, have it take all its chance from config.random_seed.";

async function judge(named: readonly string[], given: JudgeFlags): Promise<void> {
  const again =
    given.again === undefined
      ? undefined
      : (await import("../arena/storage/stored-game.ts")).storedGame(given.again, named, given);
  if (!again && named.length === 0) throw new InputError("Name the bots, as in: npm run judge -- . rush");
  const [botTexts, flags] = [again?.bots ?? named, { ...again?.flags, ...given }];
  const { resolveBots } = await import("../bots/resolve/resolve.ts");
  const { planMatch, readPosition } = await import("../judger/match-plan.ts");
  const { installBots, placeReplay, playWatched, saveGame, saveUnfinished } = await import(
    "../judger/judge.ts"
  );
  const { closingLine, summarise } = await import("../judger/summary.ts");

  const position = flags.from === undefined ? undefined : readPosition(flags.from);
  const resolved = await resolveBots(botTexts, {
    ...flags,
    game: flags.game ?? position?.game,
    isForOneGame: true,
  });
  const plan = planMatch(resolved, flags, position);
  const replay = placeReplay(plan, flags);
  for (const notice of [...plan.notices, ...(again?.doubts(plan.bots) ?? [])])
    console.error(`note: ${notice}`);
  const { launches, report } = await installBots(plan, flags);
  const outcome = await playWatched(plan, launches, flags).catch((error) => saveUnfinished(error, replay));
  const { start, rulings, log } = outcome.result;
  if (again?.start && start && startsDiffer(again.start, start)) console.error(`note: ${OTHER_START}`);
  // A logic that catches an error of its own may blame the seat that moved last.
  const logicsWords = rulings?.some(Boolean) && log?.trimEnd().slice(-SHOWN_LOG_CHARACTERS);
  if (logicsWords) console.error(`The logic's standard error:\n${logicsWords}`);
  const print = flags.json ? console.error : console.log;

  const { game, dataSource: data, setup } = plan;
  const bots = plan.bots.map(({ name }) => name);
  try {
    console.error(`Seed ${setup.seed}${game.data ? `; ${game.data.fileName}: ${data}` : ""}`);
    if (replay)
      console.error(`Saved ${[replay, ...(await saveGame(replay, plan, outcome))].join("\n  and ")}`);
  } finally {
    // A full disk must not cost the result as well.
    print(summarise(outcome, bots));
    if (flags.json)
      console.log(JSON.stringify({ ...closingLine(outcome), bots, seed: setup.seed, data, replay }));
  }
  if (report) print(await report(replay));
  if (flags.view && replay) await (await import("../studio/view-replay.ts")).viewReplay(replay);
}

export function addJudge(program: Command): void {
  const command = program
    .command("judge")
    .description("play one game between two bots")
    .argument("[BOT0]", "the first player")
    .argument("[BOT1]", "the second player")
    .argument("[BOT...]", "more players, for a logic with up to eight seats")
    .option("--replay <file>", "where to save the replay (default: a new file in replays/)")
    .option("--view", "open the game in the browser afterwards")
    .option(
      "--seed <n>",
      "the random seed for the game and the bots (default: random)",
      wholeNumber(0, Number.MAX_SAFE_INTEGER),
    );
  addSeatFlags(command, "its own choice")
    .option("--turn-ms <n>", "the judger's limit for a turn (default: the platform's)", wholeNumber(1))
    .option("--data <file>", "the Data.json for the judger and both bots (default: the project's)")
    .option("--game <name>", `${GAME_NAMES.join(", ")} (default: the bots' own)`)
    .addOption(logicOption())
    .addOption(noLogicOption())
    .addOption(configOption())
    .option("--variant <name>", "another version of the game's rules")
    .option("--opening-turns <n>", "random turns for each side near the start", wholeNumber(0))
    .addOption(maxRoundsOption())
    .option("--from <file>", "play on from a saved position")
    .option(
      "--again <file:n>",
      "play game n of an arena's results file again, with its bots unless you name others",
    )
    .option("--solo", "let BOT0 play alone, in a game that allows it")
    .option("--until <score>", "end a solo game at this score", wholeNumber(1))
    .option("--wire-log <file>", "record every message, both ways");
  addProbeFlags(command)
    .option("--json", "print the result as one line of JSON")
    .addHelpText("after", HELP)
    .action((first: string | undefined, second: string | undefined, more: string[], flags: JudgeFlags) =>
      judge([first ?? [], second ?? [], more].flat(), flags),
    );
}
