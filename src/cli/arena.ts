import { type Command, InvalidArgumentError, Option } from "commander";
import { MAX_GAMES, RANDOM_DECK, SPRT_BOUNDS } from "../arena/defaults.ts";
import type { Interval } from "../arena/statistics/pentanomial.ts";
import { wholeNumber } from "./flags.ts";
import { addPlayFlags, type PlayFlags, splitList } from "./play-flags.ts";

export const ARENA_DEFAULTS = { games: 100, sprtGames: 20_000, thinkMs: 50 };
const MAX_BOUND_ELO = 1000;
/** In a list, leaves one bot to its own choice. */
const OWN = "own";

/** One value for all bots, or one for each. */
export type ForEachBot<Value> = readonly (Value | undefined)[];

export interface ArenaFlags extends PlayFlags {
  readonly games?: number;
  readonly gauntlet?: boolean;
  readonly sprt?: boolean;
  readonly bounds: Interval;
  readonly thinkMs?: ForEachBot<number>;
  readonly nodes?: ForEachBot<number>;
  readonly deck?: ForEachBot<string>;
  readonly html?: string;
}

function forEachBot<Value>(parse: (text: string) => Value): (text: string) => ForEachBot<Value> {
  return (text) => splitList(text).map((item) => (item.toLowerCase() === OWN ? undefined : parse(item)));
}

function eloBounds(text: string): Interval {
  const [low, high, ...rest] = splitList(text).map(wholeNumber(-MAX_BOUND_ELO, MAX_BOUND_ELO));
  if (low < high && rest.length === 0) return { low, high };
  throw new InvalidArgumentError("Give two Elo gains, the lower first, such as 0,10.");
}

const HELP = `
A BOT is anything that judge takes. --think-ms, --nodes and --deck take one value for all bots, or a list
with one for each, in which "${OWN}" leaves a bot to itself. In a command line, {deck} stands for its deck.

Examples:
  npm run arena -- . submissions/earlier.zip --sprt --opening-turns 2
  npm run arena -- . . --think-ms 160,40 --deck ${RANDOM_DECK} --games 200`;

export function addArena(program: Command): void {
  const { games, sprtGames, thinkMs } = ARENA_DEFAULTS;
  const command = program
    .command("arena")
    .description("play many games and rate the bots")
    .argument("<BOT...>", "two or more bots; the last is rated 0")
    .option(
      "--games <n>",
      `how many games in all (default: ${games}, or up to ${sprtGames} with --sprt)`,
      wholeNumber(1, MAX_GAMES),
    )
    .option("--gauntlet", "play only the first bot against each of the others, and rate it 0")
    .option("--sprt", "stop as soon as it is clear whether the first of two bots is stronger")
    .addOption(
      new Option("--bounds <low,high>", "the Elo gains that --sprt tells apart")
        .argParser(eloBounds)
        .default(SPRT_BOUNDS, `${SPRT_BOUNDS.low},${SPRT_BOUNDS.high}`)
        .implies({ sprt: true }),
    )
    .option(
      "--think-ms <list>",
      `how long a kit bot thinks in a turn (default: ${thinkMs})`,
      forEachBot(wholeNumber(1)),
    )
    .option(
      "--nodes <list>",
      "a node budget in place of that, which makes games repeatable",
      forEachBot(wholeNumber(1)),
    )
    .option(
      "--deck <list>",
      `a deck to play, or "${RANDOM_DECK}" for a new one in each pair`,
      forEachBot(String),
    )
    .option("--html <file>", "also save the report as one page, with a plot");
  addPlayFlags(command, 0)
    .addHelpText("after", HELP)
    .action(async (bots: string[], flags: ArenaFlags) => {
      const { runArena } = await import("./arena-run.ts");
      await runArena(bots, flags);
    });
}
