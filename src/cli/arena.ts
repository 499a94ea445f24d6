import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { AskedSettings, ForEachBot } from "../arena/play/bots.ts";
import { ARENA_DEFAULTS, MAX_GAMES, RANDOM_OPTION, SPRT_BOUNDS } from "../arena/play/defaults.ts";
import type { Interval } from "../arena/statistics/pentanomial.ts";
import { InputError } from "../game.ts";
import { wholeNumber } from "./flags.ts";
import { addPlayFlags, type PlayFlags, splitList } from "./play-flags.ts";

const MAX_BOTS = 64;
const MAX_BOUND_ELO = 1000;
/** In a list, leaves one bot to its own choice. */
const OWN = "own";

interface ArenaFlags extends PlayFlags, AskedSettings {
  readonly games?: number;
  readonly gauntlet?: boolean;
  readonly keepSeats?: boolean;
  readonly sprt?: boolean;
  readonly bounds: Interval;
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
  npm run arena -- . submissions/earlier.zip --sprt
  npm run arena -- . . --think-ms 160,40 --deck ${RANDOM_OPTION} --games 200`;

async function runArena(botTexts: readonly string[], flags: ArenaFlags): Promise<void> {
  const { games, gauntlet, sprt, out, html } = flags;
  if (botTexts.length < 2 || botTexts.length > MAX_BOTS) {
    throw new InputError(`Name from 2 to ${MAX_BOTS} bots, as in: npm run arena -- . random`);
  }
  if (sprt && botTexts.length > 2) {
    throw new InputError("--sprt compares two bots. Name the new, then the old.");
  }
  if (html && out && resolve(html) === resolve(out)) {
    throw new InputError("Give --html and --out a file each.");
  }
  const { prepareBots } = await import("../arena/play/bots.ts");
  const { withRun } = await import("../arena/run.ts");
  const { summarise } = await import("../arena/report/summary.ts");
  const { playArena } = await import("../arena/arena.ts");
  const { arenaReport } = await import("../arena/report/text.ts");
  const { htmlReport, isReport } = await import("../arena/report/html.ts");
  const { prepareOutput, saveOutput } = await import("../system/output-file.ts");
  const { resolveBots } = await import("../bots/resolve.ts");
  const { interruption, progressBar } = await import("./progress.ts");
  if (html) prepareOutput(html, "report", isReport);

  const resolved = await resolveBots(botTexts, flags);
  const { bots, notices } = prepareBots(resolved, flags);
  for (const line of notices) console.error(line);
  await withRun(resolved, { ...flags, progress: progressBar(), signal: interruption() }, async (run) => {
    const sprtBounds = sprt ? flags.bounds : undefined;
    const result = await playArena(run, { bots, games, gauntlet, sprtBounds, out });
    console.log(flags.json ? JSON.stringify(summarise(result)) : arenaReport(result));
    if (html) await saveOutput(html, htmlReport(result));
  });
}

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
    .option("--keep-seats", "for seats with different roles: the last bot takes seat 1, the others seat 0")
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
      `a deck to play, or "${RANDOM_OPTION}" for a new one in each pair`,
      forEachBot(String),
    )
    .option("--html <file>", "also save the report as one page, with a plot");
  addPlayFlags(command).addHelpText("after", HELP).action(runArena);
}
