import { type Command, Option } from "commander";
import { MAX_GAMES, RANDOM_DECK } from "../arena/defaults.ts";
import { wholeNumber } from "./flags.ts";
import { addPlayFlags, type PlayFlags, splitList } from "./play-flags.ts";

export interface TuneFlags extends PlayFlags {
  readonly games: number;
  readonly checkGames: number;
  readonly thinkMs: number;
  readonly nodes?: number;
  readonly deck?: string;
  readonly only?: readonly string[];
  readonly decks?: boolean;
}

export function addTune(program: Command): void {
  const games = wholeNumber(1, MAX_GAMES);
  const command = program
    .command("tune")
    .description("tune a bot's parameters by self-play, or rank its decks")
    .argument("[BOT]", "the project to tune", ".")
    .option("--games <n>", "how many games to learn from", games, 300)
    .option("--check-games <n>", "the most games in which the new values may beat the old", games, 1000)
    .option("--think-ms <n>", "how long the bot thinks in a turn", wholeNumber(1), 10)
    .addOption(
      new Option("--nodes <n>", "a node budget in place of that")
        .argParser(wholeNumber(1))
        .conflicts("thinkMs"),
    )
    .option("--only <words>", "tune only the parameters whose names hold one of these words", splitList)
    .option("--deck <deck>", `a deck to tune for, or "${RANDOM_DECK}" for all (default: the bot's own)`)
    .addOption(new Option("--decks", "rank the decks instead").conflicts(["deck", "checkGames", "only"]));
  addPlayFlags(command, 2).action(async (bot: string, flags: TuneFlags) => {
    const { runTune } = await import("./tune-run.ts");
    await runTune(bot, flags);
  });
}
