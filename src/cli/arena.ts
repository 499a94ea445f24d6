import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import {
  ARENA_DEFAULTS,
  CHANGE_BOUNDS,
  CHANGE_THINK_MS,
  MAX_GAMES,
  SPRT_BOUNDS,
} from "../arena/play/defaults.ts";
import type { Interval } from "../arena/statistics/pentanomial.ts";
import type { AskedSettings } from "../bots/seat-settings.ts";
import { InputError } from "../game.ts";
import { wholeNumber } from "./flags/common.ts";
import { addPlayFlags, type PlayFlags } from "./flags/play-flags.ts";
import { addSeatFlags, SEAT_FLAGS_HELP, splitList } from "./flags/seat-flags.ts";

const MAX_BOTS = 64;
const MAX_BOUND_ELO = 1000;

interface ArenaFlags extends PlayFlags, AskedSettings {
  readonly games?: number;
  readonly gauntlet?: boolean;
  readonly keepSeats?: boolean;
  readonly sprt?: boolean;
  readonly bounds?: Interval;
  readonly from?: string;
  readonly html?: string;
}

function eloBounds(text: string): Interval {
  const [low, high, ...rest] = splitList(text).map(wholeNumber(-MAX_BOUND_ELO, MAX_BOUND_ELO));
  if (low < high && rest.length === 0) return { low, high };
  throw new InvalidArgumentError("Give two Elo gains, the lower first, such as 0,10.");
}

const HELP = `
With no BOT, it tests whether your edits since the last commit made the bot stronger. Without git, it compares
with the last different zip. A BOT is anything that judge takes, and NAME=BOT gives it a name.
${SEAT_FLAGS_HELP}

Examples:
  npm run arena
  npm run arena -- new=. old=HEAD~3 --sprt
  npm run arena -- . . --think-ms 160,40 --deck random --games 200`;

async function runArena(named: readonly string[], flags: ArenaFlags): Promise<void> {
  const { games, gauntlet, out, html, data, logic, config } = flags;
  const isChange = named.length === 0;
  if (named.length === 1 || named.length > MAX_BOTS) {
    throw new InputError(`Name from 2 to ${MAX_BOTS} bots, as in: npm run arena -- . random`);
  }
  if (flags.sprt && named.length > 2) {
    throw new InputError("--sprt compares two bots. Name the new, then the old.");
  }
  if (html && out && resolve(html) === resolve(out)) {
    throw new InputError("Give --html and --out a file each.");
  }
  const { prepareBots } = await import("../arena/play/bots.ts");
  const { readStarts } = await import("../arena/positions.ts");
  const { changeToTest, checkRevisions, noChange } = await import("../arena/change.ts");
  const { withRun } = await import("../arena/run.ts");
  const { summarise } = await import("../arena/report/summary.ts");
  const { playArena } = await import("../arena/arena.ts");
  const { arenaReport } = await import("../arena/report/text.ts");
  const { htmlReport, isReport } = await import("../arena/report/html.ts");
  const { prepareOutput, saveOutput } = await import("../system/output-file.ts");
  const { resolveBots } = await import("../bots/resolve/resolve.ts");
  const { interruption, progressBar } = await import("./progress.ts");
  if (html) prepareOutput(html, "report", isReport);

  const texts = isChange ? await changeToTest() : named;
  const given = await resolveBots(texts, flags);
  checkRevisions(given);
  const from = flags.from === undefined ? undefined : readStarts(flags.from, given, data);
  const resolved = from?.resolved ?? given;
  const usualThinkMs = isChange ? CHANGE_THINK_MS : undefined;
  const { bots, notices } = prepareBots(resolved, { ...flags, texts, usualThinkMs });
  const verdict = isChange && noChange(bots, resolved);
  if (verdict) return console.log(flags.json ? JSON.stringify({ games: 0, verdict }) : verdict);
  if (isChange) console.error(`Testing whether ${bots[0].name} is stronger than ${bots[1].name}.`);
  for (const line of notices) console.error(line);

  const call = {
    bots: resolved.bots.map(({ source }, at) => source?.hash ?? texts[at]),
    data,
    logic,
    config,
  };
  const usualBounds = isChange ? CHANGE_BOUNDS : SPRT_BOUNDS;
  const sprtBounds = flags.sprt || isChange ? (flags.bounds ?? usualBounds) : undefined;
  const progress = progressBar(sprtBounds ? "test" : "games");
  const options = { ...flags, positions: from?.positions, progress, signal: interruption() };
  await withRun(resolved, options, async (run) => {
    const result = await playArena(run, {
      bots,
      games,
      gauntlet,
      sprtBounds,
      margin: flags.margin,
      starts: from?.starts,
      call,
      out,
    });
    console.log(flags.json ? JSON.stringify(summarise(result)) : arenaReport(result));
    if (html) await saveOutput(html, htmlReport(result));
  });
}

export function addArena(program: Command): void {
  const { games, sprtGames, thinkMs } = ARENA_DEFAULTS;
  const [usual, quick] = [SPRT_BOUNDS, CHANGE_BOUNDS].map(({ low, high }) => `${low},${high}`);
  const command = program
    .command("arena")
    .description("test your last change, or play many games and rate the bots")
    .argument(
      "[BOT...]",
      "two or more bots; the last is rated 0 (default: this project, and its last commit)",
    )
    .option(
      "--games <n>",
      `how many games in all (default: ${games}, or up to ${sprtGames} with --sprt)`,
      wholeNumber(1, MAX_GAMES),
    )
    .option("--gauntlet", "play only the first bot against each of the others, and rate it 0")
    .option("--keep-seats", "for seats with different roles: the last bot takes seat 1, the others seat 0")
    .option("--sprt", "stop as soon as it is clear whether the first of two bots is stronger")
    .addOption(
      new Option(
        "--bounds <low,high>",
        `the Elo gains that --sprt should fail and pass (default: ${usual}, or ${quick} with no BOT)`,
      )
        .argParser(eloBounds)
        .implies({ sprt: true }),
    )
    .addOption(
      new Option(
        "--from <folder>",
        "start the games from these saved positions, one pair after another",
      ).conflicts(["openingTurns", "deck"]),
    )
    .option("--html <file>", "also save the report as one page, with a plot");
  addSeatFlags(command, `${thinkMs}, or ${CHANGE_THINK_MS} with no BOT`);
  addPlayFlags(command).addHelpText("after", HELP).action(runArena);
}
