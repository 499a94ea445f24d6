/** The flags that `arena` and `tune` share. */
import { availableParallelism } from "node:os";
import { type Command, Option } from "commander";
import { OPENING_TURNS } from "../../arena/play/defaults.ts";
import type { LogicFlags } from "../../bots/resolve/choose-game.ts";
import { MAX_SEATS } from "../../game.ts";
import { GAME_NAMES } from "../../games/index.ts";
import { configOption, logicOption, maxRoundsOption, noLogicOption, wholeNumber } from "./common.ts";

const MAX_CONCURRENCY = 1024;

export interface PlayFlags extends LogicFlags {
  readonly out?: string;
  readonly seed: number;
  readonly turnMs?: number;
  readonly seats?: number;
  readonly maxRounds?: number;
  readonly margin?: true;
  readonly game?: string;
  readonly variant?: string;
  readonly concurrency: number;
  readonly queue?: string;
  readonly json?: boolean;
}

export function concurrencyOption(): Option {
  return new Option("--concurrency <n>", "how many games to play at a time")
    .argParser(wholeNumber(1, MAX_CONCURRENCY))
    .default(availableParallelism(), "one for each core");
}

export function addPlayFlags(command: Command): Command {
  return command
    .option("--out <file>", "the results file, which a later run goes on with (default: one in results/)")
    .option("--seed <n>", "the random seed for all games", wholeNumber(0), 1)
    .option(
      "--opening-turns <n>",
      `random turns for each side, so that the games differ (default: ${OPENING_TURNS})`,
      wholeNumber(0),
    )
    .option("--margin", "give each pair of games to the bot with the higher score over both")
    .option("--turn-ms <n>", "the judger's limit for a turn (default: the platform's)", wholeNumber(1))
    .option("--data <file>", "the Data.json for all games (default: the project's)")
    .option("--game <name>", `${GAME_NAMES.join(", ")} (default: the bots' own)`)
    .addOption(logicOption())
    .addOption(noLogicOption())
    .addOption(maxRoundsOption())
    .addOption(configOption())
    .option(
      "--seats <n>",
      "how many seats the logic's game has (default: as the project's rules say, or 2)",
      wholeNumber(2, MAX_SEATS),
    )
    .option("--variant <name>", "another version of the game's rules")
    .addOption(concurrencyOption().conflicts("queue"))
    .option("--queue <url>", "have workers play the games, through this Redis")
    .option("--json", "print the result as one line of JSON");
}
